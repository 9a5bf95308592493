"""How good a rule is, from the numbers of cases that it covers. Higher is better."""

import cython
import numpy as np

from c45py.concepts.covering.chi_squared import chi_squared_point
from c45py.core.arrays import FlagArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Longs, log
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, Longs, log


@cython.cclass
class RuleQuality:
    """Relative frequency. `counts` holds a rule's cases by class, the class that is being learned first."""

    def __init__(self, class_count: int, case_count: Int) -> None:
        self.counts: Longs = scratch(class_count, np.int64)
        self.n_log_n: Doubles = scratch(case_count + 1, np.float64)
        n: Int
        for n in range(1, case_count + 1):
            self.n_log_n[n] = n * log(n)

    def expect(self, counts: LongArray) -> None:
        """Take note of the cases that the next rule is to be found among."""

    @cython.cfunc
    @cython.exceptval(check=False)
    def right(self) -> Int:
        return self.counts[0]

    @cython.cfunc
    @cython.exceptval(check=False)
    def score(self, right: Int, total: Int) -> Double:
        return right / (1.0 * total)

    @cython.cfunc
    @cython.exceptval(check=False)
    def ceiling(self, right: Int) -> Double:
        """The most that more conditions could bring: the score with every wrong case gone."""
        return self.score(right, right)

    @cython.cfunc
    @cython.exceptval(check=False)
    def bound(self, right: Int, total: Int) -> Double:
        """The most that a rule can score with no more right cases than these, and no fewer wrong ones."""
        return self.score(right, total)

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self, right: Int, total: Int) -> Flag:
        """Whether the search may end with this rule."""
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def ratio(self, right: Int, total: Int, right_before: Int, total_before: Int) -> Double:
        """The likelihood ratio statistic of a step: the cases kept against the others, in or out of a class."""
        others: Double = _information(self, right_before - right, total_before - total)
        return 2 * (_information(self, right_before, total_before) - _information(self, right, total) - others)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _information(measure: RuleQuality, right: Int, total: Int) -> Double:
    return measure.n_log_n[total] - measure.n_log_n[right] - measure.n_log_n[total - right]


@cython.final
@cython.cclass
class Entropy(RuleQuality):
    """Less entropy over all the classes is better, but only once the rule's class is the commonest."""

    @cython.cfunc
    @cython.exceptval(check=False)
    def score(self, right: Int, total: Int) -> Double:
        information: Double = self.n_log_n[total]
        label: Int
        for label in range(len(self.counts)):
            if self.counts[label] > right:
                return right / (1.0 * total) - 1
            information -= self.n_log_n[self.counts[label]]
        return total / (total + information)

    @cython.cfunc
    @cython.exceptval(check=False)
    def ceiling(self, right: Int) -> Double:
        return 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def bound(self, right: Int, total: Int) -> Double:
        return 1


@cython.cclass
class MEstimate(RuleQuality):
    """Relative frequency, as if the rule also covered m cases drawn from all of them."""

    m: Double
    prior: Double

    def __init__(self, m: float, is_positive: FlagArray) -> None:
        super().__init__(2, len(is_positive))
        self.m, self.prior = m, float(np.mean(is_positive))

    @cython.cfunc
    @cython.exceptval(check=False)
    def score(self, right: Int, total: Int) -> Double:
        return (right + self.m * self.prior) / (total + self.m)


@cython.final
@cython.cclass
class Consistency(MEstimate):
    """Steers by the m-estimate, and ends only with a rule that covers no negative."""

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self, right: Int, total: Int) -> Flag:
        return right == total


@cython.final
@cython.cclass
class SignificantLaplace(RuleQuality):
    """CN2's: the Laplace accuracy of the commonest class, if the classes are unlike those left to cover."""

    level: Double
    least_ratio: Double
    shares: Doubles

    def __init__(self, class_count: int, case_count: int, level: float) -> None:
        super().__init__(class_count, case_count)
        self.level = level

    def expect(self, counts: LongArray) -> None:
        self.shares = view(counts / counts.sum())
        self.least_ratio = chi_squared_point(max(1, int(np.count_nonzero(counts)) - 1), self.level)

    @cython.cfunc
    @cython.exceptval(check=False)
    def right(self) -> Int:
        most: Int = 0
        label: Int
        for label in range(len(self.counts)):
            most = max(most, self.counts[label])
        return most

    @cython.cfunc
    @cython.exceptval(check=False)
    def score(self, right: Int, total: Int) -> Double:
        return (right + 1.0) / (total + len(self.counts))

    @cython.cfunc
    @cython.exceptval(check=False)
    def accepts(self, right: Int, total: Int) -> Flag:
        ratio: Double = 0
        label: Int
        for label in range(len(self.counts)):
            if self.counts[label]:
                ratio += 2 * self.counts[label] * log(self.counts[label] / (total * self.shares[label]))
        return ratio > self.least_ratio
