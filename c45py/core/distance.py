"""The one distance between cases, over continuous and nominal attributes with unknowns.

    metric = fit_metric(training)
    ruler = Ruler(metric, metric.points(training.values))
    ruler.table(metric.points(test.values))  # a row for each test case, a column for each training case

A `Ruler` gives *separations*: the sum of the attributes' terms, which is the Manhattan distance or the
square of the Euclidean one. They rank as distances do, and `Metric.distances` converts them.
"""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, LongArray, SingleArray, view
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.schema import Kind
from c45py.core.workers import parallel_map, spans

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

# Coordinates stay within this, and unscaled ranges above its inverse, so that float32 holds their squares.
FARTHEST = cython.declare(Double, 1e16)
CASES_FOR_TYPICAL_TERMS = 20_000
CASES_PER_THREAD = 1 << 16
TILE = cython.declare(Int, 1024)  # so many running sums stay in the nearest cache


class Metric(NamedTuple):
    """How cases become *points*, and how far apart those are. Each array has an entry for each coordinate."""

    attributes: LongArray
    """The attributes that vary, continuous ones first. The others have no say."""
    continuous: int
    origin: DoubleArray
    unit: DoubleArray
    unknown_terms: SingleArray
    """What a pair adds when either value is unknown: the mean term between two known values.

    An unknown thus draws a case towards no other, and does not make it look near to all.
    """
    manhattan: bool

    def points(self, values: SingleArray, jobs: int = 1) -> SingleArray:
        """These rows of `Cases.values`, scaled. A nominal value keeps its number, and an unknown is NaN."""
        points = np.empty((len(values), len(self.attributes)), np.float32)
        layout = view(self.attributes), view(self.origin), view(1 / self.unit)
        parts = [slice(*span) for span in spans(len(values), CASES_PER_THREAD)]
        parallel_map(lambda part: _scale(view(values[part]), view(points[part]), *layout), parts, jobs)
        return points

    def paired(self, points: SingleArray, others: SingleArray, partners: IntArray) -> DoubleArray:
        """Each point's separation from the one of `others` that is its partner, leaving unknowns out."""
        separations = np.zeros(len(points))
        _pair(
            view(points),
            view(others),
            view(partners),
            view(separations),
            self.continuous,
            self.manhattan,
            len(self.attributes),
        )
        return separations

    def distances(self, separations: AnyArray) -> AnyArray:
        return separations if self.manhattan else np.sqrt(separations)


def fit_metric(cases: Cases, *, manhattan: bool = False, scale: bool = True, jobs: int = 1) -> Metric:
    """The metric under which these cases' continuous values run from 0 to 1, unless `scale` is off."""
    low, high = _extremes(cases.values, jobs)
    numbers, names = (
        [n for n in cases.schema.numbers_of(kind) if low[n] < high[n]] for kind in (Kind.CONTINUOUS, Kind.NOMINAL)
    )
    attributes = np.array(numbers + names, np.int64)
    origin, unit = np.zeros(len(attributes)), np.ones(len(attributes))
    if scale:
        origin[: len(numbers)], unit[: len(numbers)] = low[numbers], (high - low)[numbers]
    for n in [] if scale else numbers:
        if max(-low[n], high[n], 1 / (high[n] - low[n])) > FARTHEST:
            name = cases.schema.attributes[n].name
            raise InputError(f"{name} runs from {low[n]:g} to {high[n]:g}, which is too extreme to leave unscaled")
    metric = Metric(attributes, len(numbers), origin, unit, np.zeros(len(attributes), np.float32), manhattan)
    step = len(cases) // CASES_FOR_TYPICAL_TERMS + 1
    for j, column in enumerate(metric.points(cases.values[::step].copy()).T):
        known = column[~np.isnan(column)].astype(np.float64)
        metric.unknown_terms[j] = _mean_term(known, j >= len(numbers), manhattan) if len(known) else 0
    return metric


def _mean_term(known: DoubleArray, nominal: bool, manhattan: bool) -> float:
    """The mean over all ordered pairs of these values, without forming the pairs."""
    count = len(known)
    if nominal:
        return float(1 - np.square(np.bincount(known.astype(np.int64)) / count).sum())
    if manhattan:
        return float(2 * (np.sort(known) * np.arange(1 - count, count, 2)).sum() / count**2)
    return float(2 * known.var())


def _extremes(values: SingleArray, jobs: int) -> tuple[DoubleArray, DoubleArray]:
    """Each column's least and greatest known value; ∞ and −∞ if it has none."""
    parts = [values[start:stop] for start, stop in spans(len(values), CASES_PER_THREAD)]
    lows = np.full((len(parts), values.shape[1]), np.inf, np.float32)
    highs = -lows
    parallel_map(lambda n: _widen(view(parts[n]), view(lows[n]), view(highs[n])), range(len(parts)), jobs)
    return lows.min(0, initial=np.inf).astype(np.float64), highs.max(0, initial=-np.inf).astype(np.float64)


def _widen(values: SingleTable, low: Singles, high: Singles) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(values)):
            for j in range(len(low)):
                value: Single = values[i, j]
                low[j], high[j] = min(low[j], value), max(high[j], value)  # a NaN in second place never wins


def _scale(values: SingleTable, points: SingleTable, attributes: Longs, origin: Doubles, factor: Doubles) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(values)):
            for j in range(len(attributes)):
                scaled: Double = (values[i, attributes[j]] - origin[j]) * factor[j]
                points[i, j] = f32(FARTHEST if fabs(scaled) > FARTHEST else scaled)


def _pair(
    points: SingleTable, others: SingleTable, partners: Ints, out: Doubles, continuous: Int, manhattan: Flag, width: Int
) -> None:
    i: Int
    j: Int
    with cython.nogil:
        for i in range(len(points)):
            for j in range(width):
                term: Single = _term(f32(points[i, j] - others[partners[i], j]), j >= continuous, manhattan)
                out[i] += term if term == term else 0


@cython.final
@cython.cclass
class Ruler:
    """Measures from any point to the points that it holds, which lie in columns so that the loops vectorise.

    Threads may share a ruler as long as none of them calls `put`.
    """

    def __init__(self, metric: Metric, points: SingleArray) -> None:
        self.columns: SingleTable = view(points.T.copy())
        self.unknown_terms: Singles = view(metric.unknown_terms)
        self.size = len(points)
        self.continuous = metric.continuous
        self.manhattan: Flag = metric.manhattan
        self.holds_unknowns: Flag = bool(np.isnan(points[:, : metric.continuous]).any())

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

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, place: Int, points: SingleTable, row: Int) -> cython.void:
        """Hold `points[row]` in place of another point."""
        j: Int
        for j in range(len(self.columns)):
            self.columns[j, place] = points[row, j]
        unknown: Flag = False
        for j in range(self.continuous):
            unknown |= points[row, j] != points[row, j]
        self.holds_unknowns |= unknown

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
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
                nominal: Flag = j >= self.continuous
                manhattan: Flag = self.manhattan
                for i in range(start, stop):
                    term: Single = _term(f32(self.columns[j, i] - a), nominal, manhattan)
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
def _term(difference: Single, nominal: Flag, manhattan: Flag) -> Single:
    """One attribute's part in a separation; NaN if the difference is."""
    size: Single = f32(fabs(difference))
    if nominal:
        return min(size, f32(1))
    return size if manhattan else f32(size * size)
