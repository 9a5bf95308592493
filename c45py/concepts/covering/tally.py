"""Counting a rule's cases by slot and class, and rating each condition that could be added to it."""

import cython
import numpy as np

from c45py.concepts.covering.index import CaseIndex
from c45py.concepts.covering.slots import Selector, Slots
from c45py.concepts.covering.terms import Term
from c45py.core.arrays import IntArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.case_sets import CaseSet
    from cython.cimports.c45py.concepts.covering.measures import Measure
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, IntTable, Longs, Word
else:
    from c45py.concepts.covering.case_sets import CaseSet
    from c45py.concepts.covering.measures import Measure
    from c45py.core.machine import Double, Flag, Int, Ints, IntTable, Longs, Word

MIXED = cython.declare(Int, -1)
EMPTY = cython.declare(Int, -2)
MOST_CASES = cython.declare(Int, 2**31 - 1)


@cython.final
@cython.cclass
class Step:
    """One more selector for a term, and how the rule would fare with it."""

    term: Term
    score: Double
    ceiling = cython.declare(Double, visibility="readonly")
    right: Int
    column: Int
    start: Int
    stop: Int
    negated: Flag

    def take(self, index: CaseIndex) -> Term:
        selector = Selector(self.column, self.start, self.stop, self.negated)
        return Term((*self.term.selectors, selector), self.term.cases & index.select(selector))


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
class Tally:
    """The cases of one term. With `negations`, a nominal value may be ruled out as well as asked for."""

    measure: Measure
    negations: Flag
    first: Ints
    nominal: Ints
    by_case: IntTable
    labels: Ints
    counts: IntTable
    used: CaseSet
    totals: Longs
    known: Longs
    below: Longs
    term: Term
    wrong: Int
    ends: Shortlist
    leads: Shortlist

    def __init__(self, slots: Slots, labels: IntArray, measure: Measure, negations: bool) -> None:
        self.measure, self.negations = measure, negations
        self.first, self.nominal = view(slots.first), view(slots.nominal)
        self.by_case, self.labels = view(slots.by_case), view(labels)
        self.counts = scratch((slots.first[-1], len(measure.counts)), np.int32)
        self.used = CaseSet.of(np.zeros(slots.first[-1], np.bool_))  # of slots, so that few need be read
        self.totals = scratch(len(measure.counts), np.int64)
        self.known = scratch(len(measure.counts), np.int64)
        self.below = scratch(len(measure.counts), np.int64)

    def add(self, cases: CaseSet, times: Int = 1) -> None:
        one: Word = 1
        column: Int
        case: Int = cases.next_from(0)
        while case >= 0:
            label: Int = self.labels[case]
            self.totals[label] += times
            for column in range(len(self.nominal)):
                slot: Int = self.by_case[case, column]
                self.counts[slot, label] += times
                self.used.words[slot >> 6] |= one << (slot & 63)
            case = cases.next_from(case + 1)

    def clear(self) -> None:
        i: Int
        slot: Int = self.used.next_from(0)
        while slot >= 0:
            for i in range(len(self.totals)):
                self.counts[slot, i] = 0
            slot = self.used.next_from(slot + 1)
        for i in range(len(self.used.words)):
            self.used.words[i] = 0
        for i in range(len(self.totals)):
            self.totals[i] = 0

    def class_counts(self) -> LongArray:
        return np.array(self.totals)

    def own_score(self) -> float:
        total: Int = self._load(self.totals, False)
        return self.measure.score(self.measure.right(), total)

    def rate(self, term: Term, ends: Shortlist, leads: Shortlist) -> None:
        """Offer `ends` the steps that a search may end with, and `leads` those that could yet beat them."""
        self.term, self.ends, self.leads = term, ends, leads
        total: Int = self._load(self.totals, False)
        self.wrong = total - self.measure.right()
        column: Int
        label: Int
        for column in range(len(self.nominal)):
            unknown: Int = self.first[column + 1] - 1
            for label in range(len(self.totals)):
                self.known[label] = self.totals[label] - self.counts[unknown, label]
                self.below[label] = 0
            if self.nominal[column]:
                self._rate_values(column, unknown)
            else:
                self._rate_cuts(column, unknown)

    @cython.cfunc
    def _rate_values(self, column: Int, unknown: Int) -> cython.void:
        label: Int
        slot: Int = self.used.next_from(self.first[column])
        while 0 <= slot < unknown:
            for label in range(len(self.totals)):
                self.below[label] = self.counts[slot, label]
            self._offer(self.leads, self._load(self.below, False), column, slot, slot + 1, False)
            if self.negations and unknown - self.first[column] > 2:
                self._offer(self.leads, self._load(self.below, True), column, slot, slot + 1, True)
            slot = self.used.next_from(slot + 1)

    @cython.cfunc
    def _rate_cuts(self, column: Int, unknown: Int) -> cython.void:
        """Only the best cut each way leads on, or a beam would fill with its neighbours."""
        lower: Shortlist = Shortlist(1, self.leads.score_to_beat)
        upper: Shortlist = Shortlist(1, self.leads.score_to_beat)
        first: Int = self.first[column]
        previous: Int = -1
        previous_class: Int = EMPTY
        label: Int
        slot: Int = self.used.next_from(first)
        while 0 <= slot < unknown:
            sole_class: Int = self._sole_class(slot)
            if sole_class != EMPTY:
                # No measure is at its best within a run of one class (Fayyad and Irani 1992).
                if previous >= 0 and (sole_class == MIXED or sole_class != previous_class):
                    cut: Int = (previous + slot + 1) >> 1
                    self._offer(lower, self._load(self.below, False), column, first, cut, False)
                    self._offer(upper, self._load(self.below, True), column, cut, unknown, False)
                for label in range(len(self.totals)):
                    self.below[label] += self.counts[slot, label]
                previous, previous_class = slot, sole_class
            slot = self.used.next_from(slot + 1)
        self._offer(lower, self._load(self.known, False), column, first, unknown, False)
        step: Step
        for step in lower.steps + upper.steps:
            self.leads.add(step)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _sole_class(self, slot: Int) -> Int:
        found: Int = EMPTY
        label: Int
        for label in range(len(self.totals)):
            if self.counts[slot, label]:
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
    def _offer(self, leads: Shortlist, total: Int, column: Int, start: Int, stop: Int, negated: Flag) -> cython.void:
        right: Int = self.measure.right()
        if not right or total - right >= self.wrong:
            return
        score: Double = self.measure.score(right, total)
        is_end: Flag = self.ends.wants(score, right) and self.measure.accepts(right, total)
        is_lead: Flag = (
            right < total and leads.wants(score, right) and self.measure.ceiling(right) > self.ends.score_to_beat
        )
        if is_end or is_lead:
            step: Step = Step()
            step.term, step.score, step.ceiling, step.right = self.term, score, self.measure.ceiling(right), right
            step.column, step.start, step.stop, step.negated = column, start, stop, negated
            if is_end:
                self.ends.add(step)
            if is_lead:
                leads.add(step)
