"""The predictors' inner loops."""
