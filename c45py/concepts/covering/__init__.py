"""Rulesets learned straight from the cases: find a rule, set aside what it covers, and repeat."""
