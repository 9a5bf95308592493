import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.metric import fit_metric
from tests.clusters.problems import blobs, brute_distances, cases_from


def distances(training, others, **options):
    metric = fit_metric(training, **options)
    return metric.distances(metric.distance_to(metric.points(training.values)).table(metric.points(others.values)))


@given(
    st.integers(2, 12),
    st.integers(1, 9),
    st.integers(0, 3),
    st.sampled_from([0, 0.1, 0.6]),
    st.booleans(),
    st.booleans(),
)
def test_the_distance_is_the_documented_one(count, continuous, nominal, unknown, manhattan, scale):
    cases = blobs(count, continuous, nominal, unknown=unknown, seed=count)
    table = distances(cases, cases, manhattan=manhattan, scale=scale)
    np.fill_diagonal(table, 0)
    assert (table == table.T).all()
    np.testing.assert_allclose(
        table, brute_distances(cases, manhattan, "range" if scale else "none"), rtol=1e-5, atol=1e-6
    )


def test_other_cases_are_scaled_by_the_training_range():
    training = cases_from([[10, 0], [20, 1]], nominal=1)
    others = cases_from([[40, 0], [15, 3], [np.nan, 1]], nominal=1)
    assert distances(training, others, manhattan=True).tolist() == [[3, 3], [1.5, 1.5], [1.5, 0.5]]


def test_the_whole_range_of_float32_gives_finite_distances():
    wide, narrow = cases_from([[-3e38], [3e38], [0]]), cases_from([[0], [1e-40]])
    assert distances(wide, wide)[0].tolist() == [0, 1, 0.5]
    assert np.isfinite(distances(narrow, wide)).all()
    for cases in (wide, narrow):
        with pytest.raises(InputError, match=r"x0 runs from .* too extreme to leave unscaled"):
            fit_metric(cases, scale=False)
