"""`AutoSelector` and its parts."""
