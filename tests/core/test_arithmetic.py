import ctypes
import platform

import numpy as np
import pytest
from scipy.stats import beta

from c45py.core.pessimism import PessimisticError
from c45py.core.stream import RandomStream


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="the peer is glibc")
def test_the_stream_is_glibcs():
    libc = ctypes.CDLL(None)
    libc.srandom(1)
    stream = RandomStream()
    assert [stream.draw() * 2**31 for _ in range(1000)] == [libc.random() for _ in range(1000)]


def test_a_shuffle_is_a_permutation():
    order = np.arange(100, dtype=np.int32)
    RandomStream().shuffle(order.data)
    assert order[0] == 84  # 100 × 1804289383 / 2³¹
    assert sorted(order) == list(range(100))


@pytest.mark.parametrize(("cases", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_the_books_limits_for_no_errors(cases, rate):
    assert PessimisticError(25).extra_errors(cases, 0) / cases == pytest.approx(rate, abs=5e-4)


@pytest.mark.parametrize("percent", [5, 10, 25])
@pytest.mark.parametrize(("cases", "errors"), [(50, 5), (200, 60), (1000, 30)])
def test_the_limit_is_near_the_exact_binomial_one(percent, cases, errors):
    exact = beta.ppf(1 - percent / 100, errors + 1, cases - errors) * cases
    assert errors + PessimisticError(percent).extra_errors(cases, errors) == pytest.approx(exact, rel=0.06)
