"""Rating every attribute at a node, on several threads if it is large, and choosing among them."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, scratch, view
from c45py.tree.training.prepared import Role, Training

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, f32
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE
    from cython.cimports.c45py.tree.splits.crew import DIVIDE, FETCH, RATE_NOMINALS, RATE_THRESHOLDS, SORT, Crew
    from cython.cimports.c45py.tree.splits.hand import Hand
    from cython.cimports.c45py.tree.splits.ratings import Ratings
    from cython.cimports.c45py.tree.splits.roster import Roster
    from cython.cimports.c45py.tree.training.walk import Walk
else:
    from c45py.core.machine import Flag, Int, Ints, Single, f32
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, NONE
    from c45py.tree.splits.crew import DIVIDE, FETCH, RATE_NOMINALS, RATE_THRESHOLDS, SORT, Crew
    from c45py.tree.splits.hand import Hand
    from c45py.tree.splits.ratings import Ratings
    from c45py.tree.splits.roster import Roster
    from c45py.tree.training.walk import Walk

IGNORED = cython.declare(Int, Role.IGNORED)
CONTINUOUS = cython.declare(Int, Role.CONTINUOUS)
VALUELESS = cython.declare(Int, Role.VALUELESS)
# With no gain to average, no attribute can reach the average.
UNREACHABLE_GAIN = cython.declare(Single, 1e6)

# Handing over less would cost more than it saves: the smallest node whose work is shared, the smallest whose
# rows several threads fetch, and the smallest part of a sort.
LEAST_SHARED = cython.declare(Int, 96)
LEAST_FETCH_SHARED = cython.declare(Int, 8192)
LEAST_PART = cython.declare(Int, 128)
MOST_PARTS = cython.declare(Int, 256)


@cython.final
@cython.cclass
class Survey:
    def __init__(
        self, training: Training, walk: Walk, first_slot: int, tested: IntArray, min_cases: int, threads: int
    ) -> None:
        """`tested` marks the nominal attributes that are used up. Each of `other_hands` wants a thread to serve on."""
        self.roles: Ints = view(training.roles)
        self.column_of: Ints = view(training.column_of)
        self.averaged: Ints = view(training.averaged)
        self.tested: Ints = view(tested)
        self.nominals: Ints = scratch(len(tested), np.int32)
        self.min_cases, self.min_cases_may_fall = min_cases, training.min_cases_may_fall

        self.roster = Roster(walk.sequence, training.settings.verbosity >= 3)
        self.columns = Columns(self.roster, view(training.presorted.attributes))
        self.ratings = Ratings(training)
        self.threads = threads
        self.crew = Crew(len(tested) + MOST_PARTS)
        rankings = training.presorted.rankings_from(first_slot, len(self.roster.labels))
        self.hand, *self.other_hands = (
            Hand(training, self.crew, walk, self.columns, rankings, self.ratings, self.nominals) for _ in range(threads)
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best_attribute(self) -> Int:
        """The first attribute whose test is worth most, among those of at least average gain; or -1."""
        self._rate_attributes()
        average: Single = self._average_gain()
        best: Int = -1
        self.worth = NONE
        attribute: Int
        for attribute in range(len(self.roles)):
            gain: Single = self.ratings.gain[attribute]
            if gain > -EPSILON:
                worth: Single = self.hand.table.worth(self.ratings.split[attribute], gain, average)
                if worth > self.worth:
                    best, self.worth = attribute, worth
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def divide_rankings(self, level: Int) -> cython.void:
        column: Int
        for column in range(self.columns.count):
            self._assign(DIVIDE, column, level, 0, 0)
        self.hand.help_out(False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_attributes(self) -> cython.void:
        self.sharing = self.threads > 1 and self.roster.stop - self.roster.start >= LEAST_SHARED
        if self.roster.sequence.order_matters:
            self.columns.fit_to_node()
        # Nominal attributes wait in a run, until the order changes and that could show.
        in_turn: Flag = not self.roster.whole or self.min_cases_may_fall or self.ratings.verbosity >= 2
        run_start: Int = 0
        run_stop: Int = 0
        column: Int = -1
        attribute: Int
        for attribute in range(len(self.roles)):
            self.ratings.gain[attribute] = NONE
            role: Int = self.roles[attribute]
            if role in (CONTINUOUS, VALUELESS) and in_turn:
                self._rate_nominals(run_start, run_stop, column)
                run_start = run_stop
            if role == CONTINUOUS:
                self._rate_thresholds(attribute, column)
                column = self.column_of[attribute] % self.columns.count if self.roster.sequence.order_matters else -1
            elif role == VALUELESS and self.ratings.verbosity >= 2:
                self._trace_thresholds(attribute)
                self._trace_rating(attribute, True)
            elif role not in (IGNORED, VALUELESS) and not self.tested[attribute]:
                self.nominals[run_stop] = attribute
                run_stop += 1
        self._rate_nominals(run_start, run_stop, column if in_turn else -1)
        self.hand.help_out(False)
        if column >= 0:
            self.columns.pass_order_on(column)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_nominals(self, first: Int, last: Int, column: Int) -> cython.void:
        if first == last:
            return
        if self.min_cases_may_fall and self.min_cases > 1:
            self.min_cases = self.hand.nominals.rate(first, last, column, self.min_cases)
            return
        pieces: Int = min(self.threads, last - first) if self.sharing else 1
        i: Int
        for i in range(pieces):
            start: Int = first + (last - first) * i // pieces
            self._assign(RATE_NOMINALS, start, first + (last - first) * (i + 1) // pieces, column, self.min_cases)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate_thresholds(self, attribute: Int, previous: Int) -> cython.void:
        column: Int = self.column_of[attribute] % self.columns.count
        enough_known: Flag = True
        if self.ratings.verbosity >= 2:
            self._trace_thresholds(attribute)
        if self.roster.sequence.order_matters:
            if column == 0:
                self._fetch(self.column_of[attribute])
            enough_known = self.columns.refill(column, previous) >= 2 * self.min_cases
            if enough_known:
                start: Int = self.columns.start_of(column)
                self._sort(start + self.columns.unknown_count[column], start + self.roster.stop - self.roster.start)
        if enough_known:
            self._assign(RATE_THRESHOLDS, attribute, self.min_cases, 0, 0)
        if self.ratings.verbosity >= 2:
            self._trace_rating(attribute, enough_known)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fetch(self, first: Int) -> cython.void:
        """Start a round of the columns. Waiting for the values also lets the last round's ratings finish."""
        size: Int = self.roster.stop - self.roster.start
        pieces: Int = self.threads if self.sharing and size >= LEAST_FETCH_SHARED else 1
        i: Int
        for i in range(1, pieces):
            self.crew.post(
                FETCH, first, self.roster.start + size * i // pieces, self.roster.start + size * (i + 1) // pieces, 0
            )
        self.columns.fetch(first, self.roster.start, self.roster.start + size // pieces)
        if first or pieces > 1:
            self.hand.help_out(False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sort(self, start: Int, stop: Int) -> cython.void:
        """The two sides of a pivot have nothing more to do with each other, so threads can share them."""
        least: Int = max(LEAST_PART, (stop - start) // MOST_PARTS + 1)
        self.columns.exchanger.begin_sort(start, stop)
        while self.columns.exchanger.next_part(least, (stop - start) // self.threads if self.sharing else 0):
            self.crew.post(SORT, self.columns.exchanger.part_start, self.columns.exchanger.part_stop, 0, 0)
        self.hand.help_out(True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _assign(self, kind: Int, a: Int, b: Int, c: Int, d: Int) -> cython.void:
        if self.sharing:
            self.crew.post(kind, a, b, c, d)
        else:
            self.hand.perform(kind, a, b, c, d)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _average_gain(self) -> Single:
        total: Single = 0
        count: Int = 0
        attribute: Int
        for attribute in range(len(self.roles)):
            if self.ratings.gain[attribute] > -EPSILON and self.averaged[attribute]:
                total = f32(total + self.ratings.gain[attribute])
                count += 1
        if count and self.ratings.verbosity >= 2:
            self._trace_average(f32(total / count))
        return f32(total / count) if count else UNREACHABLE_GAIN

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_thresholds(self, attribute: Int) -> cython.void:
        from c45py.tree.steps import ThresholdsEntered

        self.ratings.trace.append(ThresholdsEntered(attribute))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_rating(self, attribute: Int, enough_known: Flag) -> cython.void:
        from c45py.tree.steps import ThresholdsRated

        gain = self.ratings.gain[attribute] if self.ratings.gain[attribute] > -EPSILON else None
        midpoint, split = self.ratings.midpoint[attribute], self.ratings.split[attribute]
        self.ratings.trace.append(ThresholdsRated(enough_known, midpoint, split, gain))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_average(self, gain: Single) -> cython.void:
        from c45py.tree.steps import GainsAveraged

        self.ratings.trace.append(GainsAveraged(gain))
