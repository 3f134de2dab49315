"""Every predictor, and the one loop that tests predictors on held-out rows."""
