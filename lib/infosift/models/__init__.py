"""Every predictor, and the one loop that tests predictors on held-out rows."""

from infosift.models.folds import Fold, Subsets, sample_rows, split_rows, task_of_model
from infosift.models.held_out import Record, Trial, cross_validate, summarize
