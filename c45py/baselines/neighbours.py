"""k nearest neighbours, found exactly with a k-d tree whose leaves are measured by the clustering distance."""

from typing import NamedTuple

import numpy as np

from c45py.baselines.probabilities import in_batches
from c45py.baselines.shortlists import Box, Shortlists
from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.distance import Ruler
from c45py.core.metric import fit_metric
from c45py.model.predictions import Predictions

LEAF_SIZE = 1024
POINTS_TO_CHOOSE_A_CUT = 64


class Leaf(NamedTuple):
    box: Box
    rows: IntArray
    ruler: Ruler


class Fork(NamedTuple):
    """Points up to the cut go to the first child. The others, and unknowns, go to the node after it."""

    box: Box
    coordinate: int
    cut: float
    first_child: int


class Neighbours:
    """Of training cases that are equally near, the earlier counts as nearer."""

    def __init__(self, cases: Cases, neighbours: int, manhattan: bool, scale: bool) -> None:
        self.size = len(cases)
        self.count = min(neighbours, self.size)
        self.labels, self.class_count = cases.labels, len(cases.schema.classes)
        self.metric = fit_metric(cases, manhattan=manhattan, scale=scale)
        self.nodes = self._grow(self.metric.points(cases.values))

    def predict(self, cases: Cases) -> Predictions:
        return in_batches(self._shares_of_votes, cases, self.count)

    def _shares_of_votes(self, values: SingleArray) -> DoubleArray:
        cells = self.labels[self.nearest(values)] + self.class_count * np.arange(len(values))[:, None]
        votes = np.bincount(cells.ravel(), minlength=len(values) * self.class_count)
        return votes.reshape(-1, self.class_count) / self.count

    def nearest(self, values: SingleArray) -> IntArray:
        """For each row, the positions of its neighbours among the training cases, nearest first."""
        points = self.metric.points(values)
        shortlists = Shortlists(self.metric, points, self.count)
        # A point's own leaf comes first, since what it finds there rules out most of the others.
        homes = self._search_own_leaves(points, shortlists)
        waiting = [(0, np.arange(len(points), dtype=np.int32))]
        while waiting:
            number, seekers = waiting.pop()
            node = self.nodes[number]
            seekers = shortlists.within_reach(seekers, node.box)
            if isinstance(node, Leaf):
                shortlists.offer(seekers[homes[seekers] != number], node.ruler, node.rows)
            elif len(seekers):
                waiting += [(node.first_child, seekers), (node.first_child + 1, seekers)]
        return shortlists.nearest()

    def _search_own_leaves(self, points: SingleArray, shortlists: Shortlists) -> IntArray:
        homes = np.zeros(len(points), np.int32)
        waiting = [(0, np.arange(len(points), dtype=np.int32))]
        while waiting:
            number, seekers = waiting.pop()
            node = self.nodes[number]
            if isinstance(node, Leaf):
                shortlists.offer(seekers, node.ruler, node.rows)
                homes[seekers] = number
            elif len(seekers):
                low = points[seekers, node.coordinate] <= node.cut
                waiting += [(node.first_child, seekers[low]), (node.first_child + 1, seekers[~low])]
        return homes

    def _grow(self, points: SingleArray) -> list[Leaf | Fork]:
        nodes: list[Leaf | Fork] = []
        parts = {0: np.arange(len(points), dtype=np.int32)}
        while parts:
            rows = parts.pop(len(nodes))
            box = Box.around(points, rows)
            if len(rows) <= LEAF_SIZE or not (box.low < box.high).any():
                nodes.append(Leaf(box, rows, self.metric.ruler(points[rows])))
                continue
            coordinate = self._widest(points[rows[:: len(rows) // POINTS_TO_CHOOSE_A_CUT + 1]], box)
            column = points[rows, coordinate]
            cut = _middle(column[~np.isnan(column)])
            first_child = len(nodes) + len(parts) + 1
            nodes.append(Fork(box, coordinate, cut, first_child))
            parts[first_child], parts[first_child + 1] = rows[column <= cut], rows[~(column <= cut)]
        return nodes

    def _widest(self, sample: SingleArray, box: Box) -> int:
        """The coordinate in which these points differ most, of those that can be cut."""
        gaps = np.abs(sample[1:] - sample[:-1])
        nominal = gaps[:, self.metric.continuous :]
        np.minimum(nominal, 1, out=nominal)
        return int(np.where(box.low < box.high, np.nansum(np.square(gaps, dtype=np.float64), axis=0), -1).argmax())


def _middle(known: SingleArray) -> float:
    """The cut that parts these values most evenly, with equal values on one side. They are not all equal."""
    median = np.partition(known, len(known) // 2)[len(known) // 2]
    below = known[known < median]
    return float(below.max() if len(below) > (known > median).sum() else median)
