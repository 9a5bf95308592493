"""The training cases, arranged so that the set which satisfies any node's condition is quick to make."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, LongArray, SingleArray, WordArray, in_ranges
from c45py.core.bitsets import packed
from c45py.core.case_index import CaseIndex
from c45py.core.cases import Cases
from c45py.core.workers import parallel_map
from c45py.model.conditions import TestKind
from c45py.rules.coding import value_bits
from c45py.rules.forest import Forest
from c45py.rules.mismatch import MismatchError, check_counts

PREFIXES_PER_ATTRIBUTE = 32
LEAST_CELLS_FOR_THREADS = 500_000
GREATEST = np.finfo(np.float32).max


class Spans(NamedTuple):
    """Ranges of values, above `low` and up to `high`. A node's condition is that a value lies in one of its own."""

    node: IntArray
    low: SingleArray
    high: SingleArray


class NodeCases:
    """Cases are numbered leaf by leaf, so the 64 in a word are alike, and a rule can pass over most words."""

    def __init__(self, cases: Cases, forest: Forest, jobs: int) -> None:
        self.cases = cases
        self.width = (len(cases) + 63) // 64
        order = _leaf_order(cases, forest)
        self._numbers = np.empty(len(cases), np.int64)
        self._numbers[order] = np.arange(len(cases))
        labels = cases.labels[order]
        self.classes: WordArray = np.array([packed(labels == label) for label in range(len(cases.schema.classes))])

        self._spans = _spans(forest)
        self.span_starts: LongArray = np.searchsorted(self._spans.node, np.arange(forest.nodes.size + 1))
        attributes = forest.attribute[self._spans.node]
        self._at_cut = (forest.kind == TestKind.THRESHOLD)[self._spans.node] & (self._spans.low > -np.inf)
        self._spans_by_attribute = np.argsort(attributes, kind="stable")
        counts = np.bincount(attributes, minlength=len(cases.schema.attributes))
        self._attribute_starts = np.cumsum([0, *counts])
        self._row_of = np.cumsum(counts > 0) - 1  # of an attribute that some node tests
        self._sorted_cases = np.empty((np.count_nonzero(counts), len(cases)), np.int32)
        self._ends = np.zeros((len(attributes), 2), np.int64)
        threads = jobs if cases.values.size >= LEAST_CELLS_FOR_THREADS else 1
        self.value_bits = parallel_map(self._index_attribute, range(len(counts)), threads)
        self.index = CaseIndex(self._sorted_cases, self._ends.ravel(), PREFIXES_PER_ATTRIBUTE)
        """Span i lies between its ends 2i and 2i + 1."""

    def _index_attribute(self, number: int) -> float:
        attribute = self.cases.schema.attributes[number]
        column = np.fmin(self.cases.values[:, number], np.inf)  # unknowns go last
        own = self._spans_by_attribute[self._attribute_starts[number] : self._attribute_starts[number + 1]]
        if not len(own):
            return value_bits(attribute, np.sort(column))
        row = self._row_of[number]
        ascending = self._sort(column, self._sorted_cases[row])
        lows = self._spans.low[own]
        ends = np.searchsorted(ascending, np.stack([lows, self._spans.high[own]], 1), "right")
        strays = lows[self._at_cut[own] & (ascending[ends[:, 0] - 1] != lows)]
        if len(strays):  # every cut is a value of some training case
            raise MismatchError(f"it cuts {attribute.name} at {strays[0]:g}, a value that no case has")

        self._ends[own] = ends + row * len(column)
        return value_bits(attribute, ascending)

    def _sort(self, column: SingleArray, numbers: IntArray) -> SingleArray:
        """Fill in the cases' numbers by rising value, and return the values. It is thrice as fast as `argsort`."""
        entries = _flip_negatives(column.view(np.int32)).astype(np.int64)
        entries <<= 32
        entries |= self._numbers
        entries.sort()
        numbers[:] = entries
        entries >>= 32
        return _flip_negatives(entries.astype(np.int32)).view(np.float32)


def _flip_negatives(bits: IntArray) -> IntArray:
    """Turns the bits of floats into integers that sort as they do, and back."""
    return bits ^ (bits >> 31 & 0x7FFFFFFF)


def _leaf_order(cases: Cases, forest: Forest) -> LongArray:
    """The cases by their leaf in the first tree. Finding it shows whether the trees can have come from them."""
    leaves, guesses = forest.route(0, cases.values)
    check_counts(cases, forest, leaves, guesses)
    rank = np.zeros(forest.nodes.size, np.int64)
    rank[forest.walks[0]] = np.arange(len(forest.walks[0]))
    return np.sort(rank[leaves] << 32 | np.arange(len(cases))) & 0xFFFFFFFF


def _spans(forest: Forest) -> Spans:
    nodes = forest.nodes
    cuts = np.flatnonzero(forest.kind == TestKind.THRESHOLD)
    above = forest.branch[cuts] == 1
    singles = np.flatnonzero(forest.kind == TestKind.VALUE)

    tests = np.flatnonzero(nodes.kind == TestKind.GROUPS)
    sizes = (nodes.groups_stop - nodes.groups_start)[tests]
    members = in_ranges(np.zeros_like(sizes), sizes)
    branches = nodes.groups[nodes.groups_start[tests].repeat(sizes) + members]
    grouped = (nodes.first_child[tests].repeat(sizes) + branches)[branches >= 0]

    values = np.concatenate([forest.branch[singles], members[branches >= 0]])
    node = np.concatenate([cuts, singles, grouped], dtype=np.int32)
    low = np.concatenate([np.where(above, forest.cut[cuts], -np.inf), values - 1], dtype=np.float32)
    high = np.concatenate([np.where(above, GREATEST, forest.cut[cuts]), values], dtype=np.float32)
    order = np.argsort(node, kind="stable")
    return Spans(node[order], low[order], high[order])
