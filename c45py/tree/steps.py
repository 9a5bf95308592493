"""The events that only a trace reports. They are imported where they are made, to spare other runs the time."""

from typing import NamedTuple, TypeAlias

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
