"""Discretizers: each supplies only its cuts."""
