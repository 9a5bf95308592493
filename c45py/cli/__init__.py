"""The command line: the commands, and the options, notes and progress that they share."""
