"""The conditions from a root down to a leaf, each with the set of cases that fail it."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, scratch, view
from c45py.model.conditions import TestKind
from c45py.rules.forest import Forest
from c45py.rules.generalising.index import NodeCases

if cython.compiled:
    from cython.cimports.c45py.core.case_index import CaseIndex
    from cython.cimports.c45py.core.machine import Bytes, Int, Ints, Longs, Singles, Word, WordTable
else:
    from c45py.core.case_index import CaseIndex
    from c45py.core.machine import Bytes, Int, Ints, Longs, Singles, Word, WordTable

THRESHOLD = cython.declare(Int, TestKind.THRESHOLD)
MOST_OWN_ROWS = 160
EVERYONE = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)


@cython.final
@cython.cclass
class RulePath:
    """Each step has a node, and a row of `failing`. The commonest conditions keep a row of their own.

    The same row of `summary` has a bit for each word of that row, set if all 64 cases fail; bits past the end are set
    in both. `touched` is like `summary`, but for words in which any case fails.

    `looser` is the nearest earlier step that every case which passes this one passes too, or -1.
    """

    def __init__(self, forest: Forest, index: NodeCases) -> None:
        self.parent: Ints = view(forest.parent)
        self.depth: Ints = view(forest.depth)
        self.kind: Ints = view(forest.kind)
        self.attribute: Ints = view(forest.attribute)
        self.branch: Ints = view(forest.branch)
        self.cut: Singles = view(forest.cut)
        self.span_starts: Longs = view(index.span_starts)
        self.index: CaseIndex = index.index
        most = int(forest.depth.max()) + 1
        self.length = 0
        self.width: Int = index.width
        self.summary_width: Int = (index.width + 63) // 64
        self.nodes: Ints = scratch(most, np.int32)
        self.looser: Ints = scratch(most, np.int32)
        self.rows: Ints = scratch(most, np.int32)
        self.own_row: Ints = view(_own_rows(forest, most))
        self.made: Bytes = scratch(most + MOST_OWN_ROWS, np.uint8)
        self.failing: WordTable = scratch((len(self.made), self.width), np.uint64)
        self.summary: WordTable = scratch((len(self.made), self.summary_width), np.uint64)
        self.touched: WordTable = scratch((len(self.made), self.summary_width), np.uint64)

    def move_to(self, leaf: Int) -> cython.void:
        """Only the steps that the last path did not share are made."""
        node: Int = leaf
        shared: Int = self.depth[leaf]
        while shared and (shared > self.length or self.nodes[shared - 1] != node):
            shared -= 1
            self.nodes[shared] = node
            node = self.parent[node]
        self.length = self.depth[leaf]
        step: Int
        for step in range(shared, self.length):
            self.looser[step] = self._looser_than(step)
            row: Int = self.own_row[self.nodes[step]] or step
            if row == step or not self.made[row]:
                self._make(row, self.nodes[step])
            self.rows[step], self.made[row] = row, True

    def _looser_than(self, step: Int) -> Int:
        node: Int = self.nodes[step]
        earlier: Int
        if self.kind[node] == THRESHOLD:
            for earlier in range(step - 1, -1, -1):
                other: Int = self.nodes[earlier]
                if self.attribute[other] == self.attribute[node] and self.branch[other] == self.branch[node]:
                    return earlier if (self.cut[node] > self.cut[other]) == self.branch[node] else -1
        return -1

    def _make(self, row: Int, node: Int) -> cython.void:
        width: Int = self.width
        everyone: Word = EVERYONE
        place: Int
        span: Int
        group: Int
        for place in range(width):
            self.failing[row, place] = everyone
        for span in range(self.span_starts[node], self.span_starts[node + 1]):
            self.index.toggle(self.failing, row, 2 * span, 2 * span + 1)
        for group in range(self.summary_width):
            summary: Word = everyone
            touched: Word = 0
            for place in range(min(64 * group + 64, width) - 1, 64 * group - 1, -1):
                summary = (summary << 1 & everyone) + (self.failing[row, place] == everyone)
                touched = (touched << 1) + (self.failing[row, place] != 0)
            self.summary[row, group] = summary
            self.touched[row, group] = touched


def _own_rows(forest: Forest, first: int) -> IntArray:
    """For each node, a row from `first` on if it is one of the many that ask for the same value; otherwise 0."""
    nodes = np.flatnonzero(forest.kind == TestKind.VALUE)
    sizes = np.zeros(forest.attribute.max() + 1, np.int64)
    sizes[forest.attribute[nodes]] = forest.nodes.branches[forest.parent[nodes]]
    values = (np.cumsum(sizes) - sizes)[forest.attribute[nodes]] + forest.branch[nodes]
    commonest = np.argsort(-np.bincount(values), kind="stable")[:MOST_OWN_ROWS]
    row_of_value = np.zeros(sizes.sum(), np.int32)
    row_of_value[commonest] = first + np.arange(len(commonest))
    rows = np.zeros(forest.nodes.size, np.int32)
    rows[nodes] = row_of_value[values]
    return rows
