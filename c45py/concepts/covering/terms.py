"""A rule's left side while it is being found, and what the covering loop asks of a search."""

from typing import NamedTuple, Protocol

from c45py.concepts.covering.bins import Selector
from c45py.concepts.covering.index import BinnedCases
from c45py.core.bitsets import CaseSet


class Conjunction(NamedTuple):
    """A conjunction of selectors, with the cases in play that satisfy it."""

    selectors: tuple[Selector, ...]
    cases: CaseSet


class RuleFinder(Protocol):
    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction | None:
        """A term for some of the wanted cases, or None if there is no good one.

        From one call to the next, `wanted` shrinks and `negatives` stays the same.
        """


class Shortening:
    """Takes a search whose terms cover no negative, and drops each selector in turn that is not needed for that."""

    def __init__(self, search: RuleFinder, index: BinnedCases) -> None:
        self.search, self.index = search, index

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction | None:
        found = self.search.find(wanted, negatives)
        if found is None:
            return None
        selected = [self.index.select(selector) for selector in found.selectors]
        past_later = [negatives]
        for cases in selected[:0:-1]:
            past_later.append(past_later[-1] & cases)
        term = Conjunction((), wanted | negatives)
        for selector, cases in zip(found.selectors, selected, strict=True):
            if term.cases.meets(past_later.pop()):
                term = Conjunction((*term.selectors, selector), term.cases & cases)
        return term
