"""The choices that a user makes about deriving rules from trees."""

from typing import NamedTuple


class RuleSettings(NamedTuple):
    confidence: float = 25.0
    """Of the pessimistic error, in percent."""
    redundancy: float = 1.0
    """How many times more attributes there are than the problem needs."""
    fisher: float | None = None
    """In percent. A rule goes on losing conditions while one of them fails the exact test at this level."""
    annealing: bool = False
    verbosity: int = 0
    """From 1, the observer hears of every step."""
