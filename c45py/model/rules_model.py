"""An ordered ruleset as a model."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from c45py.core.arrays import IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.model.base import Model, require
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.predictions import Predictions
from c45py.model.rule_index import RuleIndex, rule_labels
from c45py.model.ruleset import Rule, Ruleset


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

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        index, labels, confidence = self._answers
        fired = index.first(cases.values, run.jobs)
        return Predictions(labels[fired], confidence[fired], rules=fired)

    @cached_property
    def _answers(self) -> tuple[RuleIndex, IntArray, SingleArray]:
        confidence = np.array([*(rule.confidence for rule in self.ruleset.rules), np.nan], np.float32)
        return RuleIndex(self.ruleset.rules), rule_labels(self.ruleset), confidence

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
