"""The learners that a tree is compared with."""
