"""The registry, and a small file for each learner: its options, and `fit`."""
