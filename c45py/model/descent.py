"""Taking many cases down one of an ensemble's trees together, so that each node is read once."""

import cython
import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray, view, with_room
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, key_value, make_entry, number_of, sort_key
    from cython.cimports.c45py.core.machine import (
        Double,
        DoubleTable,
        Flag,
        Int,
        Ints,
        Longs,
        LongTable,
        Single,
        SingleTable,
        Words,
        f32,
    )
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.entries import key_of, key_value, make_entry, number_of, sort_key
    from c45py.core.machine import (
        Double,
        DoubleTable,
        Flag,
        Int,
        Ints,
        Longs,
        LongTable,
        Single,
        SingleTable,
        Words,
        f32,
    )
    from c45py.model.nodes import Nodes


@cython.final
@cython.cclass
class Descent:
    """Depth first. An entry is a case and its weight, and the entries of the waiting nodes form a stack."""

    nodes: Nodes
    columns: SingleTable
    stack: Words
    waiting: LongTable
    waiting_count: Int
    node: Int
    start: Int
    size: Int
    entries: Words
    branches: Longs
    any_unplaced: Flag

    def __init__(self, tree: Tree, columns: SingleArray, cases: AnyArray | None = None) -> None:
        """`columns` has a row for each attribute. By default all its cases go down."""
        cases = np.arange(columns.shape[1]) if cases is None else cases
        self.nodes, self.columns = Nodes(tree), view(columns)
        self.stack = view(with_room(cases.astype(np.uint64) | make_entry(sort_key(1), 0), 2 * len(cases) + 1))
        self.waiting, self.waiting_count = view(np.empty((tree.size, 3), np.int64)), 0
        self.entries, self.branches = view(np.empty(len(cases), np.uint64)), view(np.empty(len(cases), np.int64))
        self._push(0, 0, len(cases))

    def vote(self, vote_array: SingleArray, vote_row_array: IntArray, total_array: DoubleArray) -> None:
        """Add to each case's totals the votes of the leaves that it reaches, in proportion as it does."""
        votes: SingleTable = view(vote_array)
        vote_rows: Ints = view(vote_row_array)
        totals: DoubleTable = view(total_array)
        classes: Int = total_array.shape[1]
        i: Int
        label: Int
        with cython.nogil:
            while self.waiting_count:
                if self._pop():
                    self._divide()
                    continue
                for i in range(self.start, self.start + self.size):
                    weight: Double = key_value(key_of(self.stack[i]))
                    for label in range(classes):
                        totals[number_of(self.stack[i]), label] += weight * votes[vote_rows[self.node], label]

    def add_moves(self, votes: DoubleTable, labels: Ints, moves: DoubleTable) -> None:
        """Credit each attribute with how its tests change the vote for each case's label.

        `votes` has a row for each node. A case that is unknown at a test goes on down its heaviest branch.
        """
        self._average_upwards(votes)
        i: Int
        with cython.nogil:
            while self.waiting_count:
                if not self._pop():
                    continue
                first: Int = self.nodes.first_child[self.node]
                heaviest: Int = 0
                for i in range(self.nodes.branches[self.node] if self.any_unplaced else 0):
                    heaviest = i if self.nodes.weight[first + i] > self.nodes.weight[first + heaviest] else heaviest
                for i in range(self.size):
                    case: Int = number_of(self.entries[i])
                    if self.branches[i] < 0:
                        self.branches[i] = heaviest
                    else:
                        move: Double = votes[first + self.branches[i], labels[case]] - votes[self.node, labels[case]]
                        moves[self.nodes.attribute[self.node], case] += move
                self.any_unplaced = False
                self._divide()

    def _average_upwards(self, votes: DoubleTable) -> None:
        """A test's vote is the mean of its branches', by their weights."""
        classes: Int = np.shape(votes)[1]
        node: Int
        child: Int
        label: Int
        with cython.nogil:
            for node in range(len(votes) - 1, -1, -1):
                first: Int = self.nodes.first_child[node]
                for label in range(classes if self.nodes.branches[node] and self.nodes.weight[node] > 0 else 0):
                    total: Double = 0
                    for child in range(first, first + self.nodes.branches[node]):
                        total += self.nodes.weight[child] * votes[child, label]
                    votes[node, label] = total / self.nodes.weight[node]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _push(self, node: Int, start: Int, size: Int) -> cython.void:
        place: Int = self.waiting_count
        self.waiting[place, 0], self.waiting[place, 1], self.waiting[place, 2] = node, start, size
        self.waiting_count += size > 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _pop(self) -> Int:
        """Go on to the next node, and return its number of branches. At a test, list its `entries` and `branches`."""
        self.waiting_count -= 1
        place: Int = self.waiting_count
        self.node, self.start, self.size = self.waiting[place, 0], self.waiting[place, 1], self.waiting[place, 2]
        i: Int
        if self.nodes.branches[self.node]:
            for i in range(self.size):
                self.entries[i] = self.stack[self.start + i]
            self.any_unplaced = self.nodes.route(self.node, self.columns, self.entries, self.size, self.branches)
        return self.nodes.branches[self.node]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _divide(self) -> Int:
        """An entry with no branch goes down them all, with a share of its weight."""
        whole: Single = self.nodes.weight[self.node] if self.any_unplaced else 0
        top: Int = self.start
        size: Int = self.size
        branch: Int
        i: Int
        for branch in range(self.nodes.branches[self.node] - 1, -1, -1):
            if top + size >= len(self.stack):
                self._make_room(2 * (top + size))
            child: Int = self.nodes.first_child[self.node] + branch
            start: Int = top
            for i in range(size):
                self.stack[top] = self.entries[i]
                top += self.branches[i] == branch
            for i in range(size if whole > 0 else 0):
                if self.branches[i] < 0:
                    share: Single = f32(f32(key_value(key_of(self.entries[i])) * self.nodes.weight[child]) / whole)
                    self.stack[top] = make_entry(sort_key(share), number_of(self.entries[i]))
                    top += share > 0
            self._push(child, start, top - start)
        return 0

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1)
    def _make_room(self, room: Int) -> Int:
        self.stack = view(with_room(np.asarray(self.stack), room))
        return 0
