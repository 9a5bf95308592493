"""The first stage: each leaf's path becomes a rule, and loses the conditions that it can spare."""
