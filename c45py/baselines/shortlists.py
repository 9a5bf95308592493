"""The nearest training cases that each of some points has met so far."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray, view
from c45py.core.metric import Metric

if cython.compiled:
    from cython.cimports.c45py.core.distance import Ruler
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32
else:
    from c45py.core.distance import Ruler
    from c45py.core.machine import Bytes, Flag, Int, Ints, IntTable, Single, Singles, SingleTable, f32


class Box(NamedTuple):
    """For each coordinate of some points: its least and greatest known value, and whether any is unknown."""

    low: SingleArray
    high: SingleArray
    has_unknowns: AnyArray

    @staticmethod
    def around(points: SingleArray, rows: IntArray) -> "Box":
        low = np.full(points.shape[1], np.inf, np.float32)
        box = Box(low, -low, np.zeros(len(low), np.uint8))
        _enclose(view(points), view(rows), *map(view, box))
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
    """Each point's list is in order of separation, and then of training row. A *seeker* is a point's position."""

    points: SingleTable
    separations: SingleTable
    rows: IntTable
    unknown_terms: Singles
    last: Int
    continuous: Int
    manhattan: Flag

    def __init__(self, metric: Metric, points: SingleArray, length: int) -> None:
        self.points = view(points)
        self.separations = view(np.full((len(points), length), np.inf, np.float32))
        self.rows = view(np.full((len(points), length), np.iinfo(np.int32).max, np.int32))
        self.unknown_terms = view(metric.unknown_terms)
        self.last = length - 1
        self.continuous, self.manhattan = metric.continuous, metric.manhattan

    def nearest(self) -> IntArray:
        return np.asarray(self.rows)

    def within_reach(self, seekers: IntArray, box: Box) -> IntArray:
        """The seekers whose lists a point in this box could still enter."""
        kept = seekers.copy()
        places: Ints = view(kept)
        low: Singles = view(box.low)
        high: Singles = view(box.high)
        has_unknowns: Bytes = view(box.has_unknowns)
        count: Int = 0
        i: Int
        j: Int
        with cython.nogil:
            for i in range(len(places)):
                seeker: Int = places[i]
                # Summed in a Ruler's order and precision, so that rounding cannot lift it above a true separation.
                least: Single = 0
                for j in range(len(low)):
                    least = f32(least + self._least_term(seeker, j, low[j], high[j], has_unknowns[j] != 0))
                places[count] = seeker
                count += least <= self.separations[seeker, self.last]
        return kept[:count]

    def offer(self, seekers: IntArray, ruler: Ruler, rows: IntArray) -> None:
        """Let these seekers meet the points of a ruler, which are these training rows."""
        places: Ints = view(seekers)
        offered: Ints = view(rows)
        measured: SingleTable = view(np.empty((1, len(rows)), np.float32))
        i: Int
        j: Int
        with cython.nogil:
            for i in range(len(places)):
                seeker: Int = places[i]
                ruler.measure(self.points, seeker, len(offered), measured, 0)
                reach: Single = self.separations[seeker, self.last]
                for j in range(len(offered)):
                    if measured[0, j] <= reach:
                        self._insert(seeker, measured[0, j], offered[j])
                        reach = self.separations[seeker, self.last]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _least_term(self, seeker: Int, j: Int, low: Single, high: Single, has_unknowns: Flag) -> Single:
        value: Single = self.points[seeker, j]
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
    def _insert(self, seeker: Int, separation: Single, row: Int) -> cython.void:
        place: Int = self.last
        while place >= 0 and (
            separation < self.separations[seeker, place]
            or (separation == self.separations[seeker, place] and row < self.rows[seeker, place])
        ):
            if place < self.last:
                self.separations[seeker, place + 1] = self.separations[seeker, place]
                self.rows[seeker, place + 1] = self.rows[seeker, place]
            self.separations[seeker, place], self.rows[seeker, place] = separation, row
            place -= 1
