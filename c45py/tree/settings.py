"""The options of the tree learner."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TreeSettings:
    gain: bool = False
    """Choose tests by gain instead of gain ratio."""
    groups: bool = False
    """Test groups of nominal values."""
    min_cases: int = 2
    """A test needs two branches with at least this weight."""
    confidence: float = 25.0
    """In percent. Lower prunes more."""
    soft: bool = False
    """Soften the thresholds of the chosen tree."""
    windowing: bool = False
    trials: int = 10
    window: int | None = None
    increment: int | None = None
    verbosity: int = 0
    """How much of the work the observer is told, from 0 to 3."""
