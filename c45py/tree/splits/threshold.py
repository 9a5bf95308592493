"""The best threshold of a continuous attribute, from its ranking (Quinlan 1996)."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Single, f32, isnan
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.bounds import GainBounds
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, Contingency
    from cython.cimports.c45py.tree.splits.sweep import Sweep
    from cython.cimports.c45py.tree.training.ranking import rank
    from cython.cimports.c45py.tree.training.ranks import differs, position_of
else:
    from c45py.core.entries import number_of
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, Int, Ints, Single, f32, isnan
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.bounds import GainBounds
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, Contingency
    from c45py.tree.splits.sweep import Sweep
    from c45py.tree.training.ranking import rank
    from c45py.tree.training.ranks import differs, position_of

# Each side needs this share of an average class's weight, but never more than so many cases.
SIDE_SHARE = cython.declare(Double, 0.1)
MOST_NEEDED = cython.declare(Single, 25)


@cython.final
@cython.cclass
class ThresholdSplitter:
    def __init__(
        self, training: Training, columns: Columns, rankings: Ints, length: int, splits: BestSplits, table: Contingency
    ) -> None:
        self.columns, self.splits, self.table = columns, splits, table
        # Refilled columns are turned into a ranking one at a time, here.
        self.sweep = Sweep(
            columns.samples, scratch(len(columns.samples.labels), np.int32) if training.in_place else rankings
        )
        self.ranking_length = length
        self.copies_unknowns = training.copies_needed(1) > 0
        self.cautious = training.growth.cautious
        self.bounds = GainBounds(self.sweep, table.logarithms)
        self.class_count, self.release8 = training.class_count, training.cases.schema.release8
        self.column_of: Ints = view(training.column_of)
        self.tolerances: Doubles = view(training.presorted.tolerances)

    def evaluate(self, attribute: Int, min_cases: Int) -> cython.void:
        column: Int = self.column_of[attribute] % self.columns.count
        start: Int = column * self.ranking_length + self.columns.samples.start
        size: Int = self.columns.samples.stop - self.columns.samples.start
        if self.copies_unknowns:
            self._weigh_unknowns(attribute, start, size)
        start, size = start + self.columns.unknown_count[column], size - self.columns.unknown_count[column]
        if size < 2:
            return
        if self.columns.samples.cases.in_place:
            known: Int = self.columns.start_of(column) + self.columns.unknown_count[column]
            rank(
                self.columns.entries,
                known,
                known + size,
                self.tolerances[self.column_of[attribute]],
                self.sweep.ranking,
            )
            start = 0
        if not self.sweep.begin(attribute, start, size):
            return
        self._begin_table(column)

        least: Single = f32(SIDE_SHARE * self.table.known / self.class_count)
        least = f32(min_cases) if least <= min_cases or not self.cautious else min(least, MOST_NEEDED)
        self.first, self.last = 1, size - 1
        self._narrow(least, f32(self.table.known - least))
        candidates: Int = self.sweep.count_candidates(self.first, self.last)
        if not candidates:
            return
        # Naming one threshold among so many costs information too.
        self.cost = f32(lg(candidates) / self.table.weight) if self.cautious else 0
        self.best, self.best_gain = 0, 0.0
        if self.table.shows_cells:
            self._try_all(min_cases)
        else:
            self._try_shortlist(min_cases)
        if self.best:
            self._fill_table(self.best)
            self.splits.record(attribute, self.best_gain, self.table.split_info(), self._midpoint(self.best))

    def _weigh_unknowns(self, attribute: Int, start: Int, size: Int) -> cython.void:
        """They stand first in a ranking, as if all of one value."""
        case: Int = number_of(self.columns.samples.cases.entries[position_of(self.sweep.ranking[start])])
        weight: Double = 0
        count: Int = 0
        if isnan(self.columns.samples.cases.values[case, attribute]):
            while count < size and not (count and differs(self.sweep.ranking[start + count])):
                weight += self.columns.samples.weights[position_of(self.sweep.ranking[start + count])]
                count += 1
        column: Int = self.column_of[attribute]
        self.columns.unknown_count[column], self.columns.unknown_weight[column] = count, f32(weight)

    def _begin_table(self, column: Int) -> cython.void:
        weight: Single = self.columns.samples.weight
        if self.columns.samples.cases.in_place:
            weight = self.columns.weight[column]
        unknown: Single = self.columns.unknown_weight[column]
        unknown_share: Single = f32(1 - f32(f32(weight - unknown) / weight))
        self.table.set_shape(2, self.sweep.classes)
        self.table.set_weights(weight, unknown, f32(1 - unknown_share))
        self.table.set_row(2, self.sweep.upper, self.sweep.origins, self.table.known)
        self.table.set_base_from_row(2)

    def _narrow(self, least: Single, most: Single) -> cython.void:
        """Keep to the positions with such a weight below them."""
        while self.first <= self.last and self.sweep.low[self.first] < least:
            self.first += 1
        while self.first <= self.last and self.sweep.low[self.last] > most:
            self.last -= 1

    def _try_shortlist(self, min_cases: Int) -> cython.void:
        # The bounds know nothing of candidates that have no gain for want of cases.
        self._narrow(f32(min_cases), self.table.known)
        while self.first <= self.last and f32(self.table.known - self.sweep.low[self.last]) < min_cases:
            self.last -= 1
        if self.first > self.last or self.table.known_share <= 0:
            return
        cost: Double = self.cost
        self.bounds.select(self.first, self.last, self.table.known * (self.table.base - cost / self.table.known_share))
        i: Int
        for i in range(self.bounds.listed):
            self._try(self.bounds.shortlist[i], min_cases)

    def _try_all(self, min_cases: Int) -> cython.void:
        position: Int
        for position in range(self.first, self.last + 1):
            if self.sweep.count_candidates(position, position):
                self._trace_cut(position, self._try(position, min_cases))

    def _try(self, position: Int, min_cases: Int) -> Single:
        """Keep a candidate if it is the first best so far, and return its gain before the cost."""
        self._fill_table(position)
        gain: Single = self.table.gain(min_cases)
        net_gain: Single = f32(gain - self.cost)
        if net_gain > self.best_gain or (net_gain == self.best_gain and position < self.best):
            self.best, self.best_gain = position, net_gain
        return gain

    def _fill_table(self, position: Int) -> cython.void:
        self.sweep.seek(position)
        self.table.set_row(1, self.sweep.lower, self.sweep.cursors, self.sweep.low[position])
        self.table.set_row(2, self.sweep.upper, self.sweep.cursors, f32(self.table.known - self.sweep.low[position]))

    def _midpoint(self, position: Int) -> Single:
        below: Single = self.sweep.value(position - 1)
        midpoint: Single = f32(f32(below + self.sweep.value(position)) / 2.0)
        # It may overflow, or round up to the next value. Release 8 allows that, which ends unless it is the greatest.
        limit: Single = self.sweep.value(self.sweep.size - 1 if self.release8 else position)
        return midpoint if below <= midpoint < limit else below

    def _trace_cut(self, position: Int, gain: Single) -> cython.void:
        from c45py.tree.steps import CutEvaluated

        gain_ratio = self.table.gain_ratio(self.table.split_info(), gain, f32(EPSILON))
        cells = [np.asarray(self.columns.unknown_row, np.float32).tolist(), *self.table.snapshot(2)[1:]]
        self.splits.trace.append(CutEvaluated(self._midpoint(position), cells, gain, gain_ratio))
