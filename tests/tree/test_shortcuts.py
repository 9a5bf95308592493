"""No shortcut may change a bit: each is compared with the long way round."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from c45py.tree.training import partitioner

SEEDS = st.integers(0, 2**32)


def problem(seed, cases, value_counts, classes=3, unknown_rates=0.0, decimals=2):
    """A noisy problem. A value count of 0 makes a continuous attribute."""
    random = np.random.default_rng(seed)
    columns = [random.integers(n, size=cases) if n else random.normal(size=cases).round(decimals) for n in value_counts]
    signals = [random.normal(size=n)[column] if n else column for n, column in zip(value_counts, columns, strict=True)]
    scores = random.normal(size=(classes, len(signals))) ** 3 @ signals + random.normal(size=(classes, cases))
    values = np.column_stack(columns).astype(np.float32) + np.float32(0)
    values[random.random(values.shape) < unknown_rates] = np.nan
    attributes = tuple(
        Attribute(f"a{i}", Kind.NOMINAL if n else Kind.CONTINUOUS, tuple(map(str, range(n))))
        for i, n in enumerate(value_counts)
    )
    return Cases(Schema(attributes, tuple(map(str, range(classes)))), values, scores.argmax(0).astype(np.int32))


def bits(learned):
    """Each node's fields, but for where its value groups and class weights are stored."""
    return [
        (
            [array.tobytes() for array in tree._replace(tally=tree.class_weights())[:-4]],
            [tree.test(node) for node in np.flatnonzero(tree.kind == 3)],
        )
        for tree in (tree for trial in learned.trials for tree in trial)
    ]


@settings(max_examples=25)
@given(
    SEEDS,
    st.integers(20, 1500),
    st.integers(2, 6),
    st.sampled_from([0, 0.03, 0.3]),
    st.sampled_from([1, 2, 5]),
    st.sampled_from([1, 2, 40]),
    st.booleans(),
)
def test_screened_thresholds_are_those_of_trying_all(seed, size, classes, unknown, decimals, least, gain):
    cases = problem(seed, size, [0, 0, 0], classes, unknown, decimals)
    options = TreeSettings(gain=gain, min_cases=least)
    assert bits(learn_trees(cases, options)) == bits(learn_trees(cases, options, Run(verbosity=3)))


@pytest.mark.parametrize("unknown", [0, 0.1])
def test_screening_where_float32_noise_is_large(unknown):
    cases = problem(1, 40_000, [0, 0], 2, unknown, decimals=3)
    options = TreeSettings(min_cases=4000)
    assert bits(learn_trees(cases, options)) == bits(learn_trees(cases, options, Run(verbosity=3)))


@settings(max_examples=25)
@given(SEEDS, st.integers(20, 600), st.integers(2, 5), st.sampled_from([0, 0.1]), st.booleans())
def test_screened_mergers_are_those_of_trying_all(seed, size, classes, unknown, gain):
    cases = problem(seed, size, [30, 7, 100], classes, unknown)
    options = TreeSettings(gain=gain, groups=True)
    assert bits(learn_trees(cases, options)) == bits(learn_trees(cases, options, Run(verbosity=3)))


@given(SEEDS, st.integers(5, 3000), st.booleans(), st.sampled_from([1.0, 25.0, 90.0]))
def test_presorting_gives_the_tree_of_sorting_at_each_node(seed, size, groups, confidence):
    complete = problem(seed, size, [0, 4, 0, 12, 0])
    complete.values[:, -1] = 0
    # An attribute that is never known is never tested, but takes the learner off the presorted path.
    incomplete = complete.take(np.arange(size))
    incomplete.values[:, -1] = np.nan
    options = TreeSettings(groups=groups, confidence=confidence)
    assert bits(learn_trees(complete, options)) == bits(learn_trees(incomplete, options))


@pytest.mark.parametrize(
    ("unknown_rates", "options"),
    [
        (0, TreeSettings()),
        (0, TreeSettings(groups=True)),
        (0.05, TreeSettings()),
        (0.05, TreeSettings(groups=True)),
        ([0, 0, 0, 0.002, 0, 0, 0, 0, 0.3, 0], TreeSettings()),
        (0, TreeSettings(trials=1, window=10_000)),
    ],
)
def test_any_number_of_threads_gives_the_same_bits(unknown_rates, options):
    cases = problem(2, 12_000, [0, 3, 0, 9, 0, 0, 2, 0, 5, 0], unknown_rates=np.array(unknown_rates))
    alone = bits(learn_trees(cases, options))
    assert all(bits(learn_trees(cases, options, Run(jobs))) == alone for jobs in (2, 5))


def test_threads_prune_a_large_tree_alike():
    cases = problem(4, 60_000, [0, 3, 0, 9, 2, 5], decimals=1)
    assert bits(learn_trees(cases, TreeSettings(), Run(3))) == bits(learn_trees(cases, TreeSettings()))


def test_indexed_branches_are_those_of_scanning(monkeypatch):
    cases = problem(3, 4000, [400, 0, 300], 2, 0.01)
    indexed = learn_trees(cases, TreeSettings(gain=True, confidence=100))
    assert indexed.tree.branches[0] > partitioner.MOST_SCANS
    monkeypatch.setattr(partitioner, "MOST_SCANS", 10**6)
    assert bits(learn_trees(cases, TreeSettings(gain=True, confidence=100))) == bits(indexed)
