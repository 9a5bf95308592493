"""The second stage: of each class's rules, the subset with the shortest description is kept."""
