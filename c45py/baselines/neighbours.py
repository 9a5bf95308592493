"""k nearest neighbours, found exactly with a k-d tree whose leaves are measured by the clustering distance."""

from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from c45py.baselines.probabilities import in_batches
from c45py.baselines.shortlists import BoundingBox, Shortlists
from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.distance import Distance
from c45py.core.metric import Metric, fit_metric
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.model.base import Model, require
from c45py.model.predictions import Predictions

LEAF_SIZE = 512
POINTS_TO_CHOOSE_A_CUT = 64
SHARE_OF_UNKNOWNS_TO_PART = 0.1
LEAST_WIDTH, MOST_WIDTH = 256, 8192
TRAINING_CELLS_PER_WIDTH = 4096
SECONDS_PER_TERM = 2e-10


class KdLeaf(NamedTuple):
    box: BoundingBox
    rows: IntArray
    distance: Distance


class KdNode(NamedTuple):
    """Points up to the cut go to the first child. The others, and unknowns, go to the node after it."""

    box: BoundingBox
    coordinate: int
    cut: float
    first_child: int


class NeighboursModel(Model):
    kind = "knn"
    size_unit = "case"
    values: SingleArray
    labels: IntArray
    neighbours: int
    manhattan: bool
    scale: bool

    @property
    def size(self) -> int:
        return len(self.labels)

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        search, class_count = self.search, len(self.schema.classes)

        def shares_of_votes(values: SingleArray) -> DoubleArray:
            cells = self.labels[search.nearest(values)] + class_count * np.arange(len(values))[:, None]
            votes = np.bincount(cells.ravel(), minlength=len(values) * class_count)
            return votes.reshape(-1, class_count) / search.count

        # Batches are small enough for threads to share them, and for the time remaining to show.
        width = max(search.count, LEAST_WIDTH, min(MOST_WIDTH, self.values.size // TRAINING_CELLS_PER_WIDTH))
        return in_batches(shares_of_votes, cases, width, self.costs, run)

    def seconds_per_case(self, sample: SingleArray) -> float:
        """Roughly, for cases like these. It comes from a count and not from a clock, so it is always the same."""
        terms = int(self.search.shortlists(sample).measured * sample.shape[1])
        return SECONDS_PER_TERM * terms / len(sample)

    @cached_property
    def search(self) -> "KdTree":
        cases = Cases(self.schema, self.values, self.labels)
        return KdTree(cases, self.neighbours, fit_metric(cases, manhattan=self.manhattan, scale=self.scale))

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        values, labels = parts["values"], parts["labels"]
        require(values.dtype == np.float32 and values.shape == (len(labels), len(schema.attributes)))
        require(labels.dtype == np.int32 and 0 <= labels.min() <= labels.max() < len(schema.classes))
        require(type(parts["neighbours"]) is int and parts["neighbours"] > 0 and not np.isinf(values).any())
        for number in schema.numbers_of(Kind.NOMINAL):
            require(not ((values[:, number] < 0) | (values[:, number] >= len(schema.attributes[number].values))).any())
        return super().from_parts(schema, parts)


class KdTree:
    """Of training cases that are equally near, the earlier counts as nearer."""

    def __init__(self, cases: Cases, neighbours: int, metric: Metric) -> None:
        self.count, self.metric = min(neighbours, len(cases)), metric
        self.nodes = self._grow(metric.points(cases.values))

    def nearest(self, values: SingleArray) -> IntArray:
        """For each row, the positions of its neighbours among the training cases, nearest first."""
        return self.shortlists(values).nearest()

    def shortlists(self, values: SingleArray) -> Shortlists:
        points = self.metric.points(values)
        shortlists = Shortlists(self.metric, points, self.count)
        # A point's own leaf comes first, since what it finds there rules out most of the others.
        own_leaves = self._search_own_leaves(points, shortlists)
        waiting = [(0, np.arange(len(points), dtype=np.int32))]
        while waiting:
            number, queries = waiting.pop()
            node = self.nodes[number]
            queries = shortlists.within_reach(queries, node.box)
            if isinstance(node, KdLeaf):
                shortlists.offer(queries[own_leaves[queries] != number], node.distance, node.rows)
            elif len(queries):
                waiting += [(node.first_child, queries), (node.first_child + 1, queries)]
        return shortlists

    def _search_own_leaves(self, points: SingleArray, shortlists: Shortlists) -> IntArray:
        own_leaves = np.zeros(len(points), np.int32)
        waiting = [(0, np.arange(len(points), dtype=np.int32))]
        while waiting:
            number, queries = waiting.pop()
            node = self.nodes[number]
            if isinstance(node, KdLeaf):
                shortlists.offer(queries, node.distance, node.rows)
                own_leaves[queries] = number
            elif len(queries):
                low = points[queries, node.coordinate] <= node.cut
                waiting += [(node.first_child, queries[low]), (node.first_child + 1, queries[~low])]
        return own_leaves

    def _grow(self, points: SingleArray) -> list[KdLeaf | KdNode]:
        nodes: list[KdLeaf | KdNode] = []
        parts = {0: np.arange(len(points), dtype=np.int32)}
        while parts:
            rows = parts.pop(len(nodes))
            box = BoundingBox.around(points, rows)
            if len(rows) <= LEAF_SIZE or not (box.low < box.high).any():
                nodes.append(KdLeaf(box, rows, self.metric.distance_to(points[rows])))
                continue
            coordinate = self._widest(points[rows[:: len(rows) // POINTS_TO_CHOOSE_A_CUT + 1]], box)
            column = points[rows, coordinate]
            known = column[~np.isnan(column)]
            # Unknowns apart, a box is far from every known value; among known values, it is far from none.
            cut = np.inf if len(known) < (1 - SHARE_OF_UNKNOWNS_TO_PART) * len(column) else _middle(known)
            first_child = len(nodes) + len(parts) + 1
            nodes.append(KdNode(box, coordinate, cut, first_child))
            parts[first_child], parts[first_child + 1] = rows[column <= cut], rows[~(column <= cut)]
        return nodes

    def _widest(self, sample: SingleArray, box: BoundingBox) -> int:
        """The coordinate in which these points differ most, of those that can be cut."""
        gaps = np.abs(sample[1:] - sample[:-1])
        nominal = gaps[:, self.metric.continuous :]
        np.minimum(nominal, 1, out=nominal)
        half_unknown = np.count_nonzero(np.isnan(sample[1:]) != np.isnan(sample[:-1]), axis=0)
        spread = np.nansum(np.square(gaps, dtype=np.float64), axis=0) + 2 * half_unknown * self.metric.unknown_terms
        return int(np.where(box.low < box.high, spread, -1).argmax())


def _middle(known: SingleArray) -> float:
    """The cut that parts these values most evenly, with equal values on one side. They are not all equal."""
    median = np.partition(known, len(known) // 2)[len(known) // 2]
    below = known[known < median]
    return float(below.max() if len(below) > (known > median).sum() else median)
