"""k-means: choosing the starts, and Lloyd's iterations from them."""
