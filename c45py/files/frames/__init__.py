"""Tables in memory: arrays, DataFrames, and rows and columns in lists and dictionaries."""
