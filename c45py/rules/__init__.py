"""C4.5's rules, drawn from its trees."""
