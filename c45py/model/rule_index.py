"""Which rules fire on each case."""

from collections.abc import Sequence

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, view
from c45py.core.workers import parallel_map, slices, spans
from c45py.model.rule_bins import RULES_PER_SEARCH, bins_of
from c45py.model.rule_search import RuleSearch
from c45py.model.ruleset import Rule, Ruleset

CASES_PER_THREAD = 1 << 14


def rule_labels(ruleset: Ruleset) -> IntArray:
    """The class for each answer of `RuleIndex.first`: each rule's, then the default."""
    return np.array([*(rule.label for rule in ruleset.rules), ruleset.default], np.int32)


class RuleIndex:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.count = len(rules)
        self.searches = [
            RuleSearch(bins_of(rules[start:stop]), start, len(rules))
            for start, stop in spans(len(rules), RULES_PER_SEARCH)
        ]

    def first(self, values: SingleArray, jobs: int = 1) -> IntArray:
        """For each row, the position of the first rule that fires, or the number of rules if none does."""
        return self.firing(values, np.arange(len(values), dtype=np.int32), 1, jobs)[:, 0]

    def firing(self, values: SingleArray, rows: IntArray, most: int, jobs: int = 1) -> IntArray:
        """For each of these rows, the first `most` rules that fire, filled up with the number of rules."""
        found = np.full((len(rows), most), self.count, np.int32)

        def search_part(part: slice) -> None:
            for search in self.searches:
                search.search(view(values), view(rows[part]), view(found[part]), most - 1)

        parallel_map(search_part, slices(len(rows), CASES_PER_THREAD), jobs if len(rows) > 4 * CASES_PER_THREAD else 1)
        return found

    def drop(self, position: int) -> None:
        """This rule fires no more. The others keep their positions."""
        self.searches[position // RULES_PER_SEARCH].drop(position % RULES_PER_SEARCH)
