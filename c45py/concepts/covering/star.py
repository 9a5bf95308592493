"""AQ11's search (Michalski): the envelope of one positive case against all the negatives."""

import cython
import numpy as np

from c45py.concepts.covering.slots import Selector
from c45py.concepts.covering.terms import Term
from c45py.core.arrays import view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.case_sets import CaseSet
    from cython.cimports.c45py.concepts.covering.index import CaseIndex
    from cython.cimports.c45py.core.machine import Int, Ints
else:
    from c45py.concepts.covering.case_sets import CaseSet
    from c45py.concepts.covering.index import CaseIndex
    from c45py.core.machine import Int, Ints

Factor = tuple[Selector, CaseSet]


@cython.final
@cython.cclass
class Star:
    """An envelope is a disjunction of at most `width` terms: those that cover the most wanted cases."""

    index: CaseIndex
    width: Int

    def __init__(self, index: CaseIndex, width: int) -> None:
        self.index, self.width = index, width

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        return self.envelope(wanted.next_from(0), wanted, negatives)[0]

    def envelope(self, seed: Int, wanted: CaseSet, negatives: CaseSet) -> list[Term]:
        """Terms that hold for the seed and for no negative, the best first."""
        distances: Ints = view(self.index.distances(seed))
        terms = [Term((), wanted | negatives)]
        # Ruling out a near miss rules out many others with it.
        while (negative := _nearest(terms, negatives, distances)) >= 0:
            terms = self._multiplied(terms, seed, negative, wanted)
        return terms

    @cython.cfunc
    def _multiplied(self, terms: list[Term], seed: Int, negative: Int, wanted: CaseSet) -> list[Term]:
        factors = [(selector, self.index.select(selector)) for selector in self._against(seed, negative)]
        products: list[tuple[int, int, Term, Factor | None]] = []
        cases: CaseSet
        for term in terms:
            cases = term.cases
            positives: CaseSet = cases & wanted
            if cases.holds(negative):
                for choice in factors:
                    products.append((-positives.count_common(choice[1]), len(products), term, choice))
            else:
                # a ∧ (a ∨ b) = a
                products.append((-len(positives), len(products), term, None))
        products.sort()
        kept: list[Term] = []
        for _, _, term, factor in products:
            _absorb(kept, Term((*term.selectors, factor[0]), term.cases & factor[1]) if factor else term)
            if len(kept) == self.width:
                break
        return kept

    @cython.cfunc
    def _against(self, seed: Int, negative: Int) -> list[Selector]:
        """For each column that can tell them apart, a selector that holds for the seed and not the negative."""
        selectors = []
        column: Int
        for column in range(len(self.index.nominal)):
            first: Int = self.index.first[column]
            unknown: Int = self.index.first[column + 1] - 1
            own: Int = self.index.by_case[seed, column]
            other: Int = self.index.by_case[negative, column]
            if own in (other, unknown):
                continue
            if self.index.nominal[column]:
                named: Int = own if other == unknown else other
                selectors.append(Selector(column, named, named + 1, named == other))
            elif other == unknown:
                selectors.append(Selector(column, first, unknown))
            else:
                cut: Int = (own + other + 1) >> 1
                selectors.append(Selector(column, first, cut) if own < other else Selector(column, cut, unknown))
        return selectors


@cython.cfunc
def _absorb(terms: list[Term], new: Term) -> cython.void:
    """Add a term to a disjunction, in which a ∨ (a ∧ b) = a."""
    cases: CaseSet = new.cases
    for term in terms:
        if cases.within(term.cases):
            return
    terms[:] = [term for term in terms if not term.cases.within(cases)]
    terms.append(new)


@cython.cfunc
def _nearest(terms: list[Term], negatives: CaseSet, distances: Ints) -> Int:
    """The nearest negative that any of the terms covers, or -1."""
    covered: CaseSet = CaseSet(np.zeros(len(negatives.words), np.uint64))
    i: Int
    for term in terms:
        cases: CaseSet = term.cases
        for i in range(len(covered.words)):
            covered.words[i] |= cases.words[i] & negatives.words[i]
    nearest: Int = covered.next_from(0)
    case: Int = nearest
    while case >= 0:
        if distances[case] < distances[nearest]:
            nearest = case
        case = covered.next_from(case + 1)
    return nearest
