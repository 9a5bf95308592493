"""Each shortcut of the rule learner against the exhaustive evaluation that it stands for."""

import math
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c45py.core.bitsets import packed
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.conditions import TestKind
from c45py.model.rule_index import RuleIndex
from c45py.rules import events
from c45py.rules.coding import log_factorials
from c45py.rules.covers import Cover, Covers
from c45py.rules.generalising.index import NodeCases
from c45py.rules.generalising.significance import significance
from c45py.rules.learn import learn_rules
from c45py.rules.selection.coverage import ClassCovers
from c45py.rules.selection.subset import Subset
from c45py.rules.settings import RuleSettings
from c45py.rules.usage import rule_usage
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from tests.export.samples import model_of

SEEDS = st.integers(0, 2**32)


def noisy_cases(seed, count):
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(count, 2)).round(1) + 0.0
    values = np.column_stack([numbers, rng.integers(3, size=count), rng.integers(7, size=count)]).astype(np.float32)
    labels = np.digitize(numbers.sum(axis=1) + values[:, 3] % 2 + rng.normal(0, 0.7, count), [0, 1.5]).astype(np.int32)
    values[rng.random(values.shape) < 0.03 * (seed % 2)] = np.nan
    continuous = [Attribute(name, Kind.CONTINUOUS) for name in "xy"]
    nominal = [Attribute(f"n{size}", Kind.NOMINAL, tuple("abcdefg"[:size])) for size in (3, 7)]
    return Cases(Schema((*continuous, *nominal), ("p", "q", "r")), values, labels)


def satisfied(condition, values):
    column, test = values[:, condition.test.attribute], condition.test
    if test.kind is TestKind.THRESHOLD:
        return column > test.cut if condition.branch else column <= test.cut
    return np.isin(column, condition.values)


@pytest.mark.parametrize(
    ("seed", "count", "groups"), [(0, 64, False), (1, 300, True), (2, 700, False), (3, 4200, True)]
)
def test_every_count_in_generalising_is_that_of_a_scan_of_all_cases(seed, count, groups):
    cases = noisy_cases(seed, count)
    trees = [
        trial.unpruned for trial in learn_trees(cases, TreeSettings(groups=groups, min_cases=1 + count // 100)).trials
    ]
    heard = []
    learn_rules(cases, trees, RuleSettings(), Run(trace=heard.append, verbosity=1))
    rounds = 0
    for event in heard:
        if isinstance(event, events.LeafStarted):
            wrong = cases.labels != event.label
        elif isinstance(event, events.RoundEnded):
            fails = [~satisfied(rating.absent, cases.values) for rating in event.estimates[1:]]
            total = np.sum(fails, axis=0)
            for rating, excused in zip(event.estimates, [0, *fails], strict=True):
                matched = total == excused
                assert (rating.matched, rating.errors) == (matched.sum(), (matched & wrong).sum())
            rounds += 1
    assert rounds > 10


@settings(max_examples=30)
@given(SEEDS, st.sampled_from([60, 2000, 40_000]), st.floats(0.05, 0.95), st.sampled_from([0.0, 0.01, 0.3]))
def test_a_climb_takes_the_first_best_toggle_by_exact_counts(seed, count, share, noise):
    rng = np.random.default_rng(seed)
    positive = (np.arange(count) < share * count) ^ (rng.random(count) < noise)
    fired = np.zeros((70, count), bool)
    for row in fired:
        start = int(rng.random() * min(1.0, share + 0.1) * count)
        row[start : start + int((count / 3) ** rng.random())] = True
    covers = [Cover(np.flatnonzero(words).astype(np.int32), words[words != 0]) for words in map(packed, fired)]
    costs = (rng.integers(2, 12, len(fired)) + rng.choice([0, 1e-4, 0.3], len(fired))).astype(np.float32)
    subset = Subset(ClassCovers.of(Covers.joined(covers), packed(positive)), costs, count, log_factorials(len(costs)))
    subset.choose(rng.random(len(costs)) < rng.random())
    for step in range(80):
        subset.assess()
        gains = [subset.gain(rule) for rule in range(len(costs))]
        best = subset.best_toggle()
        assert best == (gains.index(max(gains)) if max(gains) > 0 else -1)
        subset.toggle(best if best >= 0 and step % 5 else int(rng.integers(len(costs))))
    chosen = subset.chosen()
    depth = fired[chosen].sum(axis=0)
    for rule, row in enumerate(fired):
        alone = row & (depth == chosen[rule])
        assert subset.tally(rule) == ((alone & positive).sum(), (alone & ~positive).sum())


@pytest.mark.parametrize("seed", range(6))
def test_bounds_that_last_for_many_steps_hide_no_best_toggle(seed):
    """A few broad rules set the slopes, and many narrow ones move the subset a little at a time."""
    rng, count = np.random.default_rng(seed), 64 * 1000
    share = rng.uniform(0.2, 0.8)
    positive = (np.arange(count) < share * count) ^ (rng.random(count) < [0.0005, 0.02, 0.2][seed % 3])
    broad = np.array_split(np.arange(int(share * 1000), dtype=np.int32), 3)
    covers = [Cover(places, np.full(len(places), 2**64 - 1, np.uint64)) for places in broad]
    for words in np.bitwise_and.reduce(rng.integers(2**64, size=(400, 4, 2), dtype=np.uint64), axis=1):
        covers.append(Cover(rng.choice(1000, 2, replace=False).astype(np.int32), words))
    costs = rng.uniform(2, 30, len(covers)).round(1).astype(np.float32)
    subset = Subset(ClassCovers.of(Covers.joined(covers), packed(positive)), costs, count, log_factorials(len(costs)))
    subset.choose((rng.random(len(costs)) < 0.6) | (np.arange(len(costs)) < len(broad)))
    for _ in range(150):
        subset.assess()
        gains = [subset.gain(rule) for rule in range(len(costs))]
        best = subset.best_toggle()
        assert best == (gains.index(max(gains)) if max(gains) > 0 else -1)
        subset.toggle(best if best >= 0 else int(rng.integers(len(broad), len(costs))))


@given(st.tuples(*[st.integers(0, 9) | st.integers(0, 1500)] * 4))
def test_the_exact_test_stops_only_once_no_term_can_count(cells):
    wrong, barred_wrong, right, barred_right = cells
    table = log_factorials(sum(cells))
    major, minor = (cells[:2], cells[2:]) if wrong + barred_wrong > right + barred_right else (cells[2:], cells[:2])
    a, b = sum(major), sum(minor)
    column = 0 if major[0] * b > minor[0] * a else 1
    r = major[column] + minor[column]
    total = 0.0
    for cell in range(major[column], min(r, a) + 1):
        divisor = table[cell] + table[r - cell] + table[a - cell] + table[b - r + cell] + table[a + b]
        total += math.exp(table[a] + table[b] + table[r] + table[a + b - r] - divisor)
    assert significance(table.data, wrong + right, wrong, barred_wrong + barred_right, barred_wrong) == f32(total)


def test_the_tables_after_each_drop_are_those_of_a_fresh_evaluation():
    cases = noisy_cases(1, 1500)
    (ruleset,) = learn_rules(
        cases, [trial.unpruned for trial in learn_trees(cases, TreeSettings()).trials], RuleSettings(redundancy=100)
    )
    cases = noisy_cases(3, 500)
    evaluation = rule_usage(ruleset, cases, dropping=True)
    assert len(evaluation.tables) > 3
    counts = np.zeros((len(ruleset.rules), 4), int)
    live = list(range(len(ruleset.rules)))
    for table in evaluation.tables:
        counts[table.positions] = table.counts
        rules = [ruleset.rules[position] for position in live]
        first = RuleIndex(rules).first(cases.values)
        for place, rule in enumerate(rules):
            own = cases.take(first == place)
            right = own.labels == rule.label
            next_right = (
                own.labels == model_of(ruleset._replace(rules=rules[place + 1 :]), cases.schema).predict(own).labels
            )
            expected = [len(own), sum(~right), sum(right & ~next_right), sum(next_right & ~right)]
            assert counts[live[place]].tolist() == expected
        assert table.dropped == next((rule for rule in live if counts[rule, 3] > counts[rule, 2]), None)
        live = [position for position in live if position != table.dropped]
    assert evaluation.given.tolist() == model_of(evaluation.kept, cases.schema).predict(cases).labels.tolist()


def test_threads_change_nothing(monkeypatch):
    monkeypatch.setattr("c45py.core.workers.SECONDS_BEFORE_WORKERS", 0)
    monkeypatch.setattr("c45py.rules.generalising.index.LEAST_CELLS_FOR_THREADS", 0)
    monkeypatch.setattr("c45py.rules.selection.search.LEAST_RULES_FOR_THREADS", 0)
    monkeypatch.setattr("c45py.rules.learn.MOST_LEAVES_AT_ONCE", 7)
    cases = noisy_cases(5, 2000)
    trees = [trial.unpruned for trial in learn_trees(cases, TreeSettings(trials=2)).trials]
    assert learn_rules(cases, trees, RuleSettings(), Run(4)) == learn_rules(cases, trees, RuleSettings(), Run(1))


def test_the_index_is_freed_without_waiting_for_the_garbage_collector(monkeypatch):
    """Or each fold of a cross-validation would leave its own in memory."""
    indexes = []

    def noted(*arguments):
        indexes.append(weakref.ref(index := NodeCases(*arguments)))
        return index

    monkeypatch.setattr("c45py.rules.learn.NodeCases", noted)
    cases = noisy_cases(5, 100)
    learn_rules(cases, [learn_trees(cases, TreeSettings()).trials[0].unpruned], RuleSettings())
    assert [index() for index in indexes] == [None]
