"""A file for each subcommand, which is imported only when that runs."""
