import numpy as np
from scipy.stats import zscore
from sklearn.decomposition import PCA

from c45py.clusters.projection import project
from c45py.clusters.space import space_of
from tests.clusters.problems import blobs, cases_from


def test_the_axes_are_scikit_learns_components_and_name_their_strongest_attributes():
    cases = blobs(200, 6)
    scores = zscore(cases.values.astype(float), ddof=1)
    peer = PCA(2).fit(scores)
    for axis, loadings, positions in zip(
        project(space_of(cases), cases), peer.components_, peer.transform(scores).T, strict=True
    ):
        np.testing.assert_allclose(axis.positions, positions, atol=1e-4)
        assert f"\n{loadings.max():+.2f} x{loadings.argmax()}" in axis.name


def test_a_nominal_attribute_is_named_once_with_a_value():
    cases = cases_from([[x, x, code] for x in (0, 1, 2) for code in (0, 1)], nominal=1)
    assert [axis.name.split("\n")[1] for axis in project(space_of(cases), cases)] == [
        "+0.71 x0   +0.71 x1",
        "+0.71 n0 = a",
    ]
