from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from math import isnan, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2, entropy

from c45py.concepts.covering import learn
from c45py.concepts.covering.bins import Selector, ValueBins
from c45py.concepts.covering.chi_squared import chi_squared_point
from c45py.concepts.covering.index import BinnedCases
from c45py.concepts.covering.measures import SignificantLaplace
from c45py.concepts.covering.star import Star
from c45py.concepts.covering.tally import ConditionCounts, Shortlist
from c45py.concepts.covering.terms import Conjunction
from c45py.core.bitsets import CaseSet
from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema
from c45py.learners.covering import Aq11, Cn2, Nsc, SequentialCovering
from c45py.learners.registry import fit
from c45py.model.conditions import TestKind
from c45py.validation.scores import evaluate

CONSISTENT = [Nsc(), Nsc(search="hsg"), Aq11()]
GREEDY = [SequentialCovering(criterion=criterion) for criterion in ("entropy", "frequency", "m-estimate")]
EVERY_METHOD = [*CONSISTENT, *GREEDY, Cn2()]


def learn_by_covering(cases, method):
    return fit(method, cases).ruleset


def cases_of(value_counts, rows, labels, class_count=2):
    """A value count of 0 makes an attribute continuous."""
    attributes = tuple(
        Attribute(f"a{n}", Kind.NOMINAL if count else Kind.CONTINUOUS, tuple(map(str, range(count))))
        for n, count in enumerate(value_counts)
    )
    schema = Schema(attributes, tuple(map(str, range(class_count))))
    return Cases(schema, np.array(rows, np.float32), np.array(labels, np.int32))


def holds(conditions, row):
    def satisfied(condition):
        value = row[condition.test.attribute]
        if condition.test.kind is TestKind.THRESHOLD:
            return value > condition.test.cut if condition.branch else value <= condition.test.cut
        return value in condition.values

    return all(map(satisfied, conditions))


def errors(ruleset, cases):
    given = [
        next((r.label for r in ruleset.rules if holds(r.conditions, row)), ruleset.default) for row in cases.values
    ]
    return int(np.count_nonzero(given != cases.labels))


@st.composite
def small_cases(draw):
    value_counts = draw(st.lists(st.sampled_from([0, 1, 2, 4]), min_size=1, max_size=4))
    cells = (st.sampled_from([*range(count or 6)] * 2 + [nan]) for count in value_counts)
    rows = draw(st.lists(st.tuples(*cells), min_size=1, max_size=25))
    class_count = draw(st.integers(1, 3))
    labels = [draw(st.integers(0, class_count - 1)) for _ in rows]
    return cases_of(value_counts, rows, labels, class_count)


@settings(max_examples=150)
@given(small_cases(), st.sampled_from(CONSISTENT), st.sampled_from([1, 5]))
def test_nsc_and_aq11_err_only_where_identical_cases_disagree(cases, method, beam):
    votes = defaultdict(Counter)
    for row, label in zip(cases.values, cases.labels, strict=True):
        votes[row.tobytes()][label] += 1
    unavoidable = sum(tally.total() - max(tally.values()) for tally in votes.values())
    assert errors(learn_by_covering(cases, replace(method, beam=beam)), cases) == unavoidable


@pytest.mark.parametrize("method", CONSISTENT)
def test_the_second_monks_problem_is_learned_without_error(method):
    sizes = (3, 3, 2, 3, 4, 2)
    rows = list(product(*map(range, sizes)))
    cases = cases_of(sizes, rows, [row.count(0) == 2 for row in rows])
    assert errors(learn_by_covering(cases, method), cases) == 0


@pytest.mark.parametrize("method", CONSISTENT)
def test_a_rule_for_a_single_case_fires_however_many_classes_there_are(method):
    cases = cases_of([0], [[n] for n in range(12)], range(12), 12)
    ruleset = learn_by_covering(cases, method)
    assert [rule.error for rule in ruleset.rules] == pytest.approx([1 / 3] * 12)
    assert errors(ruleset, cases) == 0


@given(small_cases(), st.sampled_from([*GREEDY, Cn2(significance=100)]))
def test_a_rule_stores_its_laplace_error(cases, method):
    left = list(zip(cases.values, cases.labels, strict=True))
    for number, rule in enumerate(learn_by_covering(cases, method).rules, 1):
        covered = [label for row, label in left if holds(rule.conditions, row)]
        wrong = len(covered) - covered.count(rule.label)
        assert (rule.number, rule.error) == (number, pytest.approx((wrong + 1) / (len(covered) + 2)))
        assert rule.conditions and rule.error < 0.7
        if isinstance(method, Cn2):  # whose rules are judged on the cases that reach them
            left = [(row, label) for row, label in left if not holds(rule.conditions, row)]


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_a_plain_concept_is_found_and_holds_on_new_cases(method):
    random = np.random.default_rng(1)
    rows = np.column_stack([random.integers(0, count, 900) for count in (20, 3, 4, 200)])
    cases = cases_of([0, 3, 4, 0], rows, np.where(rows[:, 0] > 11, 2, rows[:, 1] == 1), 3)
    ruleset = learn_by_covering(cases.take(np.arange(600)), method)
    assert errors(ruleset, cases.take(np.arange(600, 900))) == 0
    assert len(ruleset.rules) <= 6


def test_the_criterion_decides_between_a_small_pure_rule_and_a_large_good_one():
    rows = [(1, 0)] * 2 + [(0, 1)] * 31 + [(0, 0)] * 40
    cases = cases_of([2, 2], rows, [0] * 32 + [1] * 41)
    bins = ValueBins(cases)

    def first_attribute_chosen(criterion):
        search = learn.greedy_search(BinnedCases(bins), cases.labels, 0, criterion, 10)
        return search.find(CaseSet.of(cases.labels == 0), CaseSet.of(cases.labels == 1)).selectors[0].column

    assert [first_attribute_chosen(method.criterion) for method in GREEDY] == [0, 0, 1]


def test_cn2_passes_over_what_chance_would_give():
    cases = cases_of([2], [[0], [0], [0], [1], [1], [1]], [0, 0, 1, 0, 1, 1])
    assert learn_by_covering(cases, Cn2()).rules == ()
    assert len(learn_by_covering(cases, Cn2(significance=60)).rules) == 1


def noisy_cases(count, concept, noise, seed=0):
    random = np.random.default_rng(seed)
    rows = random.integers(0, 120, (count, 3))
    return cases_of([0, 0, 0], rows, concept(*rows.T) ^ (random.random(count) < noise))


@pytest.mark.parametrize("method", [SequentialCovering(), Cn2()])
def test_large_noisy_data_gets_few_rules_and_nearly_the_least_possible_error(method):
    training, test = (noisy_cases(10_000, lambda x, y, z: (x > 80) | (y < 30), 0.1, seed) for seed in (0, 1))
    pruned, unpruned = fit(method, training), fit(replace(method, pruning="none"), training)
    assert pruned.size < 30 < 300 < unpruned.size
    assert evaluate(pruned, test).errors < 1100 < evaluate(unpruned, test).errors


@pytest.mark.parametrize("method", [*GREEDY, Cn2()])
def test_pure_noise_gets_next_to_no_rules(method):
    assert fit(method, noisy_cases(10_000, lambda x, y, z: x < 0, 0.5)).size < 10


@pytest.mark.parametrize("method", [SequentialCovering(criterion="entropy"), Cn2()])
def test_a_chessboard_is_not_taken_for_noise(method):
    training, test = (noisy_cases(10_000, lambda x, y, z: (x // 30 + y // 30) % 2, 0, seed) for seed in (0, 1))
    assert evaluate(fit(method, training), test).errors < 1000


@pytest.mark.parametrize("method", [SequentialCovering(), Cn2()])
def test_a_rare_class_keeps_its_rule_in_large_data(method):
    training, test = (noisy_cases(20_000, lambda x, y, z: (x < 6) & (y < 6), 0, seed) for seed in (0, 1))
    assert evaluate(fit(method, training), test).errors < 5 < np.count_nonzero(test.labels)


@pytest.mark.parametrize("method", [SequentialCovering(), Cn2()])
def test_small_data_is_not_pruned(method):
    cases = noisy_cases(500, lambda x, y, z: x > 60, 0.2)
    assert learn_by_covering(cases, method) == learn_by_covering(cases, replace(method, pruning="none"))


@pytest.mark.parametrize("seed", range(12))
def test_ruling_out_blocks_of_cuts_loses_none_of_the_best(seed):
    random, count, classes, least, strictness = np.random.default_rng(seed), 1500, 2 + seed % 2, 20, seed % 3
    x = random.random(count).round(3)
    labels = np.where(random.random(count) < 0.3 * np.sin(seed + 5 * x), 0, random.integers(classes, size=count))
    bins = ValueBins(cases := cases_of([0], x[:, None], labels, classes))
    measure = SignificantLaplace(classes, count, 1.0)
    measure.expect(cases.class_counts())
    tally = ConditionCounts(bins, cases.labels, measure, False, np.zeros(count, np.int32).data)
    tally.count(everything := CaseSet.of(np.ones(count, bool)))
    ends = Shortlist(3)
    tally.evaluate(Conjunction((), everything), ends, Shortlist(1, 2), np.full(classes, least).data, strictness)

    totals = np.bincount(labels)
    below = np.cumsum([np.bincount(bins.by_column[0], labels == label) for label in range(classes)], axis=1).T[:-1]
    kept = np.vstack([below, totals - below])
    right, size, before = kept.max(axis=1), kept.sum(axis=1), totals[kept.argmax(axis=1)]
    parts = [(before, count), (right, size), (before - right, count - size)]
    whole, inside, outside = (n * entropy([k, n - k]) for k, n in parts)
    allowed = (right >= least) & (2 * (whole - inside - outside) >= strictness * np.log(count))
    scores = np.sort(((right + 1) / (size + classes))[allowed & (size - right < count - totals.max())])
    assert ends.score_to_beat == (scores[-3] if len(scores) >= 3 else -1)


def test_the_envelope_is_simplified_by_absorption():
    """(eyes = blue ∨ hair = fair ∨ glasses = yes) ∧ (eyes = blue) is eyes = blue."""
    blue = fair = yes = 0
    seed, others, negatives = (blue, fair, yes), [(blue, 1, 1), (1, fair, 1), (1, 1, yes)], [(1, 1, 1), (1, fair, yes)]
    cases = cases_of([2, 2, 2], [seed, *others, *negatives], [0, 0, 0, 0, 1, 1])
    index, positives = BinnedCases(ValueBins(cases)), CaseSet.of(cases.labels == 0)

    def envelope(*against):
        terms = [Conjunction((), CaseSet.of(np.ones(6, bool)))]
        for negative in against:
            terms = Star(index, 10).multiplied(terms, 0, negative, positives)
        return [[(c.test.attribute, c.values) for c in index.bins.conditions(term.selectors)] for term in terms]

    assert envelope(4) == [[(0, (blue,))], [(1, (fair,))], [(2, (yes,))]]
    assert envelope(5) == envelope(4, 5) == envelope(5, 4) == [[(0, (blue,))]]


def test_the_index_selects_exactly_even_between_its_marks():
    random = np.random.default_rng(2)
    rows = np.column_stack([random.integers(0, 700, 1000), random.integers(0, 300, 1000)]).astype(float)
    rows[random.random(rows.shape) < 0.1] = nan
    bins = ValueBins(cases_of([0, 300], rows, [0] * 1000))
    index = BinnedCases(bins)
    for column, negated in list(product((0, 1), (False, True))) * 10:
        start, stop = sorted(random.integers(bins.first[column], bins.first[column + 1], 2).tolist())
        inside = (start <= bins.by_column[column]) & (bins.by_column[column] < stop)
        expected = [case for case in range(1000) if inside[case] != negated and not isnan(rows[case, column])]
        assert index.select(Selector(column, start, stop, negated)).cases().tolist() == expected


@pytest.mark.parametrize(("freedom", "chance"), list(product([1, 2, 7, 300], [0.00001, 0.1, 0.9])))
def test_chi_squared_agrees_with_scipy(freedom, chance):
    assert chi_squared_point(freedom, chance) == pytest.approx(chi2.isf(chance, freedom))
