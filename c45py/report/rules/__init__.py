"""Rules, and the report of a run that learns them."""
