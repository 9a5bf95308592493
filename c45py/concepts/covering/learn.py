"""Sequential covering, NSC, AQ11 and CN2: one loop, with the search and the measure passed in."""

from collections.abc import Iterator

import numpy as np

from c45py.concepts.covering import measures
from c45py.concepts.covering.case_sets import CaseSet
from c45py.concepts.covering.index import CaseIndex
from c45py.concepts.covering.narrowing import Beam, Greedy
from c45py.concepts.covering.settings import CoveringSettings
from c45py.concepts.covering.slots import Slots
from c45py.concepts.covering.star import Star
from c45py.concepts.covering.terms import Search, Shortening, Term
from c45py.concepts.covering.widening import Widening
from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.events import Progress, ProgressObserver, ignore
from c45py.core.machine import f32
from c45py.model.ruleset import MOST_ERROR, Rule, Ruleset

MOST_RULES = 32767  # as many as a .rules file holds


def learn_by_covering(cases: Cases, settings: CoveringSettings, progress: ProgressObserver = ignore) -> Ruleset:
    """An ordered ruleset. Each rule's error is its Laplace estimate, (wrong + 1)/(covered + 2)."""
    index = CaseIndex(Slots(cases))
    draft = _Draft(cases, index, progress)
    learners = {"cover": _class_by_class, "nsc": _until_consistent, "aq11": _until_consistent, "cn2": _all_at_once}
    learners[settings.method](draft, index, cases.labels, settings)
    return draft.ruleset()


def cover(search: Search, wanted: CaseSet, negatives: CaseSet) -> Iterator[Term]:
    """Terms for the wanted cases, each for some that the earlier ones left."""
    while wanted and (term := search.find(wanted, negatives)):
        yield term
        wanted -= term.cases


def greedy_search(index: CaseIndex, labels: IntArray, label: int, settings: CoveringSettings) -> Search:
    if settings.criterion == "entropy":
        class_count = len(index.slots.schema.classes)
        return Greedy(index, (labels - label) % class_count, measures.Entropy(class_count, len(labels)))
    m = settings.prior_weight if settings.criterion == "m-estimate" else 0
    return Greedy(index, _against_rest(labels, label), measures.MEstimate(m, float(np.mean(labels == label))))


def consistent_search(index: CaseIndex, labels: IntArray, label: int, settings: CoveringSettings) -> Search:
    if settings.method == "aq11":
        return Star(index, settings.beam)
    if settings.search == "hsg":
        return Widening(index, settings.beam)
    measure = measures.Consistency(settings.prior_weight, float(np.mean(labels == label)))
    return Beam(index, _against_rest(labels, label), measure, settings.beam)


class _Draft:
    """The rules so far, and the cases that none of them fires on."""

    def __init__(self, cases: Cases, index: CaseIndex, progress: ProgressObserver) -> None:
        self.index, self.progress = index, progress
        self.of_class = [CaseSet.of(cases.labels == label) for label in range(len(cases.schema.classes))]
        self.class_counts, self.case_count = cases.class_counts().tolist(), len(cases)
        self.uncovered = CaseSet.of(np.ones(len(cases), np.bool_))
        self.rules: list[Rule] = []

    def add(self, term: Term, label: int, judged_on: CaseSet) -> bool:
        """Add a term's rule, unless it would never fire, or would do the default's job."""
        covered = judged_on
        for selector in term.selectors:
            covered &= self.index.select(selector)
        total = len(covered)
        error = f32((total - covered.count_common(self.of_class[label]) + 1) / (total + 2))
        if not term.selectors or error >= f32(MOST_ERROR):
            return False
        if len(self.rules) == MOST_RULES:
            raise InputError(
                f"a ruleset holds at most {MOST_RULES} rules, and these cases need more; "
                "learn from a sample of them, or take the rules from a tree"
            )
        self.rules.append(Rule(0, self.index.slots.conditions(term.selectors), label, error))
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
        rules = tuple(rule._replace(number=number) for number, rule in enumerate(self.rules, 1))
        return Ruleset(rules, self.commonest(self.uncovered))


def _class_by_class(draft: _Draft, index: CaseIndex, labels: IntArray, settings: CoveringSettings) -> None:
    everything = draft.uncovered
    for label, positives in enumerate(draft.of_class):
        for term in cover(greedy_search(index, labels, label, settings), positives, everything - positives):
            draft.add(term, label, everything)
    draft.order_by_error()


def _all_at_once(draft: _Draft, index: CaseIndex, labels: IntArray, settings: CoveringSettings) -> None:
    measure = measures.SignificantLaplace(len(draft.of_class), settings.significance / 100)
    search = Beam(index, labels, measure, settings.beam, negations=True)
    no_negatives = draft.uncovered - draft.uncovered
    for term in cover(search, draft.uncovered, no_negatives):
        if not draft.add(term, draft.commonest(term.cases), draft.uncovered):
            break


def _until_consistent(draft: _Draft, index: CaseIndex, labels: IntArray, settings: CoveringSettings) -> None:
    """Every term that fits a case with unknowns may fit another class's case too.

    Such a case waits for a later round, whose rules come after those that take the other case away.
    """
    slots = index.slots
    labels = _agreed_labels(slots.by_case, labels)
    incomplete = CaseSet.of((slots.by_case == slots.first[1:] - 1).any(axis=1))
    in_play = draft.uncovered
    while len(present := np.flatnonzero(np.bincount(labels[in_play.cases()]))) > 1:
        placed, waiting = len(draft.rules), np.zeros(len(labels), np.bool_)
        for label in present.tolist():
            positives = in_play & CaseSet.of(labels == label)
            negatives = in_play - positives
            waiting[Widening(index, 1).inseparable(positives & incomplete, negatives)] = True
            search = Shortening(consistent_search(index, labels, label, settings), index)
            for term in cover(search, positives - CaseSet.of(waiting), negatives):
                draft.add(term, label, in_play)
        draft.order_by_error(placed)
        in_play = CaseSet.of(waiting)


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
