"""AQ11's search (Michalski): the envelope of one positive case against all the negatives."""

import cython
import numpy as np

from c45py.concepts.covering.bins import Selector
from c45py.concepts.covering.terms import Conjunction
from c45py.core.arrays import scratch, view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.index import BinnedCases
    from cython.cimports.c45py.core.bitsets import CaseSet
    from cython.cimports.c45py.core.machine import Int, Ints, Shorts
else:
    from c45py.concepts.covering.index import BinnedCases
    from c45py.core.bitsets import CaseSet
    from c45py.core.machine import Int, Ints, Shorts

Factor = tuple[Selector, CaseSet]


@cython.final
@cython.cclass
class Star:
    """An envelope is a disjunction of at most `width` terms: those that cover the most wanted cases."""

    index: BinnedCases
    width: Int
    members: Ints

    def __init__(self, index: BinnedCases, width: int) -> None:
        self.index, self.width = index, width
        self.members = scratch(index.case_count, np.int32)

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction:
        """Multiplying never adds to a term's cases, so once the best covers no negative it stays the best."""
        seed: Int = wanted.first()
        distances: Shorts = view(self.index.distances(seed))
        terms = [Conjunction((), wanted | negatives)]
        # Ruling out a near miss rules out many others with it.
        while (negative := self._nearest(terms[0].cases & negatives, distances)) >= 0:
            terms = self.multiplied(terms, seed, negative, wanted)
        return terms[0]

    def multiplied(self, terms: list[Conjunction], seed: Int, negative: Int, wanted: CaseSet) -> list[Conjunction]:
        """The terms' disjunction and the seed's envelope against one negative, multiplied out, the best first."""
        factors = [(selector, self.index.select(selector)) for selector in self._against(seed, negative)]
        products: list[tuple[int, int, Conjunction, Factor | None]] = []
        for term in terms:
            cases: CaseSet = term.cases
            if cases.holds(negative):
                positives: CaseSet = cases & wanted
                for choice in factors:
                    products.append((-positives.count_common(choice[1]), len(products), term, choice))
            else:
                # a ∧ (a ∨ b) = a
                products.append((-cases.count_common(wanted), len(products), term, None))
        products.sort()
        kept: list[Conjunction] = []
        for _, _, term, factor in products:
            _absorb(kept, Conjunction((*term.selectors, factor[0]), term.cases & factor[1]) if factor else term)
            if len(kept) == self.width:
                break
        return kept

    @cython.cfunc
    def _nearest(self, cases: CaseSet, distances: Shorts) -> Int:
        """The first of the nearest, or -1."""
        nearest: Int = -1
        least: Int = 1 << 16
        i: Int
        for i in range(cases.list_into(self.members)):
            if distances[self.members[i]] < least:
                nearest = self.members[i]
                least = distances[nearest]
        return nearest

    @cython.cfunc
    def _against(self, seed: Int, negative: Int) -> list[Selector]:
        """For each column that can tell them apart, the widest selector that holds for the seed alone."""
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
            elif own < other:
                selectors.append(Selector(column, first, other))
            else:
                selectors.append(Selector(column, other + 1, unknown))
        return selectors


@cython.cfunc
def _absorb(terms: list[Conjunction], new: Conjunction) -> cython.void:
    """Add a term to a disjunction, in which a ∨ (a ∧ b) = a."""
    cases: CaseSet = new.cases
    for term in terms:
        if cases.within(term.cases):
            return
    terms[:] = [term for term in terms if not term.cases.within(cases)]
    terms.append(new)
