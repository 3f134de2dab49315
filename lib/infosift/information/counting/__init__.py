"""Information of discrete codes, by counting."""
