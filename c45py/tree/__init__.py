"""C4.5's decision trees: growing, pruning, windowing and soft thresholds."""
