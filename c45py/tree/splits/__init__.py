"""Evaluating each attribute's best test at a node, and choosing among them."""
