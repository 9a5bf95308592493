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
from c45py.concepts.covering.terms import Search, Term, shortened
from c45py.concepts.covering.widening import Widening
from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.events import Progress, ProgressObserver, ignore
from c45py.core.machine import f32
from c45py.model.ruleset import Rule, Ruleset

MOST_RULES = 32767
WEAKEST_ERROR = 0.7


def learn_by_covering(cases: Cases, settings: CoveringSettings, progress: ProgressObserver = ignore) -> Ruleset:
    """An ordered ruleset. Each rule's error is its Laplace estimate, (wrong + 1)/(covered + 2)."""
    learner = _Learner(cases, settings, progress)
    methods = {"cover": learner.class_by_class, "cn2": learner.all_classes_at_once}
    methods.get(settings.method, learner.until_consistent)()
    return learner.ruleset()


def cover(search: Search, wanted: CaseSet, negatives: CaseSet) -> Iterator[Term]:
    """Terms for the wanted cases, each for some that the earlier ones left."""
    while wanted and (term := search.find(wanted, negatives)):
        yield term
        wanted -= term.cases


class _Consistent:
    """Takes a search whose terms cover no negative, and drops their needless selectors."""

    def __init__(self, search: Search, index: CaseIndex) -> None:
        self.search, self.index = search, index

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Term | None:
        term = self.search.find(wanted, negatives)
        return term and shortened(term.selectors, wanted, negatives, self.index)


class _Learner:
    def __init__(self, cases: Cases, settings: CoveringSettings, progress: ProgressObserver) -> None:
        self.settings, self.progress = settings, progress
        self.labels, self.class_counts = cases.labels, cases.class_counts()
        self.index = CaseIndex(Slots(cases))
        self.of_class = [CaseSet.of(cases.labels == label) for label in range(len(self.class_counts))]
        self.uncovered = CaseSet.of(np.ones(len(cases), np.bool_))
        self.rules: list[Rule] = []

    def class_by_class(self) -> None:
        everything = self.uncovered
        for label, positives in enumerate(self.of_class):
            for term in cover(self._greedy(label), positives, everything - positives):
                self._keep(term, label, everything)
        self._order_by_error(0)

    def all_classes_at_once(self) -> None:
        measure = measures.SignificantLaplace(len(self.of_class), self.settings.significance / 100)
        search = Beam(self.index, self.labels, measure, self.settings.beam, negations=True)
        for term in cover(search, self.uncovered, self.uncovered - self.uncovered):
            if not self._keep(term, self._commonest(term.cases), self.uncovered):
                break

    def until_consistent(self) -> None:
        """A case with unknowns may match every term that fits another class's case. It waits for a later
        round, whose rules come after those that have taken that case away.
        """
        labels = _agreed_labels(self.index.slots.by_case, self.labels)
        slots = self.index.slots
        incomplete = CaseSet.of((slots.by_case == slots.first[1:] - 1).any(axis=1))
        in_play = self.uncovered
        while len(present := np.unique(labels[in_play.cases()])) > 1:
            placed, waiting = len(self.rules), np.zeros(len(labels), np.bool_)
            for label in present.tolist():
                positives = in_play & CaseSet.of(labels == label)
                negatives = in_play - positives
                waiting[Widening(self.index, 1).inseparable(positives & incomplete, negatives)] = True
                search = _Consistent(self._consistent_search(labels, label), self.index)
                for term in cover(search, positives - CaseSet.of(waiting), negatives):
                    self._keep(term, label, in_play)
            self._order_by_error(placed)
            in_play = CaseSet.of(waiting)

    def ruleset(self) -> Ruleset:
        rules = tuple(rule._replace(number=number) for number, rule in enumerate(self.rules, 1))
        return Ruleset(rules, self._commonest(self.uncovered))

    def _greedy(self, label: int) -> Search:
        class_count = len(self.of_class)
        if self.settings.criterion == "entropy":
            return Greedy(self.index, (self.labels - label) % class_count, measures.Entropy(class_count))
        m = self.settings.prior_weight if self.settings.criterion == "m-estimate" else 0
        return Greedy(self.index, _against_rest(self.labels, label), measures.MEstimate(m, self._prior(label)))

    def _consistent_search(self, labels: IntArray, label: int) -> Search:
        if self.settings.method == "aq11":
            return Star(self.index, self.settings.beam)
        if self.settings.search == "hsg":
            return Widening(self.index, self.settings.beam)
        measure = measures.Consistency(self.settings.prior_weight, self._prior(label))
        return Beam(self.index, _against_rest(labels, label), measure, self.settings.beam)

    def _prior(self, label: int) -> float:
        return float(self.class_counts[label] / len(self.labels))

    def _commonest(self, cases: CaseSet) -> int:
        """Ties go to the class with more cases in all, and then to the first."""
        counts = [
            (cases.count_common(members), total)
            for members, total in zip(self.of_class, self.class_counts, strict=True)
        ]
        return counts.index(max(counts))

    def _keep(self, term: Term, label: int, rated_on: CaseSet) -> bool:
        """Add a term's rule, unless it would never fire, or would do the default's job."""
        covered = rated_on
        for selector in term.selectors:
            covered &= self.index.select(selector)
        total = len(covered)
        error = f32((total - covered.count_common(self.of_class[label]) + 1) / (total + 2))
        if not term.selectors or error >= f32(WEAKEST_ERROR):
            return False
        if len(self.rules) == MOST_RULES:
            raise InputError(
                f"a ruleset holds at most {MOST_RULES} rules, and these cases need more; "
                "learn from a sample, or use --method tree"
            )
        self.rules.append(Rule(0, self.index.slots.conditions(term.selectors), label, error))
        self.uncovered -= covered
        self.progress(Progress("Covering cases", len(self.labels) - len(self.uncovered), len(self.labels)))
        return True

    def _order_by_error(self, start: int) -> None:
        self.rules[start:] = sorted(self.rules[start:], key=lambda rule: rule.error)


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
