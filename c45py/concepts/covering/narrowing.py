"""Searches from general to specific, which add one selector at a time to the empty term."""

from c45py.concepts.covering.case_sets import CaseSet
from c45py.concepts.covering.index import CaseIndex
from c45py.concepts.covering.measures import Measure
from c45py.concepts.covering.tally import Shortlist, Step, Tally
from c45py.concepts.covering.terms import Term
from c45py.core.arrays import IntArray


class Narrowing:
    """Rates a term's extensions. `labels` says which of the measure's counts each case goes in."""

    def __init__(self, index: CaseIndex, labels: IntArray, measure: Measure, negations: bool = False) -> None:
        self.index, self.measure = index, measure
        self.tally = Tally(index.slots, labels, measure, negations)
        # Every search starts from nearly the cases that the last one did, so their tally is kept.
        self.root_tally = Tally(index.slots, labels, measure, negations)
        self.in_play: CaseSet | None = None

    def _root(self, cases: CaseSet) -> Term:
        if self.in_play is None:
            self.root_tally.add(cases)
        else:
            self.root_tally.add(self.in_play - cases, -1)
        self.in_play = cases
        self.measure.expect(self.root_tally.class_counts())
        return Term((), cases)

    def _rate(self, term: Term, ends: Shortlist, leads: Shortlist) -> None:
        if not term.selectors:
            self.root_tally.rate(term, ends, leads)
            return
        self.tally.add(term.cases)
        self.tally.rate(term, ends, leads)
        self.tally.clear()


class Greedy(Narrowing):
    """Adds the best selector while that raises the score. A term is good if it is right more often than not."""

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        term = self._root(wanted | negatives)
        score = self.root_tally.own_score()
        while term.cases.meets(negatives):
            better = Shortlist(1, score)
            self._rate(term, better, Shortlist(1, float("inf")))
            if not better.steps:
                break
            term, score = better.steps[0].take(self.index), better.score_to_beat
        return term if term.cases.count_common(wanted) > term.cases.count_common(negatives) else None


class Beam(Narrowing):
    """Extends the best few terms, level by level, while any could still beat the best acceptable one."""

    def __init__(
        self, index: CaseIndex, labels: IntArray, measure: Measure, width: int, negations: bool = False
    ) -> None:
        super().__init__(index, labels, measure, negations)
        self.width = width

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        best = Shortlist(1)
        beam = [self._root(wanted | negatives)]
        while beam:
            leads = Shortlist(2 * self.width)  # some will be one term, reached in two orders
            for term in beam:
                self._rate(term, best, leads)
            beam = self._distinct([step for step in leads.steps if step.ceiling > best.score_to_beat])
        return best.steps[0].take(self.index) if best.steps else None

    def _distinct(self, steps: list[Step]) -> list[Term]:
        terms: list[Term] = []
        for step in steps:
            term = step.take(self.index)
            if not any(term.cases.within(other.cases) and other.cases.within(term.cases) for other in terms):
                terms.append(term)
                if len(terms) == self.width:
                    break
        return terms
