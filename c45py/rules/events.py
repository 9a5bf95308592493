"""What the rule learner tells its observer: the steps of a run, and with verbosity, the steps within them."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from c45py.model.conditions import Condition
from c45py.model.ruleset import Rule, Ruleset


class TreeStarted(NamedTuple):
    tree: int


class RulesetMade(NamedTuple):
    tree: int | None
    """None for the composite of several trees' rulesets."""
    ruleset: Ruleset


class LeafStarted(NamedTuple):
    label: int


class RuleErrors(NamedTuple):
    """Of a rule without one of its conditions, or with all of them."""

    absent: Condition | None
    errors: int
    matched: int
    pessimistic: float
    significance: float | None


class RoundEnded(NamedTuple):
    estimates: list[RuleErrors]
    dropped: int | None
    """A position in `estimates`."""


class RuleInaccurate(NamedTuple):
    pass


class RuleRepeated(NamedTuple):
    number: int


class RuleAdded(NamedTuple):
    rule: Rule


class ClassStarted(NamedTuple):
    label: int


class ClimbStarted(NamedTuple):
    trial: int | None
    """None for the climb that follows annealing."""


class RuleToggled(NamedTuple):
    number: int
    added: bool
    gain: float


class RuleValue(NamedTuple):
    """`right` and `wrong` count the rule's cases that no other chosen rule covers."""

    number: int
    right: int
    wrong: int
    value: float


class SubsetAssessed(NamedTuple):
    inside: list[RuleValue]
    outside: list[RuleValue] | None
    """Only from verbosity 2, and not when every subset is tried."""
    covered: int
    false_positives: int
    false_negatives: int
    length: float
    rule_bits: float


class SubsetsExhausted(NamedTuple):
    """Every subset of the first few rules has been tried."""


class ClassEnded(NamedTuple):
    length: float


class ClassesOrdered(NamedTuple):
    order: list[tuple[int, int]]
    """Each class, with its rules' false positives among the cases that earlier classes left."""
    class_counts: list[int]
    uncovered: list[int]


RuleEvent: TypeAlias = (
    TreeStarted
    | RulesetMade
    | LeafStarted
    | RoundEnded
    | RuleInaccurate
    | RuleRepeated
    | RuleAdded
    | ClassStarted
    | ClimbStarted
    | RuleToggled
    | SubsetAssessed
    | SubsetsExhausted
    | ClassEnded
    | ClassesOrdered
)
RuleObserver: TypeAlias = Callable[[RuleEvent], None]
