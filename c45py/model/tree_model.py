"""A decision tree as a model."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, rows_at_once
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.core.workers import slices
from c45py.model.base import Model, require
from c45py.model.classify import ShrunkShares, blended, classes_by_counts, classify, shrunk_shares
from c45py.model.conditions import TestKind
from c45py.model.predictions import Predictions
from c45py.model.tree import NO_BRANCH, Tallies, Tree

# Probabilities are damped by the square root of twice the mean class's weight, counting at most so many cases.
MOST_DAMPING_CASES = 2500
TALLY_PARTS = ("tally_starts", "tally_labels", "tally_weights")


class Trial(NamedTuple):
    unpruned: Tree
    pruned: Tree


class TreeModel(Model):
    kind = family = "tree"
    size_unit = "node"
    is_plain: ClassVar[bool] = False
    """Whether its conditions are worded as briefly as can be, and not as release 8 words them."""
    tree: Tree
    trials: tuple[Trial, ...] = ()
    """One, or with windowing several. They are not saved with it."""

    @property
    def best_trial(self) -> int:
        return [trial.pruned is self.tree for trial in self.trials].index(True)

    @property
    def size(self) -> int:
        return self.tree.size

    @property
    def tested(self) -> set[int]:
        return _tested(self.tree)

    @property
    def test_schema(self) -> Schema:
        """With an attribute for everything that the tree tests."""
        return self.schema

    def test_values(self, values: SingleArray) -> SingleArray:
        """With a column for each of those."""
        return values

    @cached_property
    def shares(self) -> ShrunkShares:
        """Each node's class probabilities, shrunk towards its ancestors'."""
        cases, classes = (
            min(float(self.tree.weight[0]), MOST_DAMPING_CASES),
            np.count_nonzero(self.tree.class_weights([0])),
        )
        return shrunk_shares(self.tree, (2 * cases / max(int(classes), 1)) ** 0.5)

    @property
    def importances(self) -> DoubleArray:
        """Of the information that the tests gain on the training cases."""
        gains = information_gains(self.tree, len(self.schema.attributes))
        return gains / (float(gains.sum()) or 1.0)

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        return self._answers(*blended(self.shares, self.test_values(cases.values), run.jobs))

    def classify(self, cases: Cases, run: Run = QUIET) -> IntArray:
        if self.costs is not None:
            return self.predict(cases, run).labels
        return classify(self.tree, self.test_values(cases.values), run.jobs)

    def answers_at(self, nodes: IntArray) -> Predictions:
        """What a case would get if it ended at each of these nodes."""
        return self._answers(classes_by_counts(self.tree, nodes), self.shares.at(nodes).astype(np.float64))

    def labels_at_nodes(self) -> IntArray:
        """The classes alone, for every node."""
        nodes = np.arange(self.tree.size, dtype=np.int32)
        if self.costs is None:
            return classes_by_counts(self.tree, nodes)
        parts = slices(len(nodes), rows_at_once(self.tree.tallies.class_count))
        return np.concatenate([self.answers_at(nodes[part]).labels for part in parts])

    def _answers(self, by_counts: IntArray, shares: DoubleArray) -> Predictions:
        """Without costs, the class is C4.5's, by the counts at the leaves; shrinking may put none above it."""
        if self.costs is None:
            shares = np.minimum(shares, shares[np.arange(len(shares)), by_counts][:, None])
        shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)
        return Predictions.given(by_counts, shares) if self.costs is None else Predictions.of(shares, self.costs)

    def with_costs(self, training: Cases) -> Self:
        """Its errors become those that it makes on the training cases."""
        model = replace(self, costs=training.costs, trials=())
        return replace(model, tree=self.tree.labelled(model.labels_at_nodes()))

    def parts(self) -> dict[str, Any]:
        return tree_parts(self.tree)

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        return cls(schema=schema, tree=checked_tree(parts, schema))


class UnprunedTrees(TreeModel):
    """Each trial's tree before pruning, from which rules are drawn. The first one predicts."""

    kind = "unpruned"

    @classmethod
    def of(cls, schema: Schema, trees: list[Tree]) -> Self:
        return cls(schema=schema, tree=trees[0], trials=tuple(Trial(tree, tree) for tree in trees))

    @property
    def tested(self) -> set[int]:
        return {number for trial in self.trials for number in _tested(trial.unpruned)}

    def parts(self) -> dict[str, Any]:
        trees = enumerate(tree_parts(trial.unpruned) for trial in self.trials)
        return {f"{name} {number}": array for number, tree in trees for name, array in tree.items()}

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        trees: dict[int, dict[str, Any]] = {}
        for key, array in parts.items():
            name, _, number = key.partition(" ")
            trees.setdefault(int(number), {})[name] = array
        return cls.of(schema, [checked_tree(trees[number], schema) for number in range(len(trees))])


def information_gains(tree: Tree, attributes: int) -> DoubleArray:
    """The bits that each attribute's tests gain on the training cases."""
    tallies, present = tree.tallies, tree.tallies.weights > 0
    rows, weights = tallies.rows()[present], tallies.weights[present].astype(np.float64)
    totals = np.bincount(rows, weights, tallies.size)
    information = np.bincount(rows, weights * np.log2(totals[rows] / weights), tallies.size)[tree.tally]
    information = information * (tree.weight > 0)
    tests, sums = np.flatnonzero(tree.branches), np.r_[0, information.cumsum()]
    left = sums[tree.first_child[tests] + tree.branches[tests]] - sums[tree.first_child[tests]]
    gains = np.bincount(tree.attribute[tests], np.maximum(information[tests] - left, 0), attributes)
    return gains.astype(np.float64)


def _tested(tree: Tree) -> set[int]:
    return set(np.flatnonzero(np.bincount(tree.attribute[tree.branches > 0])).tolist())


def tree_parts(tree: Tree) -> dict[str, Any]:
    parts = tree._asdict() | dict(zip(TALLY_PARTS, tree.tallies[1:], strict=True))
    del parts["tallies"]
    return {name: array for name, array in parts.items() if name != "unknown_branch" or array.any()}


def _tree_of(parts: dict[str, Any], class_count: int) -> Tree:
    fields = {"unknown_branch": np.zeros_like(parts["branches"])} | parts
    if (table := fields.pop("class_weights", None)) is None:
        tallies = Tallies(class_count, *map(fields.pop, TALLY_PARTS))
        return Tree(**fields, tallies=tallies)
    # Up to version 4, a model file had a weight for each node and class.
    require(table.dtype == np.float32 and table.shape[1:] == (class_count,))
    return Tree(**fields, tally=fields["kind"], tallies=Tallies.blank(class_count)).with_class_weights(table)


def _check_tallies(tree: Tree) -> None:
    _, starts, labels, weights = tallies = tree.tallies
    require([(each.dtype, each.ndim) for each in tallies[1:]] == [(each.dtype, 1) for each in Tallies.blank(1)[1:]])
    require(starts[0] == starts[1] == 0 and (starts[:-1] <= starts[1:]).all())
    require(starts[-1] == len(labels) == len(weights) and 0 <= tree.tally.min() <= tree.tally.max() < tallies.size)
    require(((labels >= 0) & (labels < tallies.class_count) & np.isfinite(weights)).all())
    rows = tallies.rows()
    require(((labels[:-1] < labels[1:]) | (rows[:-1] < rows[1:])).all())


def checked_tree(parts: dict[str, Any], schema: Schema) -> Tree:
    check_tree(tree := _tree_of(parts, len(schema.classes)), schema)
    return tree


def check_tree(tree: Tree, schema: Schema) -> None:
    """Raises ValueError unless every index that a kernel takes from it is in range, and every path ends."""
    for array, like in zip(tree[:-1], Tree.blank(1, 1)[:-1], strict=True):
        require(array.dtype == like.dtype and array.ndim == 1)
        require(array is tree.groups or len(array) == tree.size)
        # Under release 8's quirks, a soft threshold's bounds can overflow.
        require(array is tree.lower or array is tree.upper or np.isfinite(array).all())
    _check_tallies(tree)
    require(tree.branches.min() >= 0 and tree.has_possible_weights())
    # Trees that vote or predict numbers have one nameless class, and keep no weights of it.
    require(schema.classes == ("",) or tree.tallies.heaviest()[tree.tally[tree.branches == 0]].any())
    require(0 <= tree.label.min() <= tree.label.max() < len(schema.classes))
    require(0 <= tree.attribute.min() <= tree.attribute.max() < max(len(schema.attributes), 1))
    require(np.array_equal(tree.kind == TestKind.LEAF, tree.branches == 0))
    require(((tree.unknown_branch >= 0) & (tree.unknown_branch <= tree.branches)).all())

    # The tests' children follow them, and take up every node but the root, once.
    tests = np.flatnonzero(tree.branches)
    tests = tests[tree.first_child[tests].argsort()]
    kinds, branches = tree.kind[tests], tree.branches[tests]
    require(np.array_equal(np.r_[tree.first_child[tests], tree.size], np.r_[0, branches].cumsum() + 1))
    require((tree.first_child[tests] > tests).all())

    counts = [-1 if each.kind is Kind.CONTINUOUS else len(each.values) for each in schema.attributes]
    values = np.array(counts, np.int64)[tree.attribute[tests]]
    starts, grouping = tree.groups_start[tests].astype(np.int64), kinds == TestKind.GROUPS
    fits = (kinds == TestKind.THRESHOLD) & (values == -1) & (branches == 2)
    fits |= (kinds == TestKind.VALUE) & (branches == values)
    fits |= (
        grouping
        & (branches <= values + 2 * (tree.unknown_branch[tests] > 0))
        & (starts >= 0)
        & (tree.groups_stop[tests] == starts + values)
    )
    require(fits.all() and (tree.groups_stop[tests][grouping] <= len(tree.groups)).all())
    # Tests of one attribute may share their groups.
    spans, own = np.unique(starts[grouping] << 32 | (starts + values)[grouping], return_inverse=True)
    ends = np.column_stack([spans >> 32, spans & 0xFFFFFFFF])
    require(np.diff(ends).sum() <= len(tree.groups) and tree.groups.min(initial=0) >= NO_BRANCH)
    require((np.maximum.reduceat(np.pad(tree.groups, (0, 1)), ends.ravel())[::2][own] < branches[grouping]).all())
