"""The additive model by which `AutoSelector` judges columns."""
