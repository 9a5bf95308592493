"""What any classifier says about a batch of cases."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.core.arrays import AnyArray, IntArray
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.model.classify import class_sums
from c45py.model.firing import RuleIndex, rule_labels
from c45py.model.ruleset import Rule, Ruleset
from c45py.model.tree import Tree


class Predictions(NamedTuple):
    labels: IntArray
    confidence: AnyArray
    """NaN where no rule fired."""
    probabilities: AnyArray | None = None
    """A column for each class. Rules give none."""
    rules: IntArray | None = None
    """From a ruleset: the place of the rule that fired, or the number of rules if none did."""

    @staticmethod
    def likeliest(probabilities: AnyArray) -> "Predictions":
        """Each case gets the first class with the greatest probability."""
        labels = probabilities.argmax(axis=1).astype(np.int32)
        return Predictions(labels, probabilities[np.arange(len(labels)), labels], probabilities)


Predictor: TypeAlias = Callable[[Cases], Predictions]


def predictor(model: Tree | Ruleset, jobs: int = 1) -> Predictor:
    if isinstance(model, Tree):
        return lambda cases: Predictions.likeliest(class_sums(model, cases.values, jobs))
    index, labels = RuleIndex(model.rules), rule_labels(model)
    confidence = np.array([*map(rule_confidence, model.rules), np.nan], np.float32)

    def by_rules(cases: Cases) -> Predictions:
        fired = index.first(cases.values, jobs)
        return Predictions(labels[fired], confidence[fired], rules=fired)

    return by_rules


def rule_confidence(rule: Rule) -> float:
    return f32(1 - rule.error)
