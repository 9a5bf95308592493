"""The conditions that decided each case's class, in words."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias, cast

from c45py.core.arrays import IntArray, SingleArray
from c45py.core.errors import InputError
from c45py.core.schema import Schema
from c45py.export.outline import Node, outline
from c45py.export.wording import condition_text, conditions_text
from c45py.model.base import Model
from c45py.model.paths import PathFinder
from c45py.model.predictions import Predictions
from c45py.model.rules_model import RulesModel
from c45py.model.ruleset import Ruleset
from c45py.model.tree_model import TreeModel

REMEMBERED_PATHS = 1 << 15


class Explanations(NamedTuple):
    texts: Sequence[str]
    chosen: IntArray
    """Each case's place in `texts`."""


Explainer: TypeAlias = Callable[[SingleArray, Predictions], Explanations]


class TreeExplainer:
    def __init__(self, model: TreeModel) -> None:
        self._tree, self._schema = model.tree, model.schema
        self._nodes = outline(model)
        self._node_at = {node.index_in_tree: node for node in self._nodes}
        self._steps = cache(self._steps_to)
        self._text = lru_cache(REMEMBERED_PATHS)(self._text_of)

    def __call__(self, values: SingleArray, predictions: Predictions) -> Explanations:
        chosen, paths = PathFinder(self._tree, values).paths(predictions.labels)
        return Explanations([self._text(*path) for path in paths], chosen)

    def _text_of(self, leaf: int, *unplaced: int) -> str:
        steps = self._steps(leaf)
        if unplaced:
            steps = steps | {test: self._unknown(self._node_at[test]) for test in unplaced}
        return " and ".join(dict.fromkeys(steps.values()))

    def _unknown(self, node: Node) -> str:
        return f"{self._schema.attributes[self._tree.attribute[node.index_in_tree]].name} is unknown"

    def _steps_to(self, leaf: int) -> dict[int, str]:
        """For each test from the root down, the condition that leads on to the leaf."""
        steps = []
        node = self._node_at[leaf]
        while node.parent is not None and node.condition:
            parent = self._nodes[node.parent]
            steps.append((parent.index_in_tree, condition_text(node.condition, self._schema)))
            node = parent
        return dict(reversed(steps))


def _rules_explainer(ruleset: Ruleset, schema: Schema) -> Explainer:
    texts = [*(conditions_text(rule.conditions, schema) for rule in ruleset.rules), "no rule fired"]
    return lambda _, predictions: Explanations(texts, cast(IntArray, predictions.rules))


def explainer(model: Model) -> Explainer:
    if isinstance(model, TreeModel):
        return TreeExplainer(model)
    if isinstance(model, RulesModel):
        return _rules_explainer(model.ruleset, model.schema)
    raise InputError(f"only trees and rules can explain their answers, and this is a {model.kind} model")
