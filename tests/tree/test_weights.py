"""A weight of k is k copies, and neither the order of the cases nor the way that unknowns are shared leaves a trace."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c45py.core.run import Run
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from tests.tree.test_shortcuts import SEEDS, bits, problem

UNKNOWN_RATES = st.sampled_from([0, 0.02, 0.3])


@settings(max_examples=60)
@given(SEEDS, st.integers(5, 400), UNKNOWN_RATES, st.booleans(), st.sampled_from([3, 200]))
def test_a_weight_of_k_is_k_copies(seed, size, unknown, groups, most):
    cases = problem(seed, size, [0, 4, 0, 12], unknown_rates=unknown, decimals=1)
    weights = np.random.default_rng(seed).integers(1, most + 1, size)
    options = TreeSettings(groups=groups, min_cases=most)
    copied = learn_trees(cases.take(np.arange(size).repeat(weights)), options)
    assert bits(learn_trees(replace(cases, weights=weights.astype(np.float32)), options)) == bits(copied)


@settings(max_examples=40)
@given(SEEDS, st.integers(5, 800), st.sampled_from([0.02, 0.3, 0.8]), st.booleans(), st.booleans())
def test_copying_unknowns_gives_the_tree_of_lending_them(seed, size, unknown, groups, weighted):
    cases, random = problem(seed, size, [0, 3, 0, 37], unknown_rates=unknown), np.random.default_rng(seed)
    if weighted:
        cases = replace(cases, weights=random.lognormal(size=size).astype(np.float32))
    options = TreeSettings(groups=groups, gain=True)
    shuffled = cases.take(random.permutation(size))
    assert bits(learn_trees(cases, options)) == bits(learn_trees(shuffled, options, Run(verbosity=1)))


@pytest.mark.parametrize("unknown", [0, 0.1])
def test_weighted_thresholds_are_those_of_trying_all_on_any_number_of_threads(unknown):
    cases = problem(5, 9000, [0, 3, 0, 0], unknown_rates=unknown)
    cases = replace(cases, weights=np.random.default_rng(0).lognormal(size=9000).astype(np.float32))
    options = TreeSettings(min_cases=150)
    assert bits(learn_trees(cases, options, Run(3))) == bits(learn_trees(cases, options, Run(verbosity=3)))


def test_a_deep_tree_whose_copies_of_unknowns_outgrow_the_margin():
    cases = problem(0, 6000, [0], classes=2)
    cases.values[:, 0], cases.labels[:] = np.arange(6000), np.arange(6000) // 150 % 2
    cases.values[::2, 0] = np.nan
    copied = learn_trees(cases, TreeSettings(gain=True))
    assert copied.trials[0].unpruned.size > 60
    assert bits(copied) == bits(learn_trees(cases, TreeSettings(gain=True), Run(verbosity=1)))
