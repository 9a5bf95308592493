"""The command line: the commands, and the options, notes and progress that they share."""

import gc

# Most runs are short, and collections would show, even those while click is imported.
gc.set_threshold(500_000)
