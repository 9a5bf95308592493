"""Folds, `evaluate` and `cross_validate`: the one place where errors are counted."""
