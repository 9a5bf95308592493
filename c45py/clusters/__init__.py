"""K-means, hierarchies and mixtures."""
