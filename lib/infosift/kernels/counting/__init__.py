"""Joint counts of coded columns."""
