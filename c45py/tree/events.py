"""What the tree learner tells a run's `trace`."""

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


# The rest are the steps that only a verbose run reports.
Cells: TypeAlias = list[list[float]]
"""Class weights of the unknowns, and then of each branch. Empty below verbosity 3."""


class NodeEntered(NamedTuple):
    cases: int
    weight: float


class NothingKnown(NamedTuple):
    attribute: int


class ValuesRated(NamedTuple):
    attribute: int
    table: Cells
    split_info: float
    gain: float
    gain_ratio: float | None
    """Only if the values are about to be grouped."""


class GroupsRated(NamedTuple):
    """After merging the single-class values, or when the groups are final."""

    final: bool
    table: Cells
    split_info: float
    gain: float
    gain_ratio: float


class GroupsMerged(NamedTuple):
    attribute: int
    pair: tuple[int, int]
    values: list[int]
    group_count: int
    table: Cells
    split_info: float
    gain: float
    gain_ratio: float


class CutRated(NamedTuple):
    midpoint: float
    table: Cells
    gain: float
    gain_ratio: float


class ThresholdsEntered(NamedTuple):
    attribute: int


class ThresholdsRated(NamedTuple):
    enough_known: bool
    midpoint: float
    split_info: float
    gain: float | None


class GainsAveraged(NamedTuple):
    gain: float


class TestChosen(NamedTuple):
    attribute: int
    midpoint: float
    split_info: float
    gain: float
    gain_ratio: float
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
