"""What the tree learner tells its observer: the steps of a run, and with verbosity, the steps within them."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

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
    pass


class ThresholdSoftened(NamedTuple):
    attribute: int
    cut: float
    lower: float
    upper: float
    errors: "ErrorsByCut | None"
    """Only with verbosity."""


class TreeSoftened(NamedTuple):
    tree: Tree


Table: TypeAlias = list[list[float]]
"""Class weights of the unknowns, and then of each branch. Empty below verbosity 3."""


class NodeEntered(NamedTuple):
    cases: int
    weight: float


class NothingKnown(NamedTuple):
    attribute: int


class ValuesRated(NamedTuple):
    attribute: int
    table: Table
    split: float
    gain: float
    worth: float | None
    """Only if the values are about to be grouped."""


class GroupsRated(NamedTuple):
    """After merging the single-class values, or when the groups are final."""

    final: bool
    table: Table
    split: float
    gain: float
    worth: float


class GroupsMerged(NamedTuple):
    attribute: int
    pair: tuple[int, int]
    values: list[int]
    group_count: int
    table: Table
    split: float
    gain: float
    worth: float


class CutRated(NamedTuple):
    midpoint: float
    table: Table
    gain: float
    worth: float


class ThresholdsEntered(NamedTuple):
    attribute: int


class ThresholdsRated(NamedTuple):
    enough_known: bool
    midpoint: float
    split: float
    gain: float | None


class GainsAveraged(NamedTuple):
    gain: float


class TestChosen(NamedTuple):
    attribute: int
    midpoint: float
    split: float
    gain: float
    worth: float
    unknown_rate: float


class NoTestChosen(NamedTuple):
    weight: float
    errors: float


class TestCollapsed(NamedTuple):
    cases: int
    label: int


class PruningStarted(NamedTuple):
    pass


class LeafEstimated(NamedTuple):
    depth: int
    label: int
    weight: float
    errors: float
    estimate: float


class TestEstimated(NamedTuple):
    depth: int
    attribute: int
    weight: float
    errors: float
    extra_errors: float
    as_tree: float
    largest_branch: int
    as_branch: float


class ReplacedByLeaf(NamedTuple):
    depth: int
    label: int


class ReplacedByBranch(NamedTuple):
    depth: int
    branch: int


class ErrorsByCut(NamedTuple):
    cases: int
    base_errors: int
    standard_error: float
    errors_all_right: int
    errors_by_value: list[tuple[float, int]]


TreeObserver: TypeAlias = Callable[[object], None]
