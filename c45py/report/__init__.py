"""Models and traces as text for people."""
