"""The only code that opens a data file or a saved model."""
