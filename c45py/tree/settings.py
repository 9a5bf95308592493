"""The options of the tree learner."""

from c45py.core.options import PruningSettings, option

CASE_COUNT = (1, 1_000_000)
DEFAULT_TRIALS = 10


class TreeSettings(PruningSettings):
    gain: bool = option(False, "-g", help="Choose tests by gain instead of gain ratio.")
    groups: bool = option(False, "-s", help="Test groups of nominal values.")
    min_cases: int = option(2, "-m", range=CASE_COUNT, help="A test needs two branches with so many cases.")
    soft: bool = option(False, "-p", help="Soften thresholds, for `consult`.")
    trials: int | None = option(None, "-t", range=(1, 10_000), help="Keep the best of so many windowed trees.")
    window: int | None = option(None, "-w", range=CASE_COUNT, help="Use windowing, from a window of this size.")
    increment: int | None = option(None, "-i", range=CASE_COUNT, help="Use windowing, adding so many cases a cycle.")
    batch: bool = option(False, "-b", help="Turn windowing off again.")

    @property
    def windowing(self) -> bool:
        return any((self.trials, self.window, self.increment)) and not self.batch
