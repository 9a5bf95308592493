"""Itemsets and association rules, which may run to millions of lines."""
