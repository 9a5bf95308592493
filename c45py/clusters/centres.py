"""A cluster's centre: the mean, median or mode of each attribute's known values."""

import numpy as np

from c45py.clusters.space import Space
from c45py.clusters.tally import ClusterSums, column_starts
from c45py.core.arrays import DoubleArray, IntArray, LongArray, SingleArray, view
from c45py.core.workers import parallel_map, slices

# Work is shared out in parts of a fixed size, so that sums do not depend on the number of threads.
CASES_PER_PART = 1 << 17


def parts(count: int) -> list[slice]:
    return slices(count, CASES_PER_PART)


def totals_of(table: SingleArray, value_counts: LongArray, labels: IntArray, k: int, jobs: int = 1) -> DoubleArray:
    """Those of `ClusterSums`."""
    tallies = parallel_map(
        lambda part: ClusterSums(table[part], value_counts, k).add_all(view(labels[part])), parts(len(table)), jobs
    )
    totals: DoubleArray = np.sum(tallies, axis=0)
    return totals


def mode_shares(totals: DoubleArray, value_counts: LongArray) -> DoubleArray:
    """The share that each cluster's mode has of its known values; NaN where there is no mode."""
    starts, shares = column_starts(value_counts), np.full((len(totals), len(value_counts)), np.nan)
    for j in np.flatnonzero(value_counts):
        counts = totals[:, starts[j] : starts[j + 1]]
        np.divide(counts.max(axis=1), counts.sum(axis=1), out=shares[:, j], where=counts.any(axis=1))
    return shares


def centres_of(
    table: SingleArray,
    value_counts: LongArray,
    labels: IntArray,
    k: int,
    medians: bool,
    jobs: int = 1,
    totals: DoubleArray | None = None,
) -> DoubleArray:
    """A row for each cluster, with NaN where it has no known value. `totals` saves tallying the cases again."""
    if totals is None:
        totals = totals_of(table, value_counts, labels, k, jobs)
    starts = column_starts(value_counts)
    continuous = np.flatnonzero(value_counts == 0)
    centres = np.empty((k, len(value_counts)))
    sums, known = totals[:, starts[continuous]], totals[:, starts[continuous] + 1]
    centres[:, continuous] = sums / np.where(known, known, np.nan)
    for j in np.flatnonzero(value_counts):
        counts = totals[:, starts[j] : starts[j + 1]]
        centres[:, j] = np.where(counts.any(axis=1), counts.argmax(axis=1), np.nan)
    if medians and len(continuous):
        threads = min(jobs, len(parts(len(table))))
        centres[:, continuous] = parallel_map(
            lambda cluster: _medians(table.compress(labels == cluster, axis=0).T[continuous]), range(k), threads
        )
    return centres


def _medians(columns: SingleArray) -> DoubleArray:
    if not columns.size:
        return np.full(len(columns), np.nan)
    columns = np.ascontiguousarray(columns)
    columns.sort()  # unknowns go last
    known, each = (columns == columns).sum(axis=1), np.arange(len(columns))
    middles: DoubleArray = (columns[each, (known - 1) // 2].astype(np.float64) + columns[each, known // 2]) / 2
    return middles


def case_errors(space: Space, centres: SingleArray, labels: IntArray, jobs: int = 1) -> DoubleArray:
    """Each case's separation from its own centre, over its known values."""
    pieces = parallel_map(
        lambda part: space.metric.paired(space.points[part], centres, labels[part]), parts(space.size), jobs
    )
    return np.concatenate(pieces)
