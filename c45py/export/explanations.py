"""The conditions that decided each case's class, in words."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from c45py.core.arrays import IntArray, SingleArray
from c45py.core.errors import InputError
from c45py.core.schema import Schema
from c45py.core.spelling import number_text
from c45py.export.outline import Node, outline
from c45py.export.wording import condition_text, conditions_text
from c45py.model.base import Model
from c45py.model.classify import leaves_reached
from c45py.model.conditions import Condition, TestKind
from c45py.model.contributions import contributions
from c45py.model.ensemble import EnsembleModel
from c45py.model.paths import PathFinder
from c45py.model.predictions import Predictions
from c45py.model.regression import RegressionModel
from c45py.model.rules_model import RulesModel
from c45py.model.ruleset import Ruleset
from c45py.model.tree_model import TreeModel
from c45py.report.equations import equation_text

REMEMBERED_PATHS = 1 << 15
ATTRIBUTES_NAMED = 3
LONGEST_PATH_IN_FULL = 50

PathStep: TypeAlias = tuple[int, Condition]
"""A node of the tree, and the condition of one of its branches."""


class Explanations(NamedTuple):
    texts: Sequence[str]
    chosen: IntArray
    """Each case's place in `texts`."""


Explainer: TypeAlias = Callable[[SingleArray, Predictions], Explanations]


class TreeExplainer:
    def __init__(self, model: TreeModel) -> None:
        self._tree, self._schema, self._test_values = model.tree, model.test_schema, model.test_values
        self._nodes, self._plain = outline(model), model.is_plain
        self._node_at = {node.index_in_tree: node for node in self._nodes}
        self._short_cuts: dict[int, list[PathStep]] = {}  # paths to some deep nodes, so that no walk up is long
        for node in self._nodes:
            if node.children and node.depth > LONGEST_PATH_IN_FULL and not node.depth % LONGEST_PATH_IN_FULL:
                self._short_cuts[node.number] = self._path_to(node)
        self._steps = cache(self._steps_to)
        self._text = lru_cache(REMEMBERED_PATHS)(self._text_of)

    def __call__(self, values: SingleArray, predictions: Predictions) -> Explanations:
        chosen, paths = PathFinder(self._tree, self._test_values(values)).paths(predictions.labels)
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
        path = self._path_to(self._node_at[leaf])
        return {test: condition_text(condition, self._schema, self._plain) for test, condition in path}

    def _path_to(self, end: Node) -> list[PathStep]:
        steps: list[PathStep] = []
        node = end
        while node.parent is not None and node.condition and node.number not in self._short_cuts:
            steps.append((self._nodes[node.parent].index_in_tree, node.condition))
            node = self._nodes[node.parent]
        path = self._short_cuts.get(node.number, []) + steps[::-1]
        return _tightest(path) if self._plain or end.depth > LONGEST_PATH_IN_FULL else path


def _tightest(path: list[PathStep]) -> list[PathStep]:
    """Without the thresholds that a later one implies. Any real one implies that its value is known."""
    cut = {test.attribute for _, (test, _) in path if not test.is_of_presence}
    path = [(node, each) for node, each in path if not (each.test.is_of_presence and each.test.attribute in cut)]
    last = {(test.attribute, branch): place for place, (_, (test, branch)) in enumerate(path)}
    return [
        (node, condition)
        for place, (node, condition) in enumerate(path)
        if condition.test.kind is not TestKind.THRESHOLD or last[condition.test.attribute, condition.branch] == place
    ]


def _rules_explainer(ruleset: Ruleset, schema: Schema) -> Explainer:
    texts = [*(conditions_text(rule.conditions, schema) for rule in ruleset.rules), "no rule fired"]
    return lambda _, predictions: Explanations(texts, cast(IntArray, predictions.rules))


def _ensemble_explanations(
    model: EnsembleModel, jobs: int, values: SingleArray, predictions: Predictions
) -> Explanations:
    """The values that did most for each case's class, from the most down."""

    def value_text(number: int, cell: float) -> str:
        attribute = model.schema.attributes[number]
        if cell != cell:
            return f"{attribute.name} is unknown"
        return f"{attribute.name} = {attribute.values[int(cell)] if attribute.values else number_text(cell, attribute)}"

    moves = contributions(model, values, predictions.labels, jobs)
    greatest = np.argsort(-moves, axis=1, kind="stable")[:, :ATTRIBUTES_NAMED]
    named = np.take_along_axis(moves, greatest, 1) > 0
    numbers, cells = greatest[named], np.take_along_axis(values, greatest, 1)[named]
    # Each value is put into words once.
    _, firsts, places = np.unique(numbers << 32 | cells.view(np.uint32), return_index=True, return_inverse=True)
    words = np.full(named.shape, "", object)
    words[named] = np.fromiter(map(value_text, numbers[firsts].tolist(), cells[firsts].tolist()), object)[places]
    texts = [" and ".join(filter(None, row)) or "no value favours it" for row in words.tolist()]
    return Explanations(texts, np.arange(len(texts), dtype=np.int32))


def _equation_explainer(model: RegressionModel) -> Explainer:
    """The conditions that lead to a case's leaf, and then its equation."""
    explain_path, equation = TreeExplainer(model), cache(lambda leaf: equation_text(model.equation(leaf), model.schema))

    def explain(values: SingleArray, predictions: Predictions) -> Explanations:
        paths, chosen = explain_path(values, predictions)
        leaves = np.zeros(len(paths), np.int32)
        leaves[chosen] = leaves_reached(model.tree, values)
        pairs = zip(paths, map(equation, leaves.tolist()), strict=True)
        return Explanations([f"{path}: {text}" if path else text for path, text in pairs], chosen)

    return explain


def explainer(model: Model, jobs: int = 1) -> Explainer:
    if isinstance(model, RegressionModel):
        return _equation_explainer(model)
    if isinstance(model, TreeModel):
        return TreeExplainer(model)
    if isinstance(model, RulesModel):
        return _rules_explainer(model.ruleset, model.schema)
    if isinstance(model, EnsembleModel):
        return partial(_ensemble_explanations, model, jobs)
    raise InputError(f"only trees, ensembles and rules can explain their answers, and this is a {model.kind} model")
