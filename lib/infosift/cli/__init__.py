"""The infosift command."""
