"""Searches from general to specific, which add one selector at a time to the empty term."""

from functools import lru_cache, partial
from math import inf

from c45py.concepts.covering.index import BinnedCases
from c45py.concepts.covering.measures import Measure
from c45py.concepts.covering.tally import ConditionCounts, Shortlist, Step
from c45py.concepts.covering.terms import Term
from c45py.core.arrays import IntArray
from c45py.core.bitsets import CaseSet

# One search goes through much the same large terms as the last did, so their tallies are kept and corrected.
LARGE_TERM = 400
KEPT_TALLIES = 24


class Narrowing:
    """`labels` says which of the measure's counts each case goes in."""

    def __init__(
        self, index: BinnedCases, labels: IntArray, measure: Measure, width: int = 1, negations: bool = False
    ) -> None:
        self.index, self.measure, self.width = index, measure, width
        new_tally = partial(ConditionCounts, index.bins, labels, measure, negations)
        self.kept_tally = lru_cache(KEPT_TALLIES)(lambda selectors: new_tally())
        self.root_tally, self.spare_tally = new_tally(), new_tally()

    def _root(self, cases: CaseSet) -> Term:
        self.root_tally.correct(cases)
        self.measure.expect(self.root_tally.class_counts())
        return Term((), cases)

    def _evaluate(self, term: Term, ends: Shortlist, leads: Shortlist) -> None:
        if not term.selectors:
            tally = self.root_tally
        elif len(term.cases) >= LARGE_TERM:
            tally = self.kept_tally(term.selectors)
            tally.correct(term.cases)
        else:
            tally = self.spare_tally
            tally.count(term.cases)
        tally.evaluate(term, ends, leads)


class Greedy(Narrowing):
    """Adds the best selector while that raises the score. A term is good if it is right more often than not."""

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        term = self._root(wanted | negatives)
        score = self.root_tally.own_score()
        while term.cases.meets(negatives):
            better = Shortlist(1, score)
            self._evaluate(term, better, Shortlist(1, inf))
            if not better.steps:
                break
            term, score = better.steps[0].take(self.index), better.score_to_beat
        return term if term.cases.count_common(wanted) > term.cases.count_common(negatives) else None


class Beam(Narrowing):
    """Extends the best few terms, level by level, while any could still beat the best acceptable one."""

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        best = Shortlist(1)
        beam = [self._root(wanted | negatives)]
        while beam:
            leads = Shortlist(2 * self.width)  # some will be one term, reached in two orders
            for term in beam:
                self._evaluate(term, best, leads)
            beam = self._distinct([step for step in leads.steps if step.ceiling > best.score_to_beat])
        return best.steps[0].take(self.index) if best.steps else None

    def _distinct(self, steps: list[Step]) -> list[Term]:
        terms: dict[CaseSet, Term] = {}
        for step in steps:
            term = step.take(self.index)
            terms.setdefault(term.cases, term)
            if len(terms) == self.width:
                break
        return list(terms.values())
