"""A decision tree as flat arrays, so that no walk over it needs recursion."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, IntArray, LongArray, SingleArray, concatenated, in_ranges, sparse_zeros
from c45py.model.conditions import Test, TestKind

NO_BRANCH = -1
MOST_TALLIED = 2**31 - 1


class Tallies(NamedTuple):
    """Weights by class, as the compressed rows of a sparse matrix, since most nodes have few of the classes.

    Row 0 is empty. No row is ever changed, so nodes and trees can share them.
    """

    class_count: int
    starts: IntArray
    """Of each row, and of none after the last."""
    labels: IntArray
    """Rising in each row."""
    weights: SingleArray

    @staticmethod
    def blank(class_count: int) -> "Tallies":
        return Tallies(class_count, np.zeros(2, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))

    @staticmethod
    def joined(parts: "list[Tallies]") -> "Tallies":
        class_counts, starts, labels, weights = zip(*parts, strict=True)
        if sum(map(len, labels)) > MOST_TALLIED:
            raise MemoryError
        all_starts = np.concatenate([starts[0][:1], *map(np.diff, starts)]).cumsum(dtype=np.int32)
        return Tallies(class_counts[0], all_starts, concatenated(labels), concatenated(weights))

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def rows(self) -> LongArray:
        """The row of each weight."""
        return np.arange(self.size).repeat(np.diff(self.starts))

    def heaviest(self) -> SingleArray:
        """The greatest weight in each row."""
        heaviest = np.zeros(self.size, np.float32)
        np.maximum.at(heaviest, self.rows(), self.weights)
        return heaviest

    def by_class(self, row: int) -> dict[int, float]:
        own = slice(self.starts[row], self.starts[row + 1])
        return dict(zip(self.labels[own].tolist(), self.weights[own].tolist(), strict=True))

    def dense(self, rows: IntArray) -> SingleArray:
        """These rows, with a column for each class."""
        lengths = self.starts[rows + 1] - self.starts[rows]
        places = in_ranges(self.starts[rows], lengths)
        table = np.zeros((len(rows), self.class_count), np.float32)
        table[np.arange(len(rows)).repeat(lengths), self.labels[places]] = self.weights[places]
        return table


class Tree(NamedTuple):
    """Each field but the last two has an entry for each node.

    Node 0 is the root. A node's children stand side by side, in branch order, somewhere after it.
    """

    kind: IntArray
    label: IntArray
    weight: SingleArray
    errors: SingleArray
    """On the training cases before pruning; the pessimistic estimate after it."""
    tally: IntArray
    """Its row of `tallies`. A leaf that no case reaches shows its parent's."""
    attribute: IntArray
    branches: IntArray
    """0 for a leaf."""
    first_child: IntArray
    cut: SingleArray
    lower: SingleArray
    upper: SingleArray
    """A soft threshold reaches from `lower` to `upper`. For a hard one both equal the cut."""
    unknown_branch: IntArray
    """Counting from 1, the branch that an unknown value takes; or 0 if it goes down all of them."""
    groups_start: IntArray
    groups_stop: IntArray
    groups: IntArray
    """From a group test's start to its stop: the branch that each value takes, or NO_BRANCH."""
    tallies: Tallies

    @staticmethod
    def blank(size: int, classes: int) -> "Tree":
        """So many leaves of no weight."""
        kind, label, tally, attribute, branches, first_child, *others = sparse_zeros((9, size), np.int32)
        weight, errors, *cuts = sparse_zeros((5, size), np.float32)
        nodes = kind, label, weight, errors, tally, attribute, branches, first_child, *cuts, *others
        return Tree._make([*nodes, np.zeros(0, np.int32), Tallies.blank(classes)])

    @staticmethod
    def joined(trees: "list[Tree]") -> "Tree":
        """The trees' nodes, one tree after another, each still pointing at its own children, groups and tally."""
        *arrays, tallies = zip(*trees, strict=True)
        forest = Tree._make([*map(concatenated, arrays), Tallies.joined(list(tallies))])
        sizes = [tree.size for tree in trees]
        for pointers, lengths in (
            (forest.first_child, sizes),
            (forest.groups_start, [len(tree.groups) for tree in trees]),
            (forest.groups_stop, [len(tree.groups) for tree in trees]),
            (forest.tally, [tree.tallies.size for tree in trees]),
        ):
            pointers[:] += np.cumsum([0, *lengths[:-1]], dtype=np.int32).repeat(sizes)
        return forest

    @property
    def size(self) -> int:
        return len(self.kind)

    def first(self, size: int, groups_size: int) -> "Tree":
        """A view of the first nodes."""
        return Tree._make([*(array[:size] for array in self[:-2]), self.groups[:groups_size], self.tallies])

    def resized(self, size: int, groups_size: int) -> "Tree":
        """A copy with room for so many nodes, filled up with leaves of no weight."""
        copy = Tree.blank(size, 1)._replace(groups=sparse_zeros(groups_size, np.int32), tallies=self.tallies)
        for new, old in zip(copy[:-1], self[:-1], strict=True):
            new[: len(old)] = old
        return copy

    def take(self, nodes: IntArray) -> "Tree":
        """A copy of these nodes' entries. Their `first_child` is left for the caller to put right."""
        copy = Tree.blank(len(nodes), 1)._replace(groups=self.groups.copy(), tallies=self.tallies)
        for new, old in zip(copy[:-2], self[:-2], strict=True):
            new[:] = old.take(nodes)
        return copy

    def with_packed_groups(self) -> "Tree":
        """With only the groups that nodes have, in the nodes' order, whichever threads grew them."""
        sizes = self.groups_stop - self.groups_start
        stops = sizes.cumsum(dtype=np.int32)
        groups = self.groups[in_ranges(self.groups_start, sizes)]
        return self._replace(groups=groups, groups_start=stops - sizes, groups_stop=stops)

    def class_weights(self, nodes: AnyArray | list[int] | slice = slice(None)) -> SingleArray:
        """A row for each of these nodes, with a column for each class."""
        return self.tallies.dense(self.tally[nodes])

    def with_class_weights(self, table: AnyArray) -> "Tree":
        """From such a row for every node."""
        nodes, labels = table.nonzero()
        starts = nodes.searchsorted(np.arange(-1, len(table) + 1)).astype(np.int32)
        tallies = Tallies(table.shape[1], starts, labels.astype(np.int32), table[nodes, labels].astype(np.float32))
        return self._replace(tally=np.arange(1, len(table) + 1, dtype=np.int32), tallies=tallies)

    def weights_of(self, labels: IntArray) -> SingleArray:
        """Each node's weight of the one class that is given for it."""
        count = np.int64(self.tallies.class_count)
        cells, wanted = self.tallies.rows() * count + self.tallies.labels, self.tally * count + labels
        places = cells.searchsorted(wanted)
        weights: SingleArray = np.pad(self.tallies.weights, (0, 1))[places] * (np.r_[cells, -1][places] == wanted)
        return weights

    def has_possible_weights(self) -> bool:
        """A class's share of its node may pass 1 by rounding, but must not overflow."""
        fits = self.tallies.heaviest()[self.tally] / 2**20 <= self.weight
        return bool(self.weight[0] > 0 and (fits | (self.weight == 0)).all() and (self.tallies.weights >= 0).all())

    def labelled(self, labels: IntArray) -> "Tree":
        """With these classes at its nodes, and the errors that they make on the training cases."""
        errors = np.maximum(self.weight - self.weights_of(labels), 0) * (self.weight > 0)
        for node in np.flatnonzero(self.branches)[::-1].tolist():
            errors[node] = errors[self.first_child[node] : self.first_child[node] + self.branches[node]].sum()
        return self._replace(label=labels, errors=errors)

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.branches[node]))

    def is_lighter_branch_for_unknowns(self, node: int, branch: int) -> bool:
        """Of two. A reader can take it that unknowns go with the most cases, so only this needs saying."""
        first = int(self.first_child[node])
        return bool(
            self.unknown_branch[node] == branch + 1 and self.weight[first + branch] <= self.weight[first + 1 - branch]
        )

    def test(self, node: int) -> Test:
        kind = TestKind(int(self.kind[node]))
        attribute, branches = int(self.attribute[node]), int(self.branches[node])
        if kind is not TestKind.GROUPS:
            return Test(kind, attribute, branches, float(self.cut[node]))
        branch_of = self.groups[self.groups_start[node] : self.groups_stop[node]]
        groups = tuple(tuple(np.flatnonzero(branch_of == branch).tolist()) for branch in range(branches))
        return Test(kind, attribute, branches, groups=groups)
