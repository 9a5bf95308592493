"""What the tree learner tells a run's `trace`."""

from typing import NamedTuple

from c45py.model.tree import Tree


class TrialStarted(NamedTuple):
    trial: int


class CycleEnded(NamedTuple):
    cycle: int
    size: int
    window: int
    others: int
    window_errors: int
    other_errors: int


class TreeGrown(NamedTuple):
    tree: Tree


class TreePruned(NamedTuple):
    tree: Tree
    changed: bool


class TrialsEnded(NamedTuple):
    """Only with windowing."""


class SofteningStarted(NamedTuple):
    trial: int | None
    """The best one, if there was windowing."""


class ThresholdSoftened(NamedTuple):
    attribute: int
    cut: float
    lower: float
    upper: float
    errors: "ErrorsByCut | None"
    """Only with verbosity."""


class TreeSoftened(NamedTuple):
    tree: Tree


class ErrorsByCut(NamedTuple):
    cases: int
    base_errors: int
    standard_error: float
    errors_all_right: int
    errors_by_value: list[tuple[float, int]]
