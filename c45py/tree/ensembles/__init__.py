"""Forests and boosting, on the one tree grower."""
