"""Continuous attributes as items."""

from collections import Counter
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema
from c45py.itemsets.binning import entropy_cuts
from c45py.itemsets.items import baskets_of


def items_of(values, method, bins):
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ())
    cases = Cases(schema, np.array(values, np.float32).reshape(-1, 1), np.full(len(values), -1, np.int32))
    baskets, *_ = baskets_of(cases, method, bins)
    return [baskets.names[item] for item in baskets.items]


@pytest.mark.parametrize(
    ("values", "method", "bins", "counts"),
    [
        (range(1, 10), "frequency", None, {"x<=3": 3, "3<x<=6": 3, "x>6": 3}),
        ([0] * 20 + [1, 2, 3, 4], "frequency", 3, {"x<=0": 20, "0<x<=2": 2, "x>2": 2}),
        ([1, 2, 3, 4] + [9] * 20, "frequency", 3, {"x<=3": 3, "3<x<=4": 1, "x>4": 20}),
        ([0, 1, 1, np.nan], "frequency", 3, {"x=0": 1, "x=1": 2}),
        ([0.1, 0.2, 0.3, 0.4], "frequency", 2, {"x<=0.2": 2, "x>0.2": 2}),
        ([0, 1, 2, 10], "width", 3, {"x<=3.333": 3, "x>6.667": 1}),
        ([5, 5], "width", 3, {"x=5": 2}),
        ([1, 2], "width", 1, {"1<=x<=2": 2}),
        ([np.nan], "width", 3, {}),
    ],
)
def test_intervals(values, method, bins, counts):
    assert Counter(items_of(values, method, bins)) == counts


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False, width=32), min_size=1, max_size=60),
    st.sampled_from(["frequency", "width"]),
    st.sampled_from([1, 2, 3, 5, 50]),
)
def test_every_item_is_true_of_its_case(values, method, bins):
    items = items_of(values, method, bins)
    assert len(set(items)) <= bins
    for value, item in zip(values, items, strict=True):
        assert eval(item.replace("x=", "x=="), {"x": np.float32(value)})


def entropy(cases):
    return -sum(n / len(cases) * log2(n / len(cases)) for n in Counter(label for _, label in cases).values())


def fayyad_irani(cases):
    n = len(cases)
    splits = [(cases[:i], cases[i:]) for i in range(1, n) if cases[i - 1][0] < cases[i][0]]
    if not splits:
        return []
    low, high = min(splits, key=lambda split: round(sum(len(part) * entropy(part) for part in split), 6))
    gain = entropy(cases) - (len(low) * entropy(low) + len(high) * entropy(high)) / n
    k, k_low, k_high = (len({label for _, label in part}) for part in (cases, low, high))
    delta = log2(3**k - 2) - (k * entropy(cases) - k_low * entropy(low) - k_high * entropy(high))
    return [*fayyad_irani(low), low[-1][0], *fayyad_irani(high)] if gain > (log2(n - 1) + delta) / n else []


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 2), st.integers(1, 12)), max_size=12))
def test_entropy_cuts_follow_the_paper(runs):
    cases = sorted((value, label) for value, label, repeats in runs for _ in range(repeats))
    values, labels = np.array(cases, np.int32).reshape(-1, 2).T
    assert entropy_cuts(values.astype(np.float32), labels, 99).tolist() == fayyad_irani(cases)


def test_bins_caps_the_entropy_cuts_at_the_best():
    labels = np.array([0] * 20 + [1] * 40 + [2] * 60, np.int32)
    assert entropy_cuts(np.arange(120, dtype=np.float32), labels, 2).tolist() == [59]
