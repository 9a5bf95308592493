"""What every floor shares: the schema, the cases, and release 8's arithmetic."""
