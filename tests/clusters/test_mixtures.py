import numpy as np
import pytest
from scipy.stats import norm
from sklearn.datasets import load_iris, load_wine
from sklearn.mixture import GaussianMixture

from c45py.clusters.learn import learn_clusters
from c45py.clusters.profiles import Normal, named_component
from c45py.clusters.settings import ClusterSettings
from tests.clusters.problems import blobs, cases_from


def mixture(cases, test=None, **settings):
    return learn_clusters(cases, ClusterSettings(method="em", **settings), test)


@pytest.mark.parametrize(
    "cases, k",
    [
        (cases_from(load_iris().data), 3),
        (cases_from(load_wine().data), 4),
        (blobs(500, 4, apart=1), 4),
        (blobs(9000, 6, groups=7), 7),
    ],
)
def test_the_likelihood_is_no_worse_than_scikit_learns(cases, k):
    values = cases.values.astype(float)
    peer = GaussianMixture(k, covariance_type="diag", random_state=0).fit(values)
    fit = mixture(cases, k=k).model
    assert fit.log_likelihood / len(cases) >= peer.score(values) - 1e-6
    assert fit.bic + 2 * fit.log_likelihood == pytest.approx(peer.bic(values) + 2 * len(cases) * peer.score(values))


def joint_densities(result, cases):
    table = np.tile(result.model.mixture.weights, (len(cases), 1))
    for c in range(result.k):
        component = named_component(result.model.mixture, c, result.space, cases.schema)
        for column, each in zip(cases.values.T.astype(float), component.values(), strict=True):
            known = ~np.isnan(column)
            values = column[known]
            table[known, c] *= (
                norm.pdf(values, *each) if isinstance(each, Normal) else np.take([*each.values()], values.astype(int))
            )
    return table


def test_a_mixed_fit_is_a_maximum_of_the_likelihood_without_the_unknowns():
    cases, test = blobs(300, 3, 2, unknown=0.2), blobs(20, 3, 2, unknown=0.5)
    result = mixture(cases, test, k=3, tolerance=1e-12)
    assert result.model.log_likelihood == pytest.approx(np.log(joint_densities(result, cases).sum(axis=1)).sum())
    for members in (result.training, result.test):
        joint = joint_densities(result, members.cases)
        np.testing.assert_allclose(members.probabilities, joint / joint.sum(axis=1, keepdims=True), atol=1e-5)
        assert (members.labels == joint.argmax(axis=1)).all()
    known = ~np.isnan(cases.values)
    for c, weights in enumerate(result.training.probabilities.T):
        component = named_component(result.model.mixture, c, result.space, cases.schema)
        x, w = cases.values[known[:, 0], 0], weights[known[:, 0]]
        mean = np.average(x, weights=w)
        assert component["x0"] == pytest.approx((mean, np.average((x - mean) ** 2, weights=w) ** 0.5), abs=1e-4)
        share = np.average(cases.values[known[:, 4], 4] == 1, weights=weights[known[:, 4]])
        assert component["n1"]["b"] == pytest.approx(share, abs=1e-3)


def test_each_iteration_raises_the_likelihood():
    gains = np.diff(mixture(blobs(200, 3, 2, apart=0.5, unknown=0.2), start=(1, 2, 3)).model.log_likelihoods)
    assert len(gains) > 5 and gains.min() > 0


def test_bic_is_not_fooled_by_repeated_values():
    rounded = cases_from(np.random.default_rng(0).normal(0, 1.5, (400, 2)).round())
    assert mixture(rounded, max_k=6, restarts=3).k == 1
