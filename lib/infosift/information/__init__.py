"""Entropy and mutual information, in bits."""
