"""The nearest training cases that each of some points has met so far."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray, view
from c45py.core.metric import Metric

if cython.compiled:
    from cython.cimports.c45py.core.distance import Distance
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32
else:
    from c45py.core.distance import Distance
    from c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32


class BoundingBox(NamedTuple):
    """For each coordinate of some points: its least and greatest known value, and whether any is unknown."""

    low: SingleArray
    high: SingleArray
    has_unknowns: AnyArray
    first_row: int

    @staticmethod
    def around(points: SingleArray, rows: IntArray) -> "BoundingBox":
        """The rows ascend."""
        low = np.full(points.shape[1], np.inf, np.float32)
        box = BoundingBox(low, -low, np.zeros(len(low), np.uint8), int(rows[0]))
        _enclose(view(points), view(rows), view(box.low), view(box.high), view(box.has_unknowns))
        return box


def _enclose(points: SingleTable, rows: Ints, low: Singles, high: Singles, has_unknowns: Bytes) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(rows)):
            for j in range(len(low)):
                value: Single = points[rows[i], j]
                low[j], high[j] = min(low[j], value), max(high[j], value)  # a NaN in second place never wins
                has_unknowns[j] |= value != value


@cython.final
@cython.cclass
class Shortlists:
    """Each point's list is in order of separation, and then of training row. A query is known by a point's position."""

    points: SingleTable
    separations: SingleTable
    rows: IntTable
    unknown_terms: Singles
    last: Int
    continuous: Int
    manhattan: Flag
    measured = cython.declare(Int, visibility="readonly")  # pairs of points

    def __init__(self, metric: Metric, points: SingleArray, length: int) -> None:
        self.points = view(points)
        self.separations = view(np.full((len(points), length), np.inf, np.float32))
        self.rows = view(np.full((len(points), length), np.iinfo(np.int32).max, np.int32))
        self.unknown_terms = view(metric.unknown_terms)
        self.last, self.measured = length - 1, 0
        self.continuous, self.manhattan = metric.continuous, metric.manhattan

    def nearest(self) -> IntArray:
        return np.asarray(self.rows)

    def within_reach(self, queries: IntArray, box: BoundingBox) -> IntArray:
        """The queries whose lists a point in this box could still enter."""
        kept = queries.copy()
        places: Ints = view(kept)
        low: Singles = view(box.low)
        high: Singles = view(box.high)
        has_unknowns: Bytes = view(box.has_unknowns)
        first_row: Int = box.first_row
        count: Int = 0
        i: Int
        j: Int
        with cython.nogil:
            for i in range(len(places)):
                query: Int = places[i]
                # Summed in a Distance's order and precision, so that rounding cannot lift it above a true separation.
                least: Single = 0
                for j in range(len(low)):
                    least = f32(least + self._least_term(query, j, low[j], high[j], has_unknowns[j] != 0))
                places[count] = query
                reach: Single = self.separations[query, self.last]
                # Unknowns and nominal values make many ties, and only an earlier row wins one.
                count += least < reach or (least == reach and first_row < self.rows[query, self.last])
        return kept[:count]

    def offer(self, queries: IntArray, distance: Distance, rows: IntArray) -> None:
        """Let these queries meet the points of a distance, which are these training rows."""
        self.measured += len(queries) * len(rows)
        places: Ints = view(queries)
        offered: Ints = view(rows)
        measured: SingleTable = view(np.empty((1, len(rows)), np.float32))
        i: Int
        j: Int
        with cython.nogil:
            for i in range(len(places)):
                query: Int = places[i]
                distance.measure(self.points, query, len(offered), measured, 0)
                reach: Single = self.separations[query, self.last]
                for j in range(len(offered)):
                    if measured[0, j] <= reach:
                        self._insert(query, measured[0, j], offered[j])
                        reach = self.separations[query, self.last]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _least_term(self, query: Int, j: Int, low: Single, high: Single, has_unknowns: Flag) -> Single:
        value: Single = self.points[query, j]
        if value != value:
            return self.unknown_terms[j]
        term: Single = max(f32(low - value), f32(value - high), f32(0))
        if j >= self.continuous:
            term = min(term, f32(1))
        elif not self.manhattan:
            term = f32(term * term)
        return min(term, self.unknown_terms[j]) if has_unknowns else term

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _insert(self, query: Int, separation: Single, row: Int) -> cython.void:
        place: Int = self.last
        while place >= 0 and (
            separation < self.separations[query, place]
            or (separation == self.separations[query, place] and row < self.rows[query, place])
        ):
            if place < self.last:
                self.separations[query, place + 1] = self.separations[query, place]
                self.rows[query, place + 1] = self.rows[query, place]
            self.separations[query, place], self.rows[query, place] = separation, row
            place -= 1
