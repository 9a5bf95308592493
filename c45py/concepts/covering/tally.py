"""Counting a rule's cases by bin and class, and evaluating each condition that could be added to it."""

from __future__ import annotations

import cython
import numpy as np

from c45py.concepts.covering.bins import Selector, ValueBins
from c45py.concepts.covering.index import BinnedCases
from c45py.concepts.covering.terms import Conjunction
from c45py.core.arrays import IntArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.measures import RuleQuality
    from cython.cimports.c45py.core.bitsets import CaseSet
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, IntTable, Longs, Word, Words, log
else:
    from c45py.concepts.covering.measures import RuleQuality
    from c45py.core.bitsets import CaseSet
    from c45py.core.machine import Double, Flag, Int, Ints, IntTable, Longs, Word, Words, log

MIXED = cython.declare(Int, -1)
EMPTY = cython.declare(Int, -2)
BLOCK = cython.declare(Int, 16)  # so many cuts are ruled out at once
ROUNDING = cython.declare(Double, 1e-5)
MOST_CASES = cython.declare(Int, 2**31 - 1)


@cython.final
@cython.cclass
class Step:
    """One more selector for a term, and how the rule would fare with it."""

    term: Conjunction
    score: Double
    ceiling = cython.declare(Double, visibility="readonly")
    right: Int
    column: Int
    start: Int
    stop: Int
    negated: Flag

    def take(self, index: BinnedCases) -> Conjunction:
        selector = Selector(self.column, self.start, self.stop, self.negated)
        return Conjunction((*self.term.selectors, selector), self.term.cases & index.select(selector))


@cython.final
@cython.cclass
class Shortlist:
    """The best steps offered: by score, then by the cases that they get right, then the earliest."""

    steps = cython.declare(list[Step], visibility="readonly")
    score_to_beat = cython.declare(Double, visibility="readonly")
    right_to_beat: Int
    length: Int

    def __init__(self, length: Int, score_to_beat: Double = -1) -> None:
        self.steps, self.length = [], length
        self.score_to_beat, self.right_to_beat = score_to_beat, MOST_CASES

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def wants(self, score: Double, right: Int) -> Flag:
        return _beats(score, right, self.score_to_beat, self.right_to_beat)

    @cython.cfunc
    def add(self, step: Step) -> cython.void:
        place: Int = len(self.steps)
        while place:
            ahead: Step = self.steps[place - 1]
            if not _beats(step.score, step.right, ahead.score, ahead.right):
                break
            place -= 1
        self.steps.insert(place, step)
        if len(self.steps) > self.length:
            self.steps.pop()
        if len(self.steps) == self.length:
            last: Step = self.steps[self.length - 1]
            self.score_to_beat, self.right_to_beat = last.score, last.right


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _beats(score: Double, right: Int, other_score: Double, other_right: Int) -> Flag:
    return score > other_score or (score == other_score and right > other_right)


@cython.final
@cython.cclass
class ConditionCounts:
    """The cases of one term. With `negations`, a nominal value may be ruled out as well as asked for."""

    measure: RuleQuality
    negations: Flag
    first: Ints
    nominal: Ints
    by_case: IntTable
    labels: Ints
    counts: IntTable
    counted: CaseSet | None
    members: Ints
    used: CaseSet
    used_bins: Ints
    used_count: Int
    totals: Longs
    known: Longs
    below: Longs
    ahead: Longs
    term: Conjunction
    wrong: Int
    total: Int
    least_right: Longs
    least_ratio: Double
    ends: Shortlist
    leads: Shortlist
    score: Double
    right: Int
    is_end: Flag
    is_lead: Flag

    def __init__(self, bins: ValueBins, labels: IntArray, measure: RuleQuality, negations: bool, members: Ints) -> None:
        """`members` has room for every case, and may be shared."""
        self.measure, self.negations = measure, negations
        self.first, self.nominal = view(bins.first), view(bins.nominal)
        self.by_case, self.labels = view(bins.by_case), view(labels)
        self.counts = scratch((bins.count, len(measure.counts)), np.int32)
        self.used = CaseSet.of(np.zeros(bins.count, np.bool_))  # of bins, so that few need be read
        self.used_bins, self.used_count = scratch(bins.count, np.int32), 0
        self.counted, self.members = None, members
        self.totals = scratch(len(measure.counts), np.int64)
        self.known = scratch(len(measure.counts), np.int64)
        self.below = scratch(len(measure.counts), np.int64)
        self.ahead = scratch(len(measure.counts), np.int64)

    def count(self, cases: CaseSet) -> None:
        """Start afresh with these cases."""
        i: Int
        label: Int
        for label in range(len(self.totals)):
            self.totals[label] = 0
            for i in range(self.used_count):
                self.counts[self.used_bins[i], label] = 0
        for i in range(len(self.used.words)):
            self.used.words[i] = 0
        self._add(cases, 1)
        self.counted = cases

    def correct(self, cases: CaseSet) -> None:
        """The same, for cases that are among those counted last."""
        if self.counted is None:
            self.count(cases)
        elif not self.counted.within(cases):
            self._add(self.counted - cases, -1)
            self.counted = cases

    def start_from(self, parent: ConditionCounts, cases: CaseSet) -> None:
        """A first count, of cases that are among the parent's. If they are most of those, take the others away."""
        if parent.counted is None or 2 * len(cases) <= len(parent.counted):
            self.count(cases)
            return
        np.copyto(np.asarray(self.counts), parent.counts)
        np.copyto(np.asarray(self.totals), parent.totals)
        self._add(parent.counted - cases, -1)
        self.counted = cases
        one: Word = 1
        i: Int
        for i in range(parent.used_count):
            value_bin: Int = parent.used_bins[i]
            if self._sole_class(value_bin) != EMPTY:
                self.used.words[value_bin >> 6] |= one << (value_bin & 63)
        self.used_count = self.used.list_into(self.used_bins)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _add(self, cases: CaseSet, times: Int) -> cython.void:
        by_case: IntTable = self.by_case
        counts: IntTable = self.counts
        used: Words = self.used.words
        width: Int = len(self.nominal)
        one: Word = 1
        column: Int
        i: Int
        for i in range(cases.list_into(self.members)):
            case: Int = self.members[i]
            label: Int = self.labels[case]
            self.totals[label] += times
            for column in range(width):
                counts[by_case[case, column], label] += times
            for column in range(width if times > 0 else 0):
                used[by_case[case, column] >> 6] |= one << (by_case[case, column] & 63)
        if times > 0:
            self.used_count = self.used.list_into(self.used_bins)

    def class_counts(self) -> LongArray:
        return np.array(self.totals)

    def own_score(self) -> float:
        total: Int = self._load(self.totals, False)
        return self.measure.score(self.measure.right(), total)

    def evaluate(
        self, term: Conjunction, ends: Shortlist, leads: Shortlist, least_right: Longs, strictness: Double
    ) -> None:
        """Offer `ends` the steps that a search may end with, and `leads` those that could yet beat them.

        A step must keep `least_right` cases of its class, and is tested with this `strictness`: see `Pruning`.
        """
        self.term, self.ends, self.leads = term, ends, leads
        total: Int = self._load(self.totals, False)
        self.total, self.least_right, self.least_ratio = total, least_right, strictness * log(total)
        self.wrong = total - self.measure.right()
        stop: Int = 0
        column: Int
        label: Int
        for column in range(len(self.nominal)):
            unknown: Int = self.first[column + 1] - 1
            start: Int = stop + (stop < self.used_count and self.used_bins[stop] < self.first[column])
            stop = start
            while stop < self.used_count and self.used_bins[stop] < unknown:
                stop += 1
            for label in range(len(self.totals)):
                self.known[label] = self.totals[label] - self.counts[unknown, label]
                self.below[label] = 0
            if self.nominal[column]:
                self._evaluate_values(column, start, stop)
            else:
                self._evaluate_cuts(column, start, stop)

    @cython.cfunc
    def _evaluate_values(self, column: Int, start: Int, stop: Int) -> cython.void:
        """The column's known values are those in `used_bins` from `start` up to `stop`."""
        label: Int
        i: Int
        for i in range(start, stop):
            value_bin: Int = self.used_bins[i]
            for label in range(len(self.totals)):
                self.below[label] = self.counts[value_bin, label]
            if self._is_wanted(self.leads, self.below, False):
                self._enter(self.leads, column, value_bin, value_bin + 1, False)
            if self.negations and stop - start > 2 and self._is_wanted(self.leads, self.below, True):
                self._enter(self.leads, column, value_bin, value_bin + 1, True)

    @cython.cfunc
    def _evaluate_cuts(self, column: Int, start: Int, stop: Int) -> cython.void:
        """Only the best cut each way leads on, or a beam would fill with its neighbours."""
        lower: Shortlist = Shortlist(1, self.leads.score_to_beat)
        upper: Shortlist = Shortlist(1, self.leads.score_to_beat)
        first: Int = self.first[column]
        unknown: Int = self.first[column + 1] - 1
        previous: Int = -1
        label: Int
        i: Int
        is_long: Flag = stop - start > BLOCK  # or the bounds would cost more than they spare
        end: Int = start
        while end < stop:
            start, end = end, min(end + BLOCK, stop)
            if is_long:
                self._look_ahead(start, end)
            try_lower: Flag = not is_long or self._may_be_wanted(lower, self.below, self.ahead, False)
            try_upper: Flag = not is_long or self._may_be_wanted(upper, self.ahead, self.below, True)
            if not try_lower and not try_upper:
                for label in range(len(self.totals)):
                    self.below[label] = self.ahead[label]
                i = end - 1
                while i >= start and self._sole_class(self.used_bins[i]) == EMPTY:
                    i -= 1
                previous = self.used_bins[i] if i >= start else previous
                continue
            for i in range(start, end):
                value_bin: Int = self.used_bins[i]
                sole_class: Int = self._sole_class(value_bin)
                if sole_class != EMPTY:
                    # No measure is at its best within a run of one class (Fayyad and Irani 1992).
                    if previous >= 0 and (sole_class == MIXED or sole_class != self._sole_class(previous)):
                        cut: Int = (previous + value_bin + 1) >> 1
                        if try_lower and self._is_wanted(lower, self.below, False):
                            self._enter(lower, column, first, cut, False)
                        if try_upper and self._is_wanted(upper, self.below, True):
                            self._enter(upper, column, cut, unknown, False)
                    for label in range(len(self.totals)):
                        self.below[label] += self.counts[value_bin, label]
                    previous = value_bin
        if self._is_wanted(lower, self.known, False):
            self._enter(lower, column, first, unknown, False)
        step: Step
        for step in lower.steps + upper.steps:
            self.leads.add(step)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _look_ahead(self, start: Int, end: Int) -> cython.void:
        label: Int
        i: Int
        for label in range(len(self.totals)):
            count: Int = self.below[label]
            for i in range(start, end):
                count += self.counts[self.used_bins[i], label]
            self.ahead[label] = count

    @cython.cfunc
    @cython.exceptval(check=False)
    def _may_be_wanted(self, leads: Shortlist, fewest: Longs, most: Longs, rest: Flag) -> Flag:
        """Of any step whose counts lie between these. The likelihood ratio is convex, so is greatest at a corner."""
        least_total: Int = self._load(fewest, rest)
        least_right: Int = self.measure.right()
        total: Int = self._load(most, rest)
        right: Int = self.measure.right()
        target: Double = min(self.ends.score_to_beat, leads.score_to_beat)
        if not right or self.measure.bound(right, right + least_total - least_right) < target - ROUNDING:
            return False
        label: Int
        corner: Int
        for label in range(len(self.totals)):
            high: Int = self.measure.counts[label]
            low: Int = self.known[label] - fewest[label] if rest else fewest[label]
            if high >= max(least_right, self.least_right[label]):
                if not self.least_ratio or not self.ends.steps:
                    return True
                for corner in range(4):
                    own: Int = high if corner & 1 else low
                    kept: Int = own + (total - high if corner & 2 else least_total - low)
                    if self.measure.ratio(own, kept, self.totals[label], self.total) >= self.least_ratio - ROUNDING:
                        return True
        return False

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _sole_class(self, value_bin: Int) -> Int:
        found: Int = EMPTY
        label: Int
        for label in range(len(self.totals)):
            if self.counts[value_bin, label]:
                found = label if found == EMPTY else MIXED
        return found

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _load(self, counts: Longs, rest: Flag) -> Int:
        """Show the measure these counts, or the rest of the known cases, and return their total."""
        total: Int = 0
        label: Int
        for label in range(len(counts)):
            count: Int = self.known[label] - counts[label] if rest else counts[label]
            self.measure.counts[label] = count
            total += count
        return total

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _is_wanted(self, leads: Shortlist, counts: Longs, rest: Flag) -> Flag:
        """Evaluate a step that keeps these cases. It must lose a wrong one, so that every search ends."""
        total: Int = self._load(counts, rest)
        self.right = self.measure.right()
        if not self.right or total - self.right >= self.wrong:
            return False
        self.score = self.measure.score(self.right, total)
        self.is_end = self.ends.wants(self.score, self.right) and self.measure.accepts(self.right, total)
        self.is_lead = (
            self.right < total
            and leads.wants(self.score, self.right)
            and self.measure.ceiling(self.right) > self.ends.score_to_beat
        )
        return (self.is_end or self.is_lead) and self._survives_pruning(leads, total)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _survives_pruning(self, leads: Shortlist, total: Int) -> Flag:
        """A step that chance might explain only leads on, behind the others, while there is no rule to end with."""
        label: Int = 0
        while self.measure.counts[label] != self.right:
            label += 1
        if self.right < self.least_right[label]:
            return False
        if not self.least_ratio:
            return True
        if self.measure.ratio(self.right, total, self.totals[label], self.total) >= self.least_ratio:
            return True
        self.score -= 1
        self.is_end = False
        return self.is_lead and not self.ends.steps and leads.wants(self.score, self.right)

    @cython.cfunc
    def _enter(self, leads: Shortlist, column: Int, start: Int, stop: Int, negated: Flag) -> cython.void:
        """Put the step that was just evaluated on the lists that want it."""
        step: Step = Step()
        step.term, step.score, step.right = self.term, self.score, self.right
        step.ceiling = self.measure.ceiling(self.right)
        step.column, step.start, step.stop, step.negated = column, start, stop, negated
        if self.is_end:
            self.ends.add(step)
        if self.is_lead:
            leads.add(step)
