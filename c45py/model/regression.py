"""Models that predict a number: a tree of two-way tests, perhaps of none, with an equation at each leaf."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.model.base import require
from c45py.model.classify import leaves_reached
from c45py.model.equations import Equation, number_at_centre
from c45py.model.predictions import Predictions
from c45py.model.summing import chosen_sums
from c45py.model.sums import Sums
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel, checked_tree, tree_parts

# Beyond these, sums of a case's terms could overflow.
GREATEST_FIGURE = 1e100


class RegressionModel(TreeModel):
    """To the tools for trees, its cases are all of one class. A node's `errors` are its RMSE on the training cases."""

    kind = "model-tree"
    family = "regression"
    size_unit = "leaf"
    is_plain = True
    outcome = "prediction"
    means: DoubleArray
    spreads: DoubleArray
    """The target's mean and standard deviation at each node."""
    intercepts: DoubleArray
    sums: Sums
    """With the intercepts, an equation for each node. Those of tests are not used."""
    bounds: tuple[float, float] | None = None
    """The least and the greatest that it predicts."""

    @classmethod
    def of(
        cls, cases: Cases, tree: Tree, equations: Mapping[int, Equation], bounds: tuple[float, float] | None = None
    ) -> Self:
        """From the tests and the leaves' equations. Each node's figures are those of the training cases."""
        listed = [equations.get(node, Equation(0.0)) for node in range(tree.size)]
        intercepts, sums = np.array([each.intercept for each in listed]), Sums.of(each.terms for each in listed)
        means, spreads = np.zeros((2, tree.size))
        model = cls(
            schema=cases.schema,
            tree=tree,
            means=means,
            spreads=spreads,
            intercepts=intercepts,
            sums=sums,
            bounds=bounds,
        )
        leaves, weights = leaves_reached(tree, cases.values), cases.all_weights()
        squares = weights * np.square(model._numbers(cases.values, leaves) - cases.targets)
        order = np.argsort(leaves, kind="stable")
        rows = np.split(order, np.searchsorted(leaves[order], np.arange(1, tree.size)))
        for node in reversed(range(tree.size)):
            if tree.branches[node]:
                rows[node] = np.concatenate([rows[child] for child in tree.children(node)])
            tree.weight[node] = weight = weights[rows[node]].sum()
            tree.errors[node] = min(np.sqrt(squares[rows[node]].sum() / weight), np.finfo(np.float32).max)
            means[node], spreads[node] = cases.target_moments(rows[node])
            for child in tree.children(node):
                rows[child] = order[:0]
        return replace(model, tree=tree.with_class_weights(tree.weight[:, None]))

    @property
    def size(self) -> int:
        return (self.tree.size + 1) // 2

    @property
    def classes(self) -> tuple[str, ...]:
        return ()

    @property
    def has_confidence(self) -> bool:
        return False

    @property
    def tested(self) -> set[int]:
        return super().tested | set(self.sums.attribute.tolist())

    @property
    def importances(self) -> DoubleArray:
        """Of the variance that the model explains: a test's lies between its branches, and a leaf's terms share its."""
        tree, count = self.tree, len(self.schema.attributes)
        weights, tests = tree.weight.astype(np.float64), np.flatnonzero(tree.branches)
        sides = (tree.first_child[tests] + branch for branch in range(2))
        between = sum(weights[side] * np.square(self.means[side] - self.means[tests]) for side in sides)
        within = weights * np.maximum(np.square(self.spreads) - np.square(tree.errors, dtype=np.float64), 0)
        parts = within.repeat(np.diff(self.sums.starts)) * self.sums.part
        gains = np.bincount(np.r_[tree.attribute[tests], self.sums.attribute], np.r_[between, parts], count)
        return gains / (float(gains.sum()) or 1.0)

    def equation(self, node: int) -> Equation:
        return Equation(float(self.intercepts[node]), self.sums.terms(node))

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        values = self._known_values(cases)
        leaves = leaves_reached(self.tree, values)
        return Predictions(np.zeros_like(leaves), np.full(len(leaves), np.nan), numbers=self._numbers(values, leaves))

    def _numbers(self, values: SingleArray, leaves: IntArray) -> DoubleArray:
        numbers: DoubleArray = self._at_centres[leaves] + chosen_sums(self.sums, values, leaves)
        return numbers.clip(*self.bounds) if self.bounds else numbers

    @cached_property
    def _at_centres(self) -> DoubleArray:
        """What each equation gives when every value is unknown."""
        equations = map(self.equation, range(self.tree.size))
        added = [
            sum(each.coefficient * number_at_centre(each, self.schema) for each in terms) for _, terms in equations
        ]
        return np.array(self.intercepts + added)

    def _known_values(self, cases: Cases) -> SingleArray:
        """Test cases may have collected values that are new to the model."""
        if cases.schema.attributes == self.schema.attributes:
            return cases.values
        counts = [len(each.values) if each.kind is Kind.NOMINAL else np.inf for each in self.schema.attributes]
        return np.where(cases.values < np.array(counts), cases.values, np.float32(np.nan))

    def parts(self) -> dict[str, Any]:
        sums = {f"sums' {name}": array for name, array in self.sums._asdict().items()}
        own = {name: getattr(self, name) for name in ("means", "spreads", "intercepts", "bounds")}
        return tree_parts(self.tree) | sums | own

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        sums = Sums._make(parts.pop(f"sums' {name}") for name in Sums._fields).checked(schema, fewest_terms=0)
        figures = {name: parts.pop(name) for name in ("means", "spreads", "intercepts")}
        bounds = parts.pop("bounds")
        if bounds is not None:
            low, high = bounds = tuple(map(float, bounds))
            require(-GREATEST_FIGURE < low <= high < GREATEST_FIGURE)
        tree = checked_tree(parts, replace(schema, classes=("",)))
        require(np.array_equal(tree.branches, 2 * (tree.unknown_branch > 0)) and (tree.weight > 0).all())
        require(all(each.dtype == np.float64 and each.shape == (tree.size,) for each in figures.values()))
        require(all((np.abs(each) < GREATEST_FIGURE).all() for each in (*figures.values(), *sums[3:])))
        model = cls(schema=schema, tree=tree, sums=sums, bounds=bounds, **figures)
        require(sums.size == tree.size and schema.target is not None and schema.target not in model.tested)
        return model


class LinearModel(RegressionModel):
    """One equation for every case."""

    kind = "linear"
    size_unit = "coefficient"

    @property
    def size(self) -> int:
        return 1 + len(self.sums.attribute)
