"""Each paper's data preparation, and its toolbox's oddities."""
