"""Comparing methods over folds and datasets."""
