"""Whole-process timings of c45py beside its peers. `make bench` runs them."""
