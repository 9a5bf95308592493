"""The nearest training cases that each of some points has met so far."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray, scratch, view
from c45py.core.metric import Metric

if cython.compiled:
    from cython.cimports.c45py.core.distance import Distance
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32
else:
    from c45py.core.distance import Distance
    from c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32

INFINITY = cython.declare(Single, np.inf)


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
    columns: SingleTable
    separations: SingleTable
    rows: IntTable
    unknown_terms: Singles
    last: Int
    continuous: Int
    manhattan: Flag
    measured = cython.declare(Int, visibility="readonly")  # pairs of points

    def __init__(self, metric: Metric, points: SingleArray, length: int) -> None:
        self.points, self.columns = view(points), view(points.T.copy())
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
        least: Singles = scratch(len(queries), np.float32)
        cells: Singles = scratch(len(queries), np.float32)
        count: Int = 0
        i: Int
        j: Int
        with cython.nogil:
            # Summed in a Distance's order and precision, so that rounding cannot lift it above a true separation.
            for j in range(len(low)):
                for i in range(len(places)):
                    cells[i] = self.columns[j, places[i]]
                self._add_least_terms(least, cells, j, low[j], high[j], has_unknowns[j] != 0)
            for i in range(len(places)):
                query: Int = places[i]
                places[count] = query
                reach: Single = self.separations[query, self.last]
                # Unknowns and nominal values make many ties, and only an earlier row wins one.
                count += least[i] < reach or (least[i] == reach and first_row < self.rows[query, self.last])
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
                near: Flag = False
                for j in range(len(offered)):  # this vectorises, and mostly finds none
                    near |= measured[0, j] <= reach
                for j in range(len(offered) if near else 0):
                    if measured[0, j] <= reach:
                        self._insert(query, measured[0, j], offered[j])
                        reach = self.separations[query, self.last]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_least_terms(
        self, least: Singles, cells: Singles, j: Int, low: Single, high: Single, has_unknowns: Flag
    ) -> cython.void:
        """Of one coordinate, for all the queries at once, so that the loop vectorises."""
        unknown: Single = self.unknown_terms[j]
        most: Single = 1 if j >= self.continuous else INFINITY
        most = min(most, unknown) if has_unknowns else most
        squared: Flag = j < self.continuous and not self.manhattan
        i: Int
        for i in range(len(cells)):
            value: Single = cells[i]
            gap: Single = max(f32(low - value), f32(value - high), f32(0))
            term: Single = min(f32(gap * gap) if squared else gap, most)
            least[i] = f32(least[i] + (term if value == value else unknown))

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
