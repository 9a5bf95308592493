"""The loops that scale points and measure between them, for a `Metric`."""

import cython
import numpy as np

from c45py.core.arrays import SingleArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Longs,
        Single,
        Singles,
        SingleTable,
        f32,
        fabs,
    )
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Longs, Single, Singles, SingleTable, f32, fabs

TILE = cython.declare(Int, 1024)  # so many running sums stay in the nearest cache


def widen_extremes(values: SingleTable, low: Singles, high: Singles) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(values)):
            for j in range(len(low)):
                value: Single = values[i, j]
                low[j], high[j] = min(low[j], value), max(high[j], value)  # a NaN in second place never wins


def add_moments(values: SingleTable, shift: Doubles, counts: Doubles, sums: Doubles, squares: Doubles) -> None:
    """Of each column's known values, less its shift."""
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(values)):
            for j in range(len(shift)):
                deviation: Double = values[i, j] - shift[j]
                counts[j] += 1.0 if deviation == deviation else 0.0
                deviation = deviation if deviation == deviation else 0.0
                sums[j] += deviation
                squares[j] += deviation * deviation


def scale_points(
    values: SingleTable, points: SingleTable, attributes: Longs, origin: Doubles, factor: Doubles, bound: Double
) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(values)):
            for j in range(len(attributes)):
                scaled: Double = (values[i, attributes[j]] - origin[j]) * factor[j]
                points[i, j] = f32(bound if fabs(scaled) > bound else scaled)


def pair_points(
    points: SingleTable,
    others: SingleTable,
    partners: Ints,
    out: Doubles,
    continuous: Int,
    mismatch_terms: Singles,
    manhattan: Flag,
) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(points)):
            total: Double = 0
            for j in range(continuous):
                term: Single = _term(f32(points[i, j] - others[partners[i], j]), manhattan)
                total += term if term == term else 0
            for j in range(continuous, len(mismatch_terms)):
                total += mismatch_terms[j] if fabs(points[i, j] - others[partners[i], j]) > 0 else 0
            out[i] = total


@cython.final
@cython.cclass
class Distance:
    """Measures from any point to the points that it holds, which lie in columns so that the loops vectorise.

    Threads may share one as long as none of them calls `put`.
    """

    def __init__(
        self,
        points: SingleArray,
        continuous: int,
        mismatch_terms: SingleArray,
        unknown_terms: SingleArray,
        manhattan: bool,
    ) -> None:
        self.columns: SingleTable = view(points.T.copy())
        self.mismatch_terms: Singles = view(mismatch_terms)
        self.unknown_terms: Singles = view(unknown_terms)
        self.size = len(points)
        self.continuous = continuous
        self.manhattan: Flag = manhattan
        self.holds_unknowns: Flag = bool(np.isnan(points[:, :continuous]).any())

    def table(self, points: SingleArray) -> SingleArray:
        """The separation of each of these points (rows) from each that is held (columns)."""
        table = np.empty((len(points), self.size), np.float32)
        sources: SingleTable = view(points)
        separations: SingleTable = view(table)
        i: Int
        with cython.nogil:
            for i in range(len(sources)):
                self.measure(sources, i, self.size, separations, i)
        return table

    def put(self, place: Int, points: SingleTable, row: Int) -> cython.void:
        """Hold `points[row]` in place of another point."""
        j: Int
        for j in range(len(self.columns)):
            self.columns[j, place] = points[row, j]
        unknown: Flag = False
        for j in range(self.continuous):
            unknown |= points[row, j] != points[row, j]
        self.holds_unknowns |= unknown

    def measure(self, points: SingleTable, row: Int, count: Int, out: SingleTable, line: Int) -> cython.void:
        """Fill `out[line]` with the separations of `points[row]` from the first `count` points held."""
        plain: Int = 0  # so many leading coordinates need no care
        if not (self.manhattan or self.holds_unknowns):
            while plain < self.continuous and points[row, plain] == points[row, plain]:
                plain += 1
        start: Int = 0
        i: Int
        while start < count:
            stop: Int = min(start + TILE, count)
            for i in range(start, stop):
                out[line, i] = 0
            j: Int = 0
            while j + 4 <= plain:
                # Four at a time, the arithmetic and not the loads and stores sets the pace.
                a: Single = points[row, j]
                b: Single = points[row, j + 1]
                c: Single = points[row, j + 2]
                d: Single = points[row, j + 3]
                for i in range(start, stop):
                    total: Single = _add_square(out[line, i], f32(self.columns[j, i] - a))
                    total = _add_square(total, f32(self.columns[j + 1, i] - b))
                    total = _add_square(total, f32(self.columns[j + 2, i] - c))
                    out[line, i] = _add_square(total, f32(self.columns[j + 3, i] - d))
                j += 4
            while j < len(self.columns):
                a, unknown = points[row, j], self.unknown_terms[j]
                mismatch: Single = self.mismatch_terms[j]
                manhattan: Flag = self.manhattan
                if mismatch:
                    mismatch = mismatch if a == a else unknown
                    for i in range(start, stop):
                        b = self.columns[j, i]
                        term: Single = mismatch if b == b else unknown
                        out[line, i] = f32(out[line, i] + (term if b != a else f32(0)))
                else:
                    for i in range(start, stop):
                        term = _term(f32(self.columns[j, i] - a), manhattan)
                        out[line, i] = f32(out[line, i] + (term if term == term else unknown))
                j += 1
            start = stop


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_square(total: Single, difference: Single) -> Single:
    return f32(total + f32(difference * difference))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _term(difference: Single, manhattan: Flag) -> Single:
    """A continuous attribute's part in a separation; NaN if the difference is."""
    size: Single = f32(fabs(difference))
    return size if manhattan else f32(size * size)
