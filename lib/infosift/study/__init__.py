"""Datasets, evaluation, ledgers and plots for the notebooks."""
