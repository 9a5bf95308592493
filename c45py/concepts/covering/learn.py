"""Sequential covering, NSC, AQ11 and CN2: one loop, with the search and the measure passed in.

Each rule's error is its Laplace estimate, (wrong + 1)/(covered + 2).
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from c45py.concepts.covering import measures
from c45py.concepts.covering.bins import ValueBins
from c45py.concepts.covering.index import BinnedCases
from c45py.concepts.covering.narrowing import Beam, Greedy
from c45py.concepts.covering.pruning import UNPRUNED, Pruning
from c45py.concepts.covering.star import Star
from c45py.concepts.covering.terms import Conjunction, RuleFinder, Shortening
from c45py.concepts.covering.widening import Widening
from c45py.core.arrays import IntArray
from c45py.core.bitsets import CaseSet
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.core.run import Progress, Run
from c45py.model.ruleset import MOST_ERROR, Rule, Ruleset

SearchMaker: TypeAlias = Callable[[BinnedCases, IntArray, int], RuleFinder]
"""Takes the cases, their labels and the class that is wanted."""


def sequential_covering(criterion: str, prior_weight: float, cases: Cases, pruning: Pruning, run: Run) -> Ruleset:
    """Each class against the rest."""
    rules = RuleList(cases, run)
    everything = rules.uncovered
    for label, positives in enumerate(rules.of_class):
        search = greedy_search(rules.index, cases.labels, label, criterion, prior_weight, pruning)
        for term in cover(search, positives, everything - positives):
            if 2 * term.cases.count_common(positives) > len(term.cases):
                rules.add(term, label, everything)
            elif pruning == UNPRUNED:  # a pruned term may be poor while other cases still have good ones
                break
    rules.order_by_error()
    return rules.ruleset()


def cn2(beam: int, significance: float, cases: Cases, pruning: Pruning, run: Run) -> Ruleset:
    """All the classes at once."""
    rules = RuleList(cases, run)
    measure = measures.SignificantLaplace(len(rules.of_class), len(cases), significance / 100)
    search = Beam(rules.index, cases.labels, measure, beam, negations=True, pruning=pruning)
    no_negatives = rules.uncovered - rules.uncovered
    for term in cover(search, rules.uncovered, no_negatives):
        if not rules.add(term, rules.commonest(term.cases), rules.uncovered):
            break
    return rules.ruleset()


def nsc(cases: Cases, search: str, beam: int, prior_weight: float, run: Run) -> Ruleset:
    def new_search(index: BinnedCases, labels: IntArray, label: int) -> RuleFinder:
        if search == "hsg":
            return Widening(index, beam)
        measure = measures.Consistency(prior_weight, labels == label)
        return Beam(index, _against_rest(labels, label), measure, beam)

    return _until_consistent(cases, new_search, run)


def aq11(cases: Cases, beam: int, run: Run) -> Ruleset:
    return _until_consistent(cases, lambda index, labels, label: Star(index, beam), run)


def cover(search: RuleFinder, wanted: CaseSet, negatives: CaseSet) -> Iterator[Conjunction]:
    """Terms for the wanted cases, each for some that the earlier ones left."""
    while wanted and (term := search.find(wanted, negatives)):
        yield term
        wanted -= term.cases


def greedy_search(
    index: BinnedCases, labels: IntArray, label: int, criterion: str, prior_weight: float, pruning: Pruning = UNPRUNED
) -> RuleFinder:
    if criterion == "entropy":
        class_count = len(index.bins.schema.classes)
        return Greedy(
            index, (labels - label) % class_count, measures.Entropy(class_count, len(labels)), pruning=pruning
        )
    m = prior_weight if criterion == "m-estimate" else 0
    return Greedy(index, _against_rest(labels, label), measures.MEstimate(m, labels == label), pruning=pruning)


class RuleList:
    """The rules so far, and the cases that none of them fires on."""

    def __init__(self, cases: Cases, run: Run) -> None:
        self.index, self.progress = BinnedCases(ValueBins(cases)), run.progress
        self.of_class = [CaseSet.of(cases.labels == label) for label in range(len(cases.schema.classes))]
        self.class_counts, self.case_count = cases.class_counts().tolist(), len(cases)
        self.uncovered = CaseSet.of(np.ones(len(cases), np.bool_))
        self.rules: list[Rule] = []

    def add(self, term: Conjunction, label: int, judged_on: CaseSet) -> bool:
        """Add a term's rule, unless it would never fire, or would do the default's job."""
        covered = judged_on
        for selector in term.selectors:
            covered &= self.index.select(selector)
        total = len(covered)
        error = f32((total - covered.count_common(self.of_class[label]) + 1) / (total + 2))
        if not term.selectors or error >= f32(MOST_ERROR):
            return False
        self.rules.append(Rule(0, self.index.bins.conditions(term.selectors), label, error))
        self.uncovered -= covered
        self.progress(Progress("Covering cases", self.case_count - len(self.uncovered), self.case_count))
        return True

    def order_by_error(self, start: int = 0) -> None:
        self.rules[start:] = sorted(self.rules[start:], key=lambda rule: rule.error)

    def commonest(self, cases: CaseSet) -> int:
        """Ties go to the class with more cases in all, and then to the first."""
        counts = list(zip(map(cases.count_common, self.of_class), self.class_counts, strict=True))
        return counts.index(max(counts))

    def ruleset(self) -> Ruleset:
        return Ruleset(tuple(self.rules), self.commonest(self.uncovered))


def _until_consistent(cases: Cases, new_search: SearchMaker, run: Run) -> Ruleset:
    """Every term that fits a case with unknowns may fit another class's case too.

    Such a case waits for a later round, whose rules come after those that take the other case away.
    """
    rules = RuleList(cases, run)
    index, bins = rules.index, rules.index.bins
    labels = _agreed_labels(bins.by_case, cases.labels)
    incomplete = CaseSet.of((bins.by_case == bins.first[1:] - 1).any(axis=1))
    in_play = rules.uncovered
    while len(present := np.flatnonzero(np.bincount(labels[in_play.cases()]))) > 1:
        placed, waiting = len(rules.rules), np.zeros(len(labels), np.bool_)
        for label in present.tolist():
            positives = in_play & CaseSet.of(labels == label)
            negatives = in_play - positives
            waiting[Widening(index, 1).inseparable(positives & incomplete, negatives)] = True
            search = Shortening(new_search(index, labels, label), index)
            for term in cover(search, positives - CaseSet.of(waiting), negatives):
                rules.add(term, label, in_play)
        rules.order_by_error(placed)
        in_play = CaseSet.of(waiting)
    return rules.ruleset()


def _against_rest(labels: IntArray, label: int) -> IntArray:
    return np.array(labels != label, np.int32)


def _agreed_labels(rows: IntArray, labels: IntArray) -> IntArray:
    """Cases that are alike in every value all take their commonest class, since no rule can part them."""
    padded = np.column_stack([rows, np.zeros(len(rows), np.int32)])  # there may be no column
    _, kinds = np.unique(padded.view(f"V{padded[0].nbytes}").ravel(), return_inverse=True)
    class_count = int(labels.max()) + 1
    pairs, counts = np.unique(kinds * class_count + labels, return_counts=True)
    kind, label = np.divmod(pairs, class_count)
    commonest_first = np.lexsort((-counts, kind))
    _, firsts = np.unique(kind[commonest_first], return_index=True)
    agreed: IntArray = label[commonest_first[firsts]][kinds].astype(np.int32)
    return agreed
