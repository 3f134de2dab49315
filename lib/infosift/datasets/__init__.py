"""The papers' datasets, and where the project's files are."""
