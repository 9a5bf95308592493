"""Which rules fire on each case."""

from collections.abc import Sequence

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, view
from c45py.core.workers import parallel_map, slices, spans
from c45py.model.bins import PANEL_RULES, bins_of
from c45py.model.panel import Panel
from c45py.model.ruleset import Rule, Ruleset

CASES_PER_THREAD = 1 << 14


def rule_labels(ruleset: Ruleset) -> IntArray:
    """The class for each answer of `RuleIndex.first`: each rule's, then the default."""
    return np.array([*(rule.label for rule in ruleset.rules), ruleset.default], np.int32)


class RuleIndex:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.count = len(rules)
        self.panels = [
            Panel(bins_of(rules[start:stop]), start, len(rules)) for start, stop in spans(len(rules), PANEL_RULES)
        ]

    def first(self, values: SingleArray, jobs: int = 1) -> IntArray:
        """For each row, the position of the first rule that fires, or the number of rules if none does."""
        return self.firing(values, np.arange(len(values), dtype=np.int32), 1, jobs)[:, 0]

    def firing(self, values: SingleArray, rows: IntArray, most: int, jobs: int = 1) -> IntArray:
        """For each of these rows, the first `most` rules that fire, filled up with the number of rules."""
        found = np.full((len(rows), most), self.count, np.int32)

        def search(part: slice) -> None:
            for panel in self.panels:
                panel.search(view(values), view(rows[part]), view(found[part]), most - 1)

        parallel_map(search, slices(len(rows), CASES_PER_THREAD), jobs if len(rows) > 4 * CASES_PER_THREAD else 1)
        return found

    def drop(self, position: int) -> None:
        """This rule fires no more. The others keep their positions."""
        self.panels[position // PANEL_RULES].drop(position % PANEL_RULES)
