"""What somebody says of one attribute in a consultation, and what a ruleset concludes from that."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from c45py.core.machine import f32
from c45py.model.conditions import Condition
from c45py.model.ruleset import Rule, Ruleset

NEGLIGIBLE = 0.01
"""A probability or a share no greater than this counts as none."""
LEAST_LIKELIHOOD = 0.5
"""A rule is given up once its conditions are less likely than this to hold."""
LEAST_CERTAINTY = 0.3


class Span(NamedTuple):
    """A continuous value lies anywhere between these, which may be equal."""

    low: float
    high: float


class Chances(NamedTuple):
    """The probability of each value of a nominal attribute."""

    probabilities: tuple[float, ...]

    def of(self, values: Iterable[int]) -> float:
        total = 0.0
        for value in values:
            total = f32(total + self.probabilities[value])
        return total


Answer: TypeAlias = Span | Chances | None
"""None is "unknown"."""


def deciding_rule(ruleset: Ruleset, ask: Callable[[int], Answer]) -> tuple[Rule, float] | None:
    """The first rule that is certain enough, with its certainty. `ask` gets only the attributes that are needed."""
    for rule in ruleset.rules:
        likelihood = 1.0
        for condition in rule.conditions:
            likelihood = f32(likelihood * _probability(condition, ask(condition.test.attribute)))
            if likelihood < LEAST_LIKELIHOOD:
                break
        else:
            certainty = f32(rule.confidence * likelihood)
            if certainty > LEAST_CERTAINTY:
                return rule, certainty
    return None


def _probability(condition: Condition, answer: Answer) -> float:
    if answer is None:
        return 0.0
    if isinstance(answer, Chances):
        return answer.of(condition.values)
    cut, above = condition.test.cut, condition.branch == 1
    if answer.high <= cut:
        return float(not above)
    if answer.low > cut:
        return float(above)
    return f32(f32(answer.high - cut if above else cut - answer.low) / f32(answer.high - answer.low))
