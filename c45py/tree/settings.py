"""The options of the tree learner."""

from collections.abc import Container
from typing import NamedTuple

from c45py.core.options import PruningSettings, option

CASE_COUNT = (1, 1_000_000)
DEFAULT_TRIALS = 10


class TreeSettings(PruningSettings):
    gain: bool = option(False, "-g", help="Choose tests by gain instead of gain ratio.")
    groups: bool = option(False, "-s", help="Test groups of nominal values.")
    min_cases: int = option(2, "-m", range=CASE_COUNT, help="A test needs two branches with so many cases.")
    soft: bool = option(False, "-p", help="Soften thresholds, for `consult`.")
    trials: int | None = option(
        None,
        "-t",
        range=(1, 10_000),
        help="Keep the best of so many windowed trees. For boosting, see `c45py learn boost`.",
    )
    window: int | None = option(None, "-w", range=CASE_COUNT, help="Use windowing, from a window of this size.")
    increment: int | None = option(None, "-i", range=CASE_COUNT, help="Use windowing, adding so many cases a cycle.")
    batch: bool = option(False, "-b", help="Turn windowing off again.")

    @property
    def windowing(self) -> bool:
        return any((self.trials, self.window, self.increment)) and not self.batch


class Growth(NamedTuple):
    """Where the trees of other learners depart from C4.5's."""

    tried: int = 0
    """Unless 0, a node tries only so many attributes, at random, or more if those have no test."""
    seed: int = 0
    sums: int = 0
    weight_for_sums: float = 0
    """So many of the last attributes are tried only at nodes of this weight."""
    cautious: bool = True
    """Whether a threshold pays for being one of many, and must leave a fair share of the cases on each side."""
    collapses: bool = True
    """Whether a test that leaves as many errors as a leaf is replaced by one."""
    midpoints: bool = False
    """Whether cuts stay halfway between two values."""
    ungrouped: Container[int] = ()
    """Attributes whose values are never grouped."""
    most_depth: int = 1 << 30
