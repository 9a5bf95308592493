"""The best threshold of a continuous attribute, from its ranking (Quinlan 1996)."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Single, f32
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from cython.cimports.c45py.tree.splits.ratings import Ratings
    from cython.cimports.c45py.tree.splits.screen import Screen
    from cython.cimports.c45py.tree.splits.sweep import Sweep
    from cython.cimports.c45py.tree.training.ranking import rank
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, Int, Ints, Single, f32
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from c45py.tree.splits.ratings import Ratings
    from c45py.tree.splits.screen import Screen
    from c45py.tree.splits.sweep import Sweep
    from c45py.tree.training.ranking import rank

# Each side needs this share of an average class's weight, but never more than so many cases.
SIDE_SHARE = cython.declare(Double, 0.1)
MOST_NEEDED = cython.declare(Single, 25)


@cython.final
@cython.cclass
class ThresholdRater:
    def __init__(
        self, training: Training, columns: Columns, rankings: Ints, ratings: Ratings, table: Contingency
    ) -> None:
        self.columns, self.ratings, self.table = columns, ratings, table
        # Refilled columns are turned into a ranking one at a time, here.
        self.sweep = Sweep(
            columns.roster, scratch(len(columns.roster.labels), np.int32) if training.order_matters else rankings
        )
        self.ranking_length = len(training.cases)
        self.screen = Screen(self.sweep, table.logarithms)
        self.class_count, self.release8 = training.class_count, training.cases.schema.release8
        self.column_of: Ints = view(training.column_of)
        self.tolerances: Doubles = view(training.presorted.tolerances)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, attribute: Int, min_cases: Int) -> cython.void:
        column: Int = self.column_of[attribute] % self.columns.count
        start: Int = column * self.ranking_length + self.columns.roster.start
        size: Int = self.columns.roster.stop - self.columns.roster.start - self.columns.unknown_count[column]
        self.ratings.gain[attribute] = NONE
        if size < 2:
            return
        if self.columns.roster.sequence.order_matters:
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
        least = f32(min_cases) if least <= min_cases else min(least, MOST_NEEDED)
        self.first, self.last = 1, size - 1
        self._narrow(least, f32(self.table.known - least))
        candidates: Int = self.sweep.count_candidates(self.first, self.last)
        if not candidates:
            return
        # Naming one threshold among so many costs information too.
        self.cost = f32(lg(candidates) / self.table.weight)
        self.best, self.best_gain = 0, 0.0
        if self.table.shows_cells:
            self._try_all(min_cases)
        else:
            self._try_shortlist(min_cases)
        if self.best:
            self._fill_table(self.best)
            self.ratings.gain[attribute], self.ratings.split[attribute] = self.best_gain, self.table.split()
            self.ratings.midpoint[attribute] = self._midpoint(self.best)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _begin_table(self, column: Int) -> cython.void:
        self.table.branches, self.table.classes = 2, self.sweep.classes
        self.table.weight = self.columns.roster.weight
        if self.columns.roster.sequence.order_matters:
            self.table.weight = self.columns.weight[column]
        self.table.totals[0] = self.columns.unknown_weight[column]
        self.table.known = f32(self.table.weight - self.table.totals[0])
        unknown_share: Single = f32(1 - f32(self.table.known / self.table.weight))
        self.table.known_share = f32(1 - unknown_share)
        label: Int
        for label in range(self.sweep.classes):
            self.table.cells[0, label] = f32(self.columns.unknown_row[label]) if self.table.shows_cells else 0
            self.table.cells[2, label] = self.sweep.upper[self.sweep.origins[label]]
        self.table.base = f32(self.table.information(2) / self.table.known)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _narrow(self, least: Single, most: Single) -> cython.void:
        """Keep to the positions with such a weight below them."""
        while self.first <= self.last and self.sweep.low[self.first] < least:
            self.first += 1
        while self.first <= self.last and self.sweep.low[self.last] > most:
            self.last -= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_shortlist(self, min_cases: Int) -> cython.void:
        # The screen knows nothing of candidates that have no gain for want of cases.
        self._narrow(f32(min_cases), self.table.known)
        while self.first <= self.last and f32(self.table.known - self.sweep.low[self.last]) < min_cases:
            self.last -= 1
        if self.first > self.last or self.table.known_share <= 0:
            return
        cost: Double = self.cost
        self.screen.select(self.first, self.last, self.table.known * (self.table.base - cost / self.table.known_share))
        i: Int
        for i in range(self.screen.listed):
            self._try(self.screen.shortlist[i], min_cases)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_all(self, min_cases: Int) -> cython.void:
        position: Int
        for position in range(self.first, self.last + 1):
            if self.sweep.count_candidates(position, position):
                self._trace_cut(position, self._try(position, min_cases))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try(self, position: Int, min_cases: Int) -> Single:
        """Keep a candidate if it is the first best so far, and return its gain before the cost."""
        self._fill_table(position)
        gain: Single = self.table.gain(min_cases)
        net_gain: Single = f32(gain - self.cost)
        if net_gain > self.best_gain or (net_gain == self.best_gain and position < self.best):
            self.best, self.best_gain = position, net_gain
        return gain

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fill_table(self, position: Int) -> cython.void:
        self.sweep.seek(position)
        label: Int
        for label in range(self.sweep.classes):
            self.table.cells[1, label] = self.sweep.lower[self.sweep.cursors[label]]
            self.table.cells[2, label] = self.sweep.upper[self.sweep.cursors[label]]
        self.table.totals[1] = self.sweep.low[position]
        self.table.totals[2] = f32(self.table.known - self.sweep.low[position])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _midpoint(self, position: Int) -> Single:
        below: Single = self.sweep.value(position - 1)
        midpoint: Single = f32(f32(below + self.sweep.value(position)) / 2.0)
        # It may overflow, or round up to the next value. Release 8 allows that, which ends unless it is the greatest.
        limit: Single = self.sweep.value(self.sweep.size - 1 if self.release8 else position)
        return midpoint if below <= midpoint < limit else below

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_cut(self, position: Int, gain: Single) -> cython.void:
        from c45py.tree.steps import CutRated

        worth = self.table.worth(self.table.split(), gain, f32(EPSILON))
        self.ratings.trace.append(CutRated(self._midpoint(position), self.table.snapshot(2), gain, worth))
