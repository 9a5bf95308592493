"""Models and results as text for other programs."""
