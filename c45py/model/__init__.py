"""Trees and rulesets, and classifying with them."""
