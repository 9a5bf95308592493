"""A mixture's parameters, and the pass over the cases that EM repeats."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import DoubleArray, IntArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Int,
        Ints,
        Longs,
        SingleTable,
        exp,
        log,
        trunc,
    )
else:
    from c45py.core.machine import Double, Doubles, DoubleTable, Int, Ints, Longs, SingleTable, exp, log, trunc

# A component whose log-density is this far below the best one's has no share in a case.
NEGLIGIBLE = cython.declare(Double, -16)


class Mixture(NamedTuple):
    """Each array has a column for each component. Within one, the attributes are independent."""

    weights: DoubleArray
    means: DoubleArray
    variances: DoubleArray
    """A row for each continuous coordinate."""
    shares: DoubleArray
    """A row for each value of each nominal coordinate, starting at `value_starts`."""


class SufficientStatistics(NamedTuple):
    """Sums over cases, each weighted by its probability. The arrays have a row for each component."""

    log_likelihood: float
    weights: DoubleArray
    unknown: DoubleArray
    deviations: DoubleArray
    squares: DoubleArray
    """Of the known values from the mixture's means."""
    counts: DoubleArray


def value_starts(space: Space) -> LongArray:
    return np.concatenate([[0], space.value_counts.cumsum()])


@cython.final
@cython.cclass
class Expectation:
    """One thread's means of weighing the cases of a space under a mixture."""

    points: SingleTable
    starts: Longs
    value_counts: Longs
    continuous: Int
    priors: Doubles
    means: DoubleTable
    mean_rows: DoubleTable
    steepness: DoubleTable
    peaks: DoubleTable
    log_shares: DoubleTable
    posterior: Doubles
    weights: Doubles
    unknown: DoubleTable
    deviations: DoubleTable
    squares: DoubleTable
    counts: DoubleTable

    def __init__(self, space: Space, mixture: Mixture) -> None:
        self.points, self.continuous = view(space.points), space.metric.continuous
        self.starts, self.value_counts = view(value_starts(space)), view(space.value_counts)
        weights, means, variances, shares = map(np.ascontiguousarray, mixture)
        peaks = -0.5 * np.log(2 * np.pi * variances)
        self.priors = view(np.log(weights) + peaks.sum(axis=0))  # an unknown value gives its peak back
        self.means, self.mean_rows = view(means), view(means.T.copy())
        self.steepness, self.peaks, self.log_shares = view(0.5 / variances), view(peaks), view(np.log(shares))
        self.posterior, self.weights = scratch(len(weights), np.float64), scratch(len(weights), np.float64)
        self.unknown, self.deviations, self.squares = [scratch(means.T.shape, np.float64) for _ in range(3)]
        self.counts = scratch(shares.T.shape, np.float64)

    def statistics(self) -> SufficientStatistics:
        total: Double = 0
        case: Int
        c: Int
        with cython.nogil:
            for case in range(len(self.points)):
                total += self._weigh(case)
                for c in range(len(self.posterior)):
                    if self.posterior[c] > 0:
                        self._count(case, c, self.posterior[c])
        return self._gathered(total)

    def statistics_of(self, labels: IntArray) -> SufficientStatistics:
        """As if each case certainly came from the component that labels it."""
        components: Ints = view(labels)
        case: Int
        for case in range(len(components)):
            self._count(case, components[case], 1)
        return self._gathered(0)

    def fill_probabilities(self, table: DoubleTable) -> None:
        case: Int
        c: Int
        with cython.nogil:
            for case in range(len(self.points)):
                self._weigh(case)
                for c in range(len(self.posterior)):
                    table[case, c] = self.posterior[c]

    def _gathered(self, log_likelihood: float) -> SufficientStatistics:
        sums = [self.weights, self.unknown, self.deviations, self.squares, self.counts]
        return SufficientStatistics(log_likelihood, *map(np.asarray, sums))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _weigh(self, case: Int) -> Double:
        """Set `posterior` to a case's probabilities, and return its log-likelihood."""
        self._log_densities(case)
        best: Double = self.posterior[0]
        total: Double = 0
        c: Int
        for c in range(len(self.posterior)):
            best = max(best, self.posterior[c])
        for c in range(len(self.posterior)):
            behind: Double = self.posterior[c] - best
            self.posterior[c] = exp(behind) if behind > NEGLIGIBLE else 0
            total += self.posterior[c]
        for c in range(len(self.posterior)):
            self.posterior[c] /= total
        return best + log(total)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _log_densities(self, case: Int) -> cython.void:
        k: Int = len(self.posterior)
        c: Int
        j: Int
        for c in range(k):
            self.posterior[c] = self.priors[c]
        for j in range(self.continuous):
            value: Double = self.points[case, j]
            if value == value:
                for c in range(k):
                    deviation: Double = value - self.means[j, c]
                    self.posterior[c] -= self.steepness[j, c] * deviation * deviation
            else:
                for c in range(k):
                    self.posterior[c] -= self.peaks[j, c]
        for j in range(self.continuous, len(self.value_counts)):
            value = self.points[case, j]
            if value < self.value_counts[j]:  # neither unknown nor first met in a test case
                row: Int = self.starts[j] + trunc(value)
                for c in range(k):
                    self.posterior[c] += self.log_shares[row, c]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count(self, case: Int, c: Int, weight: Double) -> cython.void:
        self.weights[c] += weight
        j: Int
        for j in range(self.continuous):
            deviation: Double = self.points[case, j] - self.mean_rows[c, j]
            self.unknown[c, j] += 0 if deviation == deviation else weight
            deviation = deviation if deviation == deviation else 0
            self.deviations[c, j] += weight * deviation
            self.squares[c, j] += weight * deviation * deviation
        for j in range(self.continuous, len(self.value_counts)):
            value: Double = self.points[case, j]
            if value == value:
                self.counts[c, self.starts[j] + trunc(value)] += weight
