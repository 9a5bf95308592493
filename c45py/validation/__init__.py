"""Folds, and comparisons between learners."""
