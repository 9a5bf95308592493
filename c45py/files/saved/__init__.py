"""Saved models: the model file, and release 8's files beside a stem."""
