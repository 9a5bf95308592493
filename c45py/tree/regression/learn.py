"""Growing a model tree, always at the leaf whose test gains the most."""

import heapq
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.run import Progress, Run
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import written_number
from c45py.model.conditions import GREATEST_CUT
from c45py.model.equations import FINEST_SHARE, Equation, round_equation, rounded
from c45py.model.nodes import Nodes
from c45py.model.regression import RegressionModel
from c45py.model.sums import Term
from c45py.model.tree import Tree
from c45py.tree.compact.tidying import roundest_cut
from c45py.tree.regression.columns import NO_COLUMNS, useful_columns
from c45py.tree.regression.cuts import best_cut
from c45py.tree.regression.shortening import shortened
from c45py.tree.regression.smoothing import PENALTY, NodeModel, fit_node
from c45py.tree.regression.splitter import VarianceSplitter
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import Training

MOST_LEAVES = 200
# In units of a node's variance: what a test pays for each nat that it takes to name it, and what it must then gain.
CHARGE_PER_NAT = 1.0
LEAST_GAIN = 4.0
LEAST_CONSTANT_GAIN = 2.5
# With more cases or attributes than these, there are more tests that could gain by chance, and it must beat them too.
FEW_CASES = 300
FEW_ATTRIBUTES = 40
GAIN_PER_NAT = 3.0
# Rounding one figure of an equation may move its answers by this share of its RMSE.
ROUNDING_SHARE = 0.02
# Predictions may pass the training targets' range by this share of it.
EXTRAPOLATION = 0.05


class Limits(NamedTuple):
    leaves: int | None
    depth: int | None
    min_cases: int
    constant: bool


class _FittedNode(NamedTuple):
    start: int
    stop: int
    depth: int
    model: NodeModel
    profit: float
    """What its test gains, less what any test must."""


def model_tree(cases: Cases, limits: Limits, run: Run) -> RegressionModel:
    grower = _ModelTreeGrower(cases, limits, run)
    while grower.waiting and len(grower.nodes) + 1 < 2 * grower.most_leaves:
        grower.divide(heapq.heappop(grower.waiting)[1])
        run.progress(Progress("Growing", len(grower.nodes) // 2, grower.most_leaves))
    return grower.model()


class _ModelTreeGrower:
    """It works on standardised columns and targets."""

    def __init__(self, cases: Cases, limits: Limits, run: Run) -> None:
        self.cases, self.limits, self.weights = cases, limits, cases.all_weights()
        self.mean, self.spread = cases.target_moments()
        self.targets = (cases.targets - self.mean) / (self.spread or 1)
        examples = _without_target(cases)
        self.columns = NO_COLUMNS if limits.constant else useful_columns(examples, self.targets, self.weights)
        self.training = Training(examples, TreeSettings(), Run(run.jobs), Growth(midpoints=True))
        if self.training.in_place:
            raise InputError(f"there are {len(cases):,} cases, which are too many for a model tree; take a sample")
        self.most_leaves = min(limits.leaves or MOST_LEAVES, len(cases))
        size = 2 * self.most_leaves
        self.tree = Tree.blank(1, 1).resized(size, size * int(self.training.value_counts.max(initial=0)))
        self.splitter = VarianceSplitter(self.training, self.tree, limits.min_cases, PENALTY / 2)
        self.least_gain = LEAST_CONSTANT_GAIN if limits.constant else LEAST_GAIN
        excess = max(len(self.training.usable) / FEW_ATTRIBUTES, 1) * max(self.weights.sum() / FEW_CASES, 1)
        self.least_gain += GAIN_PER_NAT * math.log(excess)
        self.nodes: list[_FittedNode] = []
        self.waiting: list[tuple[float, int]] = []
        """A heap of the leaves that have a test worth making, by their negated gains."""
        self._add(0, len(cases), None)

    def divide(self, node: int) -> None:
        start, stop, *_ = parent = self.nodes[node]
        if len(self.columns.attribute) and self._cuts_numbers(self.tree, node):
            self._move_cut(node)
        middle = self.splitter.divide(node, len(self.nodes), start, stop)
        self._add(start, middle, parent)
        self._add(middle, stop, parent)

    def _cuts_numbers(self, tree: Tree, node: int) -> bool:
        """Whether its test is a threshold with numbers on both sides."""
        return not self.training.value_counts[tree.attribute[node]] and bool(tree.cut[node] < GREATEST_CUT)

    def _move_cut(self, node: int) -> None:
        (start, stop, _, model, *_), tree = self.nodes[node], self.tree
        rows = self.splitter.rows(start, stop)
        values = self.cases.values[rows]
        columns = self.columns.standardised(values) - model.means
        table = np.c_[np.ones(len(rows)), columns, self.targets[rows] - model.level - columns @ model.slopes]
        table *= np.sqrt(self.weights[rows])[:, None]
        cells, branch = values[:, tree.attribute[node]], int(tree.unknown_branch[node]) - 1
        # The tested attribute's slope is free to change, and the others are held back as usual.
        penalties = PENALTY * model.variance * (self.columns.attribute != tree.attribute[node])
        penalties += 1e-9 * self.weights[rows].sum()
        tree.cut[node] = best_cut(cells, table, branch, float(tree.cut[node]), self.limits.min_cases, penalties)

    def _add(self, start: int, stop: int, parent: _FittedNode | None) -> None:
        node, rows, depth = len(self.nodes), self.splitter.rows(start, stop), parent.depth + 1 if parent else 0
        columns = self.columns.standardised(self.cases.values[rows])
        model, sums = fit_node(columns, self.targets[rows], self.weights[rows], parent and parent.model)
        gain, charge = -np.inf, CHARGE_PER_NAT * model.variance
        if depth != self.limits.depth:
            gain = self.splitter.choose(node, start, sums, charge, model.chance_gain * model.variance)
        profit = gain - self.least_gain * model.variance
        self.nodes.append(_FittedNode(start, stop, depth, model, profit))
        # Constants show an interaction only below a test that gains nothing, so that tree is grown in full, and pruned.
        if profit > (-np.inf if self.limits.constant else 0):
            heapq.heappush(self.waiting, (-gain, node))

    def _pruned(self) -> Tree:
        """Without the subtrees whose tests, taken together, make no profit. A node's label is its old number."""
        tree, profits = self.tree.first(len(self.nodes), len(self.tree.groups)), np.zeros(len(self.nodes))
        tree.label[:] = np.arange(tree.size)
        for node in reversed(range(tree.size)):
            if tree.branches[node]:
                profits[node] = max(self.nodes[node].profit + profits[tree.children(node)].sum(), 0)
            if not profits[node]:
                self.splitter.drop_test(node)
        return Nodes(tree.first(tree.size, int(tree.groups_stop.max()))).reachable()

    def model(self) -> RegressionModel:
        tree, equations = self._pruned(), {}
        for number, node in enumerate(self.nodes[old] for old in tree.label.tolist()):
            rows = self.splitter.rows(node.start, node.stop)
            if not tree.branches[number]:
                equations[number] = self._equation(node.model, rows)
            elif self._cuts_numbers(tree, number):
                self._restate_cut(tree, number, rows)
        tree.label[:] = 0
        return RegressionModel.of(self.cases, tree, equations, self._bounds())

    def _restate_cut(self, tree: Tree, node: int, rows: IntArray) -> None:
        cells = self.cases.values[rows, tree.attribute[node]]
        below, above = float(cells[cells <= tree.cut[node]].max()), float(cells[cells > tree.cut[node]].min())
        tree.cut[node] = tree.lower[node] = tree.upper[node] = roundest_cut(below, (below + above) / 2, above)
        if not np.isnan(cells).any():
            tree.unknown_branch[node] = 1 + np.bincount(cells > below, self.weights[rows]).argmax()

    def _equation(self, model: NodeModel, rows: IntArray) -> Equation:
        columns, weight = self.columns, float(self.weights[rows].sum())
        slopes = shortened(model, weight, columns, np.ptp(columns.standardised(self.cases.values[rows]), axis=0) > 0)
        spreads = np.sqrt(model.products.diagonal() / weight) * columns.scale
        fields = columns.attribute, columns.indicated, slopes * self.spread / columns.scale, columns.centre, spreads
        terms = list(map(Term._make, zip(*(each.tolist() for each in fields), strict=True)))
        means = (columns.centre + model.means * columns.scale).tolist()
        tolerance = self.spread * max(ROUNDING_SHARE * model.variance**0.5, FINEST_SHARE)
        return round_equation(self.mean + self.spread * model.level, terms, means, tolerance, self.cases.schema)

    def _bounds(self) -> tuple[float, float]:
        """They do not cross 0, unless the targets do."""
        schema = self.cases.schema
        cells = self.cases.values[:, schema.target]
        low, high = (written_number(end, schema.target_attribute) for end in (cells.min(), cells.max()))
        margin = EXTRAPOLATION * (high - low)
        least, most = rounded(low - margin, margin / 2), rounded(high + margin, margin / 2)
        return max(least, 0.0) if low >= 0 else least, min(most, 0.0) if high <= 0 else most


def _without_target(cases: Cases) -> Cases:
    """As the tools for trees take them: all of one class."""
    attributes = list(cases.schema.attributes)
    attributes[cases.schema.target or 0] = Attribute("", Kind.IGNORED)
    schema = replace(cases.schema, attributes=tuple(attributes), classes=("",), release8=False)
    return Cases(schema, cases.values, np.zeros(len(cases), np.int32))
