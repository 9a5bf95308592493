"""Many trees that vote, as a model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.core.schema import Schema
from c45py.core.workers import parallel_map, slices
from c45py.model.base import InPieces, Model, require
from c45py.model.descent import Descent
from c45py.model.predictions import Predictions, softmax
from c45py.model.summing import write_sums
from c45py.model.sums import Sums, by_columns, widened_schema
from c45py.model.tree import Tree
from c45py.model.tree_model import check_tree

# So many cases go through every tree together.
CASES_AT_ONCE, FEWEST_AT_ONCE = 50_000, 2000
CELLS_AT_ONCE = 1 << 22
TREE_FIELDS = (
    "kind",
    "attribute",
    "branches",
    "first_child",
    "cut",
    "weight",
    "unknown_branch",
    "groups_start",
    "groups_stop",
    "groups",
)


class Member(NamedTuple):
    """A tree without its class weights, which would be most of its size."""

    tree: Tree
    sums: Sums
    """Its attributes after the schema's."""
    votes: SingleArray
    """The different things that its leaves say, each with a column for each class."""
    vote_rows: IntArray
    """For each node. It means nothing at a test."""

    @staticmethod
    def of(tree: Tree, sums: Sums, votes: SingleArray | None = None) -> "Member":
        """From a vote at each node, or else the leaves' class shares. Pure leaves of one class then share a row."""
        leaves, rows = np.flatnonzero(tree.branches == 0), np.zeros(tree.size, np.int32)
        if votes is None:
            pure = (tree.errors[leaves] == 0) & (tree.weight[leaves] > 0)
            labels, rows[leaves[pure]] = np.unique(tree.label[leaves[pure]], return_inverse=True)
            leaves, mixed = leaves[~pure], tree.class_weights(leaves[~pure])
            whole = labels[:, None] == np.arange(mixed.shape[1])
            table = np.concatenate([whole, mixed / mixed.sum(axis=1, keepdims=True)], dtype=np.float32)
        else:
            table = votes[leaves]
        rows[leaves] = np.arange(len(table) - len(leaves), len(table))
        return Member(_bare_tree([getattr(tree, name) for name in TREE_FIELDS]), sums, table, rows)

    def vote(self, columns: SingleArray, totals: DoubleArray, cases: AnyArray | None = None) -> None:
        """Add its vote to the cases' totals. `columns` has a row for each attribute, and then for each of its sums."""
        Descent(self.tree, columns, cases).vote(self.votes, self.vote_rows, totals)

    def arrays(self) -> list[Any]:
        return [*(getattr(self.tree, name) for name in TREE_FIELDS), *self.sums, self.votes, self.vote_rows]


ARRAY_NAMES = (*TREE_FIELDS, *(f"sums' {name}" for name in Sums._fields), "votes", "vote_rows")


class EnsembleModel(Model):
    kind = "ensemble"
    size_unit = "tree"
    members: tuple[Member, ...]
    """All have as many sums."""
    boosted: bool
    """Whether the probabilities are the softmax of the votes' totals, and not their shares."""
    gains: DoubleArray
    """The information that each attribute gained, in all the trees."""

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def importances(self) -> DoubleArray:
        return self.gains / (float(self.gains.sum()) or 1.0)

    @property
    def least_batch(self) -> int:
        return min(self.members[0].tree.size, CASES_AT_ONCE)

    @cached_property
    def tested(self) -> set[int]:
        uses = np.zeros(len(self.schema.attributes))
        for tree, sums, *_ in self.members:
            counts = np.bincount(tree.attribute[tree.branches > 0], minlength=len(uses) + sums.size)
            uses += sums._replace(part=np.ones_like(sums.part)).shared_out(counts.astype(np.float64))
        return set(np.flatnonzero(uses).tolist())

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        return self.decided(self.totals(cases.values, run))

    def decided(self, totals: DoubleArray) -> Predictions:
        shares = softmax(totals) if self.boosted else totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300)
        return Predictions.of(shares, self.costs)

    def totals(self, values: SingleArray, run: Run = QUIET) -> DoubleArray:
        totals = np.zeros((len(values), len(self.classes)))
        self.visit(values, lambda member, columns, part: member.vote(columns, totals[part]), run.jobs)
        return totals

    def visit(self, values: SingleArray, task: Callable[[Member, SingleArray, slice], None], jobs: int = 1) -> None:
        """Do a task for each member in turn, on each part of the cases, given by columns as for its `vote`."""

        def visit_part(part: slice) -> None:
            columns = by_columns(values[part], self.members[0].sums.size)
            for member in self.members:
                write_sums(member.sums, columns, columns[values.shape[1] :], True)
                task(member, columns, part)

        parallel_map(visit_part, even_parts(values, jobs), jobs)

    def parts(self) -> dict[str, Any]:
        columns = dict(zip(ARRAY_NAMES, zip(*(member.arrays() for member in self.members), strict=True), strict=True))
        lengths = np.array([[len(array) for array in column] for column in columns.values()], np.int64)
        joined = {name: InPieces(column) for name, column in columns.items()}
        return joined | {"lengths": lengths, "boosted": self.boosted, "gains": self.gains}

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        lengths, gains = parts["lengths"], parts["gains"]
        require(lengths.min() >= 0 and gains.shape == (len(schema.attributes),) and np.isfinite(gains).all())
        columns = [np.split(parts[name], each.cumsum()[:-1]) for name, each in zip(ARRAY_NAMES, lengths, strict=True)]
        members = tuple(_checked_member(arrays, schema) for arrays in zip(*columns, strict=True))
        require(len({member.sums.size for member in members}) == 1)
        return cls(schema=schema, members=members, boosted=bool(parts["boosted"]), gains=gains.astype(np.float64))


def even_parts(values: SingleArray, jobs: int) -> list[slice]:
    """Of the cases that go through a tree together, with as many for each thread."""
    cases, most = len(values), min(CASES_AT_ONCE, 1 + CELLS_AT_ONCE // (values.shape[1] + 1))
    count = jobs * (1 + cases // (most * jobs))
    return slices(cases, min(most, max(FEWEST_AT_ONCE, -(-cases // count))))


def _bare_tree(arrays: Sequence[Any]) -> Tree:
    zeros = np.zeros(len(arrays[0]), np.int32)
    *blanks, tallies = Tree.blank(0, 1)
    blank = Tree._make([*(zeros.view(np.asarray(array).dtype) for array in blanks), tallies])
    return blank._replace(**dict(zip(TREE_FIELDS, arrays, strict=True)))


def _checked_member(arrays: Sequence[Any], schema: Schema) -> Member:
    *others, votes, rows = arrays
    sums, tree = Sums._make(others[len(TREE_FIELDS) :]).checked(schema), _bare_tree(others[: len(TREE_FIELDS)])
    check_tree(tree, Schema(widened_schema(schema, [""] * sums.size).attributes, ("",)))
    require(votes.dtype == np.float32 and votes.shape[1:] == (len(schema.classes),) and np.isfinite(votes).all())
    require(rows.dtype == np.int32 and rows.shape == (tree.size,) and 0 <= rows.min() <= rows.max() < len(votes))
    require(votes.min() >= 0)
    return Member(tree, sums, votes, rows)
