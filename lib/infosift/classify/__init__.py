"""Classifiers that the papers use and scikit-learn lacks."""
