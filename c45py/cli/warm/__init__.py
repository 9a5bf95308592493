"""`c45py warm`: one process loads c45py, and a fork of it serves each run."""
