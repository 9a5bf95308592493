"""Giving every attribute the same spread, so that none decides the clusters by its units or its kind."""

from typing import NamedTuple

import numpy as np

from c45py.clusters.tally import ClusterSums, column_starts
from c45py.core.arrays import DoubleArray, LongArray, SingleArray, view
from c45py.core.cases import Cases
from c45py.core.distance import add_moments
from c45py.core.metric import CASES_PER_THREAD, Metric
from c45py.core.schema import Kind
from c45py.core.workers import parallel_map, slices

MOST_QUANTILES = 1000
# Without a floor, the few cases with a rare value would lie so far out that they took a cluster of their own.
LEAST_IMPURITY = 0.5
GAIN_OF_HALVING = 2 / np.pi  # the share of a normal attribute's squared error that a cut at its mean takes away


class Ranks(NamedTuple):
    """Some of a continuous attribute's values in order, and the percentile rank of each."""

    attribute: int
    quantiles: DoubleArray
    percentiles: DoubleArray


def fit_ranks(cases: Cases, jobs: int = 1) -> tuple[Ranks, ...]:
    """For each continuous attribute that varies. Equal values share the mean of their ranks."""

    def ranks_of(attribute: int) -> Ranks:
        column = cases.values[:, attribute]
        known = np.sort(column[column == column]).astype(np.float64)
        quantiles = np.unique(
            known[np.linspace(0, len(known) - 1, min(len(known), MOST_QUANTILES)).round().astype(int)]
        )
        places = known.searchsorted(quantiles, "left") + known.searchsorted(quantiles, "right")
        return Ranks(attribute, quantiles, 50 * places / max(len(known), 1))

    found = parallel_map(ranks_of, cases.schema.numbers_of(Kind.CONTINUOUS), jobs)
    return tuple(each for each in found if len(each.quantiles) > 1)


def ranked(values: SingleArray, ranks: tuple[Ranks, ...], jobs: int = 1) -> SingleArray:
    """Rows of `Cases.values` with percentile ranks, which run straight between quantiles and level beyond them."""
    if not ranks:
        return values
    result = values.copy()

    def convert(part: slice) -> None:
        for attribute, quantiles, percentiles in ranks:
            result[part, attribute] = np.interp(values[part, attribute], quantiles, percentiles)

    parallel_map(convert, slices(len(values), CASES_PER_THREAD), jobs)
    return result


def with_equal_spreads(
    metric: Metric, values: SingleArray, value_counts: LongArray, around_modes: bool, jobs: int = 1
) -> Metric:
    """A metric scaled by range, rescaled so that each attribute's unit is its spread among these values.

    That is a continuous attribute's standard deviation, and the root of a nominal one's Gini impurity.
    A column of two numbers is scaled as if they were equally common, so that a rare one does not lie far out.
    Dividing the cases by it gains no more than halving a normal attribute, and nor does dividing by a nominal one
    if the clusters form `around_modes`.
    """
    numbers, names = np.split(metric.attributes, [metric.continuous])
    origin, unit, continuous = metric.origin.copy(), metric.unit.copy(), slice(metric.continuous)
    counts, means, variances = _moments(values, numbers, origin[continuous], jobs)
    # Only a column of two values, such as 0 and 1, has the greatest variance that its mean and range allow.
    is_two_valued = variances > (1 - 1e-9) * means * (unit[continuous] - means)
    origin[continuous] += means
    even_split = (unit[continuous] / 2) ** 2 / GAIN_OF_HALVING
    unit[continuous] = np.sqrt(np.where(is_two_valued, even_split, variances * counts / (counts - 1)))
    growth = metric.unit / unit
    growth[metric.continuous :] = (
        _nominal_variances(values.take(names, axis=1), value_counts[names], around_modes) ** -0.5
    )
    growth **= 1 if metric.manhattan else 2
    return metric._replace(
        origin=origin,
        unit=unit,
        mismatch_terms=(metric.mismatch_terms * growth).astype(np.float32),
        unknown_terms=(metric.unknown_terms * growth).astype(np.float32),
    )


def _moments(values: SingleArray, columns: LongArray, lows: DoubleArray, jobs: int) -> tuple[DoubleArray, ...]:
    """The count, mean and variance of some columns, measured from their least values so that squares lose no digits."""
    shift = np.zeros(values.shape[1])
    shift[columns] = lows

    def totals_in(part: slice) -> DoubleArray:
        totals = np.zeros((3, len(shift)))
        add_moments(view(values[part]), view(shift), *map(view, totals))
        return totals

    totals = np.sum(parallel_map(totals_in, slices(len(values), CASES_PER_THREAD), jobs), axis=0)
    counts, sums, squares = totals[:, columns]
    return counts, sums / counts, squares / counts - (sums / counts) ** 2


def _nominal_variances(table: SingleArray, value_counts: LongArray, around_modes: bool) -> DoubleArray:
    """Each column's Gini impurity, raised where it would let the attribute take over."""
    variances = np.full(len(value_counts), LEAST_IMPURITY)
    if table.size:
        (totals,) = ClusterSums(table, value_counts, 1).add_all(view(np.zeros(len(table), np.int32)))
        for j, counts in enumerate(np.split(totals, column_starts(value_counts)[1:-1])):
            shares = np.sort(counts) / counts.sum()
            # A second mode takes the error of the second commonest value away.
            variances[j] = max(variances[j], 1 - shares @ shares, around_modes * shares[-2] / GAIN_OF_HALVING)
    return variances
