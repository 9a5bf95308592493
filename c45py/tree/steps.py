"""The steps that only a verbose run reports. Import them where they are made, since so many classes slow a start."""

from typing import NamedTuple, TypeAlias

ContingencyTable: TypeAlias = list[list[float]]
"""Class weights of the unknowns, and then of each branch. Empty below verbosity 3."""


class NodeEntered(NamedTuple):
    cases: int
    weight: float


class NothingKnown(NamedTuple):
    attribute: int


class ValuesEvaluated(NamedTuple):
    attribute: int
    table: ContingencyTable
    split_info: float
    gain: float
    gain_ratio: float | None
    """Only if the values are about to be grouped."""


class GroupsEvaluated(NamedTuple):
    """After merging the single-class values, or when the groups are final."""

    final: bool
    table: ContingencyTable
    split_info: float
    gain: float
    gain_ratio: float


class GroupsMerged(NamedTuple):
    attribute: int
    pair: tuple[int, int]
    values: list[int]
    group_count: int
    table: ContingencyTable
    split_info: float
    gain: float
    gain_ratio: float


class CutEvaluated(NamedTuple):
    midpoint: float
    table: ContingencyTable
    gain: float
    gain_ratio: float


class ThresholdsEntered(NamedTuple):
    attribute: int


class ThresholdsEvaluated(NamedTuple):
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
