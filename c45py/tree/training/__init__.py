"""The training cases as trees are grown from them: sorted once, lined up, and walked down tests."""
