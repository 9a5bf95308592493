"""Evaluating any ruleset on cases, and dropping the rules that do more harm than good (Quinlan 1993, 5.3)."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, LongArray, view
from c45py.core.cases import Cases
from c45py.core.events import Progress, ProgressObserver, ignore
from c45py.model.firing import RuleIndex, rule_labels
from c45py.model.ruleset import Ruleset
from c45py.rules.ledger import Ledger

USED, WRONG, BETTER, WORSE = range(4)


class Table(NamedTuple):
    """One pass over the cases. There can be thousands, so it holds only the rows that differ from the last pass's."""

    positions: LongArray
    counts: LongArray
    """For each of those rules, the cases that it is the first to fire on: how many there are, how many it gets
    wrong, how many it gets right and the next rule would not, and the reverse."""
    dropped: int | None


class Evaluation(NamedTuple):
    cases: Cases
    ruleset: Ruleset
    """As it was given. Tables know its rules by their positions."""
    tables: list[Table]
    kept: Ruleset
    given: IntArray
    """The class that `kept` gives each case."""
    errors: int


class Evaluations(NamedTuple):
    """Of each ruleset of a run."""

    training: list[Evaluation]
    test: list[Evaluation] | None

    @property
    def ruleset(self) -> Ruleset:
        """The one to keep."""
        return self.training[-1].kept


def evaluate_rulesets(
    rulesets: list[Ruleset],
    training: Cases,
    test: Cases | None,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
    dropping: bool = True,
) -> Evaluations:
    """Rules are dropped on the training cases, and those that are left meet the test cases."""
    trained = [evaluate(ruleset, training, dropping, jobs, progress) for ruleset in rulesets]
    return Evaluations(trained, None if test is None else [evaluate(each.kept, test, False, jobs) for each in trained])


def evaluate(
    ruleset: Ruleset, cases: Cases, dropping: bool = False, jobs: int = 1, progress: ProgressObserver = ignore
) -> Evaluation:
    """With `dropping`, the first rule that makes more cases worse than better goes, until there is none."""
    index, labels = RuleIndex(ruleset.rules), rule_labels(ruleset)
    firing = index.firing(cases.values, np.arange(len(cases), dtype=np.int32), 2, jobs)
    all_counts = np.zeros((len(labels), 4), np.int64)
    ledger = Ledger(firing, cases.labels, labels, all_counts)
    counts = all_counts[:-1]
    before = np.zeros_like(counts)
    tables: list[Table] = []
    while True:
        progress(Progress("Evaluating rules", len(tables)))
        changed = np.flatnonzero((counts != before).view(np.uint32))  # a rule's four flags at once
        before[changed] = rows = counts[changed]
        harmful = np.flatnonzero(counts[:, WORSE] > counts[:, BETTER])
        dropped = int(harmful[0]) if dropping and len(harmful) else None
        tables.append(Table(changed, rows, dropped))
        if dropped is None:
            break
        index.drop(dropped)
        slots = ledger.slots_of(dropped)
        ledger.refill(view(slots), view(index.firing(cases.values, slots >> 1, 2, jobs)))

    gone = {table.dropped for table in tables}
    kept = ruleset._replace(rules=tuple(rule for position, rule in enumerate(ruleset.rules) if position not in gone))
    given = labels[np.minimum(firing[:, 0], firing[:, 1])]
    return Evaluation(cases, ruleset, tables, kept, given, int(all_counts[:, WRONG].sum()))
