"""How each rule of any ruleset is used, and dropping the rules that do more harm than good (Quinlan 1993, 5.3)."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, LongArray, view
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.model.rule_index import RuleIndex, rule_labels
from c45py.model.ruleset import Ruleset
from c45py.rules.counts import RuleCounts

USED, WRONG, BETTER, WORSE = range(4)


class UsageTable(NamedTuple):
    """One pass over the cases. There can be thousands, so it holds only the rows that differ from the last pass's."""

    positions: LongArray
    counts: LongArray
    """For each of those rules, the cases that it is the first to fire on: how many there are, how many it gets
    wrong, how many it gets right and the next rule would not, and the reverse."""
    dropped: int | None


class RuleUsage(NamedTuple):
    cases: Cases
    ruleset: Ruleset
    """As it was given. Tables know its rules by their positions."""
    tables: list[UsageTable]
    kept: Ruleset
    given: IntArray
    """The class that `kept` gives each case."""


class RulesDropped(NamedTuple):
    """The last event of a run: how each ruleset was used on the training cases."""

    usage: list[RuleUsage]


def rule_usage(ruleset: Ruleset, cases: Cases, run: Run = QUIET, dropping: bool = False) -> RuleUsage:
    """With `dropping`, the first rule that makes more cases worse than better goes, until there is none."""
    index, labels = RuleIndex(ruleset.rules), rule_labels(ruleset)
    firing = index.firing(cases.values, np.arange(len(cases), dtype=np.int32), 2, run.jobs)
    all_counts = np.zeros((len(labels), 4), np.int64)
    rule_counts = RuleCounts(firing, cases.labels, labels, all_counts)
    counts = all_counts[:-1]
    before = np.zeros_like(counts)
    tables: list[UsageTable] = []
    while True:
        run.progress(Progress("Evaluating rules", len(tables)))
        changed = np.flatnonzero((counts != before).view(np.uint32))  # a rule's four flags at once
        before[changed] = rows = counts[changed]
        harmful = np.flatnonzero(counts[:, WORSE] > counts[:, BETTER])
        dropped = int(harmful[0]) if dropping and len(harmful) else None
        tables.append(UsageTable(changed, rows, dropped))
        if dropped is None:
            break
        index.drop(dropped)
        slots = rule_counts.slots_of(dropped)
        rule_counts.refill(view(slots), view(index.firing(cases.values, slots >> 1, 2, run.jobs)))

    gone = {table.dropped for table in tables}
    kept = ruleset._replace(rules=tuple(rule for position, rule in enumerate(ruleset.rules) if position not in gone))
    given = labels[np.minimum(firing[:, 0], firing[:, 1])]
    return RuleUsage(cases, ruleset, tables, kept, given)
