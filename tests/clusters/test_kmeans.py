import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from c45py.clusters.learn import learn_clusters
from c45py.clusters.scores import adjusted_rand
from c45py.clusters.settings import METHODS, ClusterSettings
from c45py.clusters.space import space_of
from tests.clusters.problems import blobs, brute_distances, cases_from


def cluster(cases, test=None, jobs=1, **settings):
    return learn_clusters(cases, ClusterSettings(**settings), test, jobs)


@pytest.mark.parametrize("count, width, k", [(50, 2, 3), (2000, 7, 9)])
def test_the_same_start_gives_scikit_learns_clusters(count, width, k):
    cases, test = blobs(count, width, apart=0.7), blobs(100, width, seed=1)
    values = cases.values.astype(float)
    peer = KMeans(k, init=values[:k], n_init=1, tol=0).fit(values)
    ours = cluster(cases, test, start=range(1, k + 1), scale="none")
    assert (ours.training.labels == peer.labels_).all()
    assert (ours.test.labels == peer.predict(test.values.astype(float))).all()
    assert ours.model.iterations == peer.n_iter_
    assert ours.errors.sum() == pytest.approx(peer.inertia_)
    np.testing.assert_allclose(ours.centres, peer.cluster_centers_, atol=1e-9)


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_mixed_iterations_equal_brute_force(distance):
    manhattan = distance == "manhattan"
    cases = blobs(300, 5, 3, apart=0.7, unknown=0.15)
    start = np.flatnonzero(~np.isnan(cases.values).any(axis=1))[:4]
    ours = cluster(cases, start=start + 1, distance=distance, scale="range", verbose=True)
    values, centres = cases.values.astype(float), cases.values[start].astype(float)
    ranges = np.nanmax(values, axis=0) - np.nanmin(values, axis=0)

    def separations():
        sizes = abs(values[:, None] - centres)
        terms = np.dstack([sizes[..., :5] / ranges[:5], np.minimum(sizes[..., 5:], 1)])
        return np.nansum(terms if manhattan else terms**2, axis=2)

    for step in ours.model.trace:
        labels = separations().argmin(axis=1)
        for c in range(4):
            own = values[labels == c]
            centres[c, :5] = (np.nanmedian if manhattan else np.nanmean)(own[:, :5], axis=0)
            centres[c, 5:] = (own[:, 5:, None] == range(4)).sum(axis=0).argmax(axis=1)
        assert step.error == pytest.approx(separations()[range(300), labels].sum())
    assert (ours.training.labels == separations().argmin(axis=1)).all()
    np.testing.assert_allclose(ours.centres, centres, atol=1e-9)


def test_the_default_error_is_no_worse_than_scikit_learns():
    for seed in range(3):
        cases = blobs(6000, 6, groups=12, apart=3, seed=seed)
        peer = KMeans(12, random_state=seed).fit(cases.values.astype(float))
        assert cluster(cases, k=12, scale="none").errors.sum() <= peer.inertia_ * (1 + 1e-6)


def test_a_far_case_that_the_sample_misses_gets_its_cluster():
    cases = blobs(60_000, 2, groups=2, apart=9)
    cases.values[[7, 30_001]] = [[1e5, 0], [0, 1e5]]
    assert sorted(cluster(cases, k=4, scale="none").sizes)[:2] == [1, 1]


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 2, np.nan])] * 2), max_size=10), st.integers(1, 12), st.booleans())
def test_no_cluster_ends_empty(rows, k, manhattan):
    cases = cases_from([(0, 0), (2, 2), *rows], nominal=1)
    k = space_of(cases).distinct(k)
    for choice in ({"k": k, "restarts": 2}, {"start": range(1, k + 1)}):
        result = cluster(cases, distance="manhattan" if manhattan else "euclidean", **choice)
        assert len(result.sizes) == k and result.sizes.all() and result.model.converged


@pytest.mark.parametrize("method, count", [("kmeans", 140_000), ("em", 20_000), ("ward", 1500), ("divisive", 1100)])
def test_threads_change_nothing(method, count):
    cases = blobs(count, 3, 1, unknown=0.02)
    one, three = (cluster(cases, jobs=jobs, method=method, k=4, restarts=2) for jobs in (1, 3))
    assert (one.training.labels == three.training.labels).all()
    assert one.centres.tolist() == three.centres.tolist() and one.errors.tolist() == three.errors.tolist()


@pytest.mark.parametrize("method", METHODS)
def test_auto_finds_plain_groups(method):
    result = cluster(blobs(200, 5, groups=4, apart=12), method=method, restarts=3)
    assert result.k == 4 and max(result.choice.scores) == 10


def test_silhouettes_equal_scikit_learns():
    cases = blobs(60, 3, 2, unknown=0.1)
    result = cluster(cases, method="average", k=12)
    labels = result.training.labels
    widths = silhouette_samples(brute_distances(cases), labels, metric="precomputed")
    assert 1 in result.sizes and result.silhouette == pytest.approx(widths.mean(), abs=1e-6)
    assert result.silhouettes == pytest.approx([widths[labels == c].mean() for c in range(12)], abs=1e-6)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=1))
def test_the_rand_index_equals_scikit_learns(pairs):
    matrix = np.array([[pairs.count((row, column)) for column in range(4)] for row in range(3)])
    assert adjusted_rand(matrix) == pytest.approx(adjusted_rand_score(*zip(*pairs, strict=True)))
