"""The questions and replies of `c45py consult`."""
