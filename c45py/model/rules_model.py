"""An ordered ruleset as a model."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.model.base import Model, require
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.predictions import Predictions
from c45py.model.rule_index import RuleIndex, rule_labels
from c45py.model.ruleset import MOST_ERROR, Rule, Ruleset


class RulesModel(Model):
    kind = "rules"
    size_unit = "rule"
    ruleset: Ruleset

    @classmethod
    def of(cls, schema: Schema, ruleset: Ruleset) -> Self:
        """The rules are numbered afresh, in firing order."""
        rules = tuple(rule._replace(number=number) for number, rule in enumerate(ruleset.rules, 1))
        return cls(schema=schema, ruleset=ruleset._replace(rules=rules))

    @property
    def size(self) -> int:
        return len(self.ruleset.rules)

    @property
    def tested(self) -> set[int]:
        return {condition.test.attribute for rule in self.ruleset.rules for condition in rule.conditions}

    @property
    def importances(self) -> DoubleArray:
        """Of the rules' conditions, with an equal part for each rule."""
        parts = np.zeros(len(self.schema.attributes))
        for rule in self.ruleset.rules:
            for condition in rule.conditions:
                parts[condition.test.attribute] += 1 / len(rule.conditions)
        return parts / (float(parts.sum()) or 1.0)

    def can_fire(self, rule: Rule) -> bool:
        """A rule that is mostly wrong may still be the cheapest."""
        return rule.error <= MOST_ERROR or self.costs is not None

    def with_costs(self, training: Cases) -> Self:
        """Each rule gets the class of least expected cost among the training cases that it decides."""
        fired, width = self._answers[0].first(training.values), len(self.classes)
        cells = fired.astype(np.int64) * width + training.labels
        counts = np.bincount(cells, minlength=(self.size + 1) * width).reshape(-1, width)
        smoothed = counts + training.class_shares()
        labels, confidence, *_ = Predictions.of(smoothed / smoothed.sum(axis=1, keepdims=True), training.costs)
        rules = tuple(
            rule._replace(label=int(labels[place]), error=f32(1 - confidence[place]))
            for place, rule in enumerate(self.ruleset.rules)
            if counts[place].any()
        )
        return replace(self.of(self.schema, Ruleset(rules, int(labels[-1]))), costs=training.costs)

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        index, labels, confidence = self._answers
        fired = index.first(cases.values, run.jobs)
        return Predictions(labels[fired], confidence[fired], rules=fired)

    @cached_property
    def _answers(self) -> tuple[RuleIndex, IntArray, SingleArray]:
        confidence = np.array([*(rule.confidence for rule in self.ruleset.rules), np.nan], np.float32)
        firing = [rule._replace(error=0 if self.can_fire(rule) else 1) for rule in self.ruleset.rules]
        return RuleIndex(firing), rule_labels(self.ruleset), confidence

    def parts(self) -> dict[str, Any]:
        return self.ruleset._asdict()

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        rules = []
        for _, conditions, label, error in parts["rules"]:
            require(0 <= error <= 1)
            checked = tuple(_condition(schema, test, branch) for test, branch in conditions)
            rules.append(Rule(0, checked, _position(label, len(schema.classes)), float(error)))
        return cls.of(schema, Ruleset(tuple(rules), _position(parts["default"], len(schema.classes))))


def _condition(schema: Schema, fields: Any, branch: int) -> Condition:
    kind, number, branches, cut, groups = fields
    attribute = schema.attributes[_position(number, len(schema.attributes))]
    groups = tuple(tuple(_position(value, len(attribute.values)) for value in group) for group in groups)
    expected = {TestKind.VALUE: len(attribute.values), TestKind.THRESHOLD: 2, TestKind.GROUPS: len(groups)}
    test = Test(TestKind(kind), number, expected[TestKind(kind)], f32(cut), groups)
    require(attribute.kind is (Kind.CONTINUOUS if test.kind is TestKind.THRESHOLD else Kind.NOMINAL))
    require(branches == test.branches and np.isfinite(test.cut))
    return Condition(test, _position(branch, test.branches))


def _position(number: Any, count: int) -> int:
    require(type(number) is int and 0 <= number < count)
    return int(number)
