from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata, zscore
from sklearn.metrics import adjusted_rand_score

from c45py.clusters.learn import learn_clusters
from c45py.clusters.scaling import fit_ranks, ranked
from c45py.clusters.settings import SCALES, ClusterSettings
from c45py.clusters.space import space_of
from tests.clusters.problems import blobs, brute_distances, cases_from

TRIANGLE, ROW = [[0, 0], [10, 0], [5, 9]], [[0, 0], [10, 10], [20, 20]]


def agreement(cases, groups, **settings):
    return adjusted_rand_score(groups, learn_clusters(cases, ClusterSettings(k=3, **settings)).training.labels)


@given(
    st.integers(2, 20),
    st.integers(0, 6),
    st.integers(1, 3),
    st.sampled_from([0, 0.1, 0.6]),
    st.booleans(),
    st.sampled_from(list(SCALES)),
)
def test_each_scale_gives_the_documented_distance(count, continuous, nominal, unknown, manhattan, scale):
    cases = blobs(count, continuous, nominal, unknown=unknown, seed=count)
    space = space_of(cases, manhattan, scale)
    table = space.metric.distances(space.distance().table(space.points))
    np.fill_diagonal(table, 0)
    np.testing.assert_allclose(table, brute_distances(cases, manhattan, scale), rtol=1e-5, atol=1e-5)


def test_many_cases_far_from_zero_become_z_scores_on_any_number_of_threads():
    cases = cases_from(np.random.default_rng(0).lognormal(size=(150_000, 2)) + np.array([0, 1e6]))
    points = space_of(cases).points
    np.testing.assert_allclose(points, zscore(cases.values.astype(float), ddof=1), atol=1e-5)
    assert (points == space_of(cases, jobs=2).points).all()


@pytest.mark.parametrize("scale", ["spread", "rank"])
def test_the_whole_range_of_float32_is_scaled(scale):
    assert space_of(cases_from([[-3e38, 1e-40], [0, 2e-40], [3e38, 3e-40]]), scale=scale).points == pytest.approx(
        np.array([[-1, -1], [0, 0], [1, 1]]), abs=1e-4
    )


def test_ranks_of_many_values_are_near_the_exact_ones():
    cases = cases_from(np.random.default_rng(0).lognormal(0, 2, (30_000, 1)))
    exact = 100 * (rankdata(cases.values, axis=0) - 0.5) / len(cases)
    np.testing.assert_allclose(ranked(cases.values, fit_ranks(cases)), exact, atol=0.101)


def test_new_values_take_ranks_among_the_training_values():
    ranks = fit_ranks(cases_from([[1], [3], [3], [100], [np.nan]]))
    new = cases_from([[-5], [2], [3], [1e9], [np.nan]]).values
    np.testing.assert_array_equal(ranked(new, ranks).ravel(), [12.5, 31.25, 50, 87.5, np.nan])


@pytest.mark.parametrize("share, nominal", [(0.5, 1), (0.2, 1), (0.03, 1), (0.5, 0), (0.2, 0), (0.03, 0)])
@pytest.mark.parametrize(
    "method, centres", [*product(["kmeans", "average", "complete", "em"], [TRIANGLE, ROW]), ("ward", TRIANGLE)]
)
def test_a_random_two_valued_column_does_not_hide_three_groups(method, share, centres, nominal):
    random, groups = np.random.default_rng(1), np.arange(300) % 3
    values = np.array(centres)[groups] + random.normal(size=(300, 2))
    cases = cases_from(np.column_stack([values, random.random(300) < share]), nominal)
    assert agreement(cases, groups, method=method) == 1


@pytest.mark.parametrize("codes, term", [([0, 1], 4 / np.pi), ([0, 1, 2], 1.5), ([0] * 9 + [1], 2)])
def test_around_modes_only_an_even_split_is_held_back(codes, term):
    space = space_of(cases_from(np.array(codes)[:, None], nominal=1), around_modes=True)
    assert space.metric.mismatch_terms == pytest.approx([term])


def test_ranks_find_groups_in_skewed_amounts():
    random, groups = np.random.default_rng(0), np.arange(300) % 3
    cases = cases_from(np.exp(4 * groups[:, None] + random.normal(size=(300, 3))))
    assert agreement(cases, groups, scale="rank") > 0.95 > 0.3 > agreement(cases, groups)


@pytest.mark.parametrize("seed", range(4))
def test_a_mixture_does_not_close_in_on_a_column_of_two_numbers(seed):
    random, groups = np.random.default_rng(seed), np.arange(300) % 3
    values = np.array(ROW)[groups] + random.normal(size=(300, 2))
    assert agreement(cases_from(np.column_stack([values, random.random(300) < 0.35])), groups, method="em") == 1
