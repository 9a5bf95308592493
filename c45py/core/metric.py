"""The one distance between cases, over continuous and nominal attributes with unknowns.

    metric = fit_metric(training)
    distance = metric.distance_to(metric.points(training.values))
    distance.table(metric.points(test.values))  # a row for each test case, a column for each training case

A `Distance` gives *separations*: the sum of the attributes' terms, which is the Manhattan distance or the
square of the Euclidean one. They rank as distances do, and `Metric.distances` converts them.
"""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, LongArray, SingleArray, view
from c45py.core.cases import Cases
from c45py.core.distance import Distance, pair_points, scale_points, widen_extremes
from c45py.core.errors import InputError
from c45py.core.schema import Kind
from c45py.core.workers import parallel_map, slices

# Coordinates stay within this, and unscaled ranges above its inverse, so that float32 holds their squares.
FARTHEST = 1e16
CASES_FOR_TYPICAL_TERMS = 20_000
CASES_PER_THREAD = 1 << 16


class Metric(NamedTuple):
    """How cases become *points*, and how far apart those are. Each array has an entry for each coordinate."""

    attributes: LongArray
    """The attributes that vary, continuous ones first. The others have no say."""
    continuous: int
    origin: DoubleArray
    unit: DoubleArray
    mismatch_terms: SingleArray
    """What two different nominal values add; 0 for a continuous coordinate."""
    unknown_terms: SingleArray
    """What a pair adds when either value is unknown: the mean term between two known values.

    An unknown thus draws a case towards no other, and does not make it look near to all.
    """
    manhattan: bool

    def points(self, values: SingleArray, jobs: int = 1) -> SingleArray:
        """These rows of `Cases.values`, scaled. A nominal value keeps its number, and an unknown is NaN."""
        points = np.empty((len(values), len(self.attributes)), np.float32)
        layout = view(self.attributes), view(self.origin), view(1 / self.unit)
        parts = slices(len(values), CASES_PER_THREAD)
        parallel_map(lambda part: scale_points(view(values[part]), view(points[part]), *layout, FARTHEST), parts, jobs)
        return points

    def paired(self, points: SingleArray, others: SingleArray, partners: IntArray) -> DoubleArray:
        """Each point's separation from the one of `others` that is its partner, leaving unknowns out."""
        separations = np.zeros(len(points))
        pair_points(
            view(points),
            view(others),
            view(partners),
            view(separations),
            self.continuous,
            view(self.mismatch_terms),
            self.manhattan,
        )
        return separations

    def distance_to(self, points: SingleArray) -> Distance:
        return Distance(points, self.continuous, self.mismatch_terms, self.unknown_terms, self.manhattan)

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
    mismatch_terms = np.array([0] * len(numbers) + [1] * len(names), np.float32)
    metric = Metric(attributes, len(numbers), origin, unit, mismatch_terms, np.zeros_like(mismatch_terms), manhattan)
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
    parts = [values[part] for part in slices(len(values), CASES_PER_THREAD)]
    lows = np.full((len(parts), values.shape[1]), np.inf, np.float32)
    highs = -lows
    parallel_map(lambda n: widen_extremes(view(parts[n]), view(lows[n]), view(highs[n])), range(len(parts)), jobs)
    return lows.min(0, initial=np.inf).astype(np.float64), highs.max(0, initial=-np.inf).astype(np.float64)
