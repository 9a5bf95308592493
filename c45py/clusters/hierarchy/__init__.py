"""Hierarchies of clusters, by each linkage."""
