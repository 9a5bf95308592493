from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.spatial.distance import squareform

from c45py.clusters.hierarchy.build import hierarchy
from c45py.clusters.settings import HIERARCHIES, SCALES
from c45py.clusters.space import space_of
from tests.clusters.problems import blobs, brute_distances, cases_from

LINKAGES = ["single", "complete", "average", "ward"]


def matrix(dendrogram):
    return np.column_stack([dendrogram.children, dendrogram.heights, dendrogram.sizes[dendrogram.cases :]])


def members(dendrogram):
    sets = [frozenset([case]) for case in range(dendrogram.cases)]
    for left, right in dendrogram.children:
        sets.append(sets[left] | sets[right])
    return dict(zip(sets[dendrogram.cases :], dendrogram.heights, strict=True))


@pytest.mark.parametrize("method", LINKAGES)
@pytest.mark.parametrize("count, width", [(2, 1), (300, 1), (1200, 9)])
def test_numeric_linkages_equal_scipys(method, count, width):
    cases = blobs(count, width)
    dendrogram, expected = hierarchy(space_of(cases, scale="none"), method, jobs=2), linkage(cases.values, method)
    np.testing.assert_allclose(matrix(dendrogram), expected, rtol=1e-6)
    k = min(count, 7)
    assert len(set(zip(dendrogram.cut(k), fcluster(expected, k, "maxclust"), strict=True))) == k
    assert dendrogram.clusters_at(expected[0, 2]) == count - 1


@pytest.mark.parametrize("method", LINKAGES)
@pytest.mark.parametrize("manhattan", [False, True])
@pytest.mark.parametrize("scale", SCALES)
def test_mixed_linkages_equal_scipys_on_brute_force_distances(method, manhattan, scale):
    cases = blobs(60, 6, 3, unknown=0.12)
    expected = linkage(squareform(brute_distances(cases, manhattan, scale)), method)
    np.testing.assert_allclose(matrix(hierarchy(space_of(cases, manhattan, scale), method)), expected, rtol=1e-5)


def test_ward_tells_apart_what_float32_products_cannot():
    cases = cases_from(blobs(200, 3).values / 100 + np.repeat([[0], [5000]], 100, axis=0) * [1, 0, 0])
    found = hierarchy(space_of(cases, scale="none"), "ward")
    np.testing.assert_allclose(matrix(found), linkage(cases.values, "ward"), rtol=1e-6)


def diana(table, group):
    """Each cluster's diameter, straight from the definition."""
    if len(group) == 1:
        return {}
    rest, splinter = list(group), []
    while len(rest) > 1:
        keenness = [
            table[i, rest].sum() / (len(rest) - 1) - table[i, splinter].sum() / max(len(splinter), 1) for i in rest
        ]
        if max(keenness) <= 0:
            break
        splinter.append(rest.pop(np.argmax(keenness)))
    return {frozenset(group): table[np.ix_(group, group)].max()} | diana(table, rest) | diana(table, splinter)


@pytest.mark.parametrize("manhattan", [False, True])
def test_divisive_follows_the_definition(manhattan):
    cases = blobs(70, 5, 2, unknown=0.1)
    expected = diana(brute_distances(cases, manhattan), range(70))
    assert members(hierarchy(space_of(cases, manhattan), "divisive")) == pytest.approx(expected, rel=1e-5)


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 2, np.nan])] * 3), max_size=12), st.sampled_from(HIERARCHIES))
def test_with_ties_each_height_still_fits_its_clusters(rows, method):
    cases = cases_from([(0, 0, 0), (2, 2, 2), *rows], nominal=1)
    dendrogram, table = hierarchy(space_of(cases), method), brute_distances(cases)
    assert is_valid_linkage(matrix(dendrogram))
    sets = [[case] for case in range(len(cases))] + [list(group) for group in members(dendrogram)]

    def error(group):
        return sum(table[pair] ** 2 for pair in combinations(group, 2)) / len(group)

    for (left, right), height in zip(dendrogram.children, dendrogram.heights, strict=True):
        between, both = table[np.ix_(sets[left], sets[right])], sets[left] + sets[right]
        expected = {
            "single": between.min(),
            "complete": between.max(),
            "average": between.mean(),
            "ward": max(0, 2 * (error(both) - error(sets[left]) - error(sets[right]))) ** 0.5,
            "divisive": table[np.ix_(both, both)].max(),
        }
        assert height == pytest.approx(expected[method], abs=1e-3)
