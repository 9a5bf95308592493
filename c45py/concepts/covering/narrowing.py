"""Searches from general to specific, which add one selector at a time to the empty term."""

from functools import partial
from math import inf

import numpy as np

from c45py.concepts.covering.bins import Selector
from c45py.concepts.covering.index import BinnedCases
from c45py.concepts.covering.measures import RuleQuality
from c45py.concepts.covering.pruning import UNPRUNED, Pruning
from c45py.concepts.covering.tally import ConditionCounts, Shortlist, Step
from c45py.concepts.covering.terms import Conjunction
from c45py.core.arrays import IntArray, scratch, view
from c45py.core.bitsets import CaseSet

# One search goes through much the same large terms as the last did, so their tallies are kept and corrected.
LARGE_TERM = 400
KEPT_TALLIES = 24


class Narrowing:
    """`labels` says which of the measure's counts each case goes in."""

    def __init__(
        self,
        index: BinnedCases,
        labels: IntArray,
        measure: RuleQuality,
        width: int = 1,
        negations: bool = False,
        pruning: Pruning = UNPRUNED,
    ) -> None:
        self.index, self.measure, self.width, self.pruning = index, measure, width, pruning
        self.new_tally = partial(
            ConditionCounts, index.bins, labels, measure, negations, scratch(len(labels), np.int32)
        )
        self.kept: dict[tuple[Selector, ...], ConditionCounts] = {}  # the latest used comes last
        self.root_tally, self.spare_tally = self.new_tally(), self.new_tally()

    def _root(self, cases: CaseSet) -> Conjunction:
        self.root_tally.correct(cases)
        counts = self.root_tally.class_counts()
        self.measure.expect(counts)
        self.least_right = view((counts * self.pruning.least_share).astype(np.int64))
        return Conjunction((), cases)

    def _evaluate(self, term: Conjunction, ends: Shortlist, leads: Shortlist) -> None:
        if not term.selectors:
            tally = self.root_tally
        elif len(term.cases) >= LARGE_TERM:
            tally = self._kept_tally(term)
        else:
            tally = self.spare_tally
            tally.count(term.cases)
        tally.evaluate(term, ends, leads, self.least_right, self.pruning.strictness)

    def _kept_tally(self, term: Conjunction) -> ConditionCounts:
        if tally := self.kept.pop(term.selectors, None):
            tally.correct(term.cases)
        else:
            tally = self.new_tally()
            tally.start_from(self.kept.get(term.selectors[:-1], self.root_tally), term.cases)
        self.kept[term.selectors] = tally
        if len(self.kept) > KEPT_TALLIES:
            del self.kept[next(iter(self.kept))]
        return tally


class Greedy(Narrowing):
    """Adds the best selector while that raises the score."""

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction | None:
        term = self._root(wanted | negatives)
        score = self.root_tally.own_score()
        while term.cases.meets(negatives):
            better = Shortlist(1, score)
            self._evaluate(term, better, Shortlist(1, inf))
            if not better.steps:
                break
            term, score = better.steps[0].take(self.index), better.score_to_beat
        return term


class Beam(Narrowing):
    """Extends the best few terms, level by level, while any could still beat the best acceptable one."""

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction | None:
        best = Shortlist(1)
        beam = [self._root(wanted | negatives)]
        while beam:
            leads = Shortlist(2 * self.width)  # some will be one term, reached in two orders
            for term in beam:
                self._evaluate(term, best, leads)
            beam = self._distinct([step for step in leads.steps if step.ceiling > best.score_to_beat])
        return best.steps[0].take(self.index) if best.steps else None

    def _distinct(self, steps: list[Step]) -> list[Conjunction]:
        terms: dict[CaseSet, Conjunction] = {}
        for step in steps:
            term = step.take(self.index)
            terms.setdefault(term.cases, term)
            if len(terms) == self.width:
                break
        return list(terms.values())
