"""`c45py.apriori` gives what the command gives, from whatever holds the baskets."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import c45py as api

pytestmark = pytest.mark.usefixtures("folder")
BASKETS = [line.split() for line in (Path(__file__).parents[1] / "data/baskets.txt").read_text().splitlines()]
ITEMS = sorted(set().union(*BASKETS))
ONE_HOT = pd.DataFrame([[item in basket for item in ITEMS] for basket in BASKETS], columns=ITEMS)
LONG = pd.DataFrame([(n, item) for n, basket in enumerate(BASKETS) for item in basket], columns=["receipt", "item"])
BY_COLUMNS = {"basket": "receipt", "item": "item"}


def as_json(result):
    def plain(value):
        return list(value) if isinstance(value, tuple) else None if value == np.inf else pytest.approx(value, abs=1e-8)

    return [{name: plain(value) for name, value in row.items()} for row in result]


@pytest.mark.filterwarnings("ignore:.*read as a basket")
@pytest.mark.parametrize(
    ("data", "options"),
    [
        (lambda: BASKETS, {}),
        (lambda: map(set, BASKETS), {}),
        (lambda: [(*basket, None, np.nan, basket[0]) for basket in BASKETS], {}),
        (lambda: LONG.groupby("receipt")["item"].apply(list), {}),
        (lambda: pl.Series(BASKETS), {}),
        (lambda: pd.DataFrame([(basket + [None] * 4)[:4] for basket in BASKETS]), {}),
        (lambda: None, {"baskets": Path("data/baskets.txt")}),
        (lambda: None, {"baskets": BASKETS}),
        (lambda: ONE_HOT, {}),
        (lambda: ONE_HOT.astype(int), {}),
        (lambda: ONE_HOT.astype(float), {}),
        (lambda: ONE_HOT.astype("boolean"), {}),
        (lambda: ONE_HOT.astype(pd.SparseDtype(bool, False)), {}),
        (lambda: ONE_HOT.to_dict("records"), {}),
        (lambda: pl.DataFrame(ONE_HOT.to_dict("list")), {}),
        (lambda: api.load(ONE_HOT, labelled=False, target=""), {}),
        (lambda: LONG.sample(frac=1, random_state=0), BY_COLUMNS),
        (lambda: LONG.astype("category"), BY_COLUMNS),
        (lambda: pl.DataFrame(LONG.to_dict("list")), BY_COLUMNS),
    ],
)
def test_any_input_gives_the_commands_rules(c45py, data, options):
    out = c45py("apriori", "--baskets", "data/baskets.txt", "-s", "20%", "-c", "0.5", "--format", "json").out
    assert json.loads(out)["rules"] == as_json(api.apriori(data(), support=0.2, confidence="50%", **options))


def test_cases_take_the_keywords_of_load(c45py):
    out = c45py("apriori", "-f", "data/weather.csv", "--class-rules", "--ignore", "outlook", "--format", "json").out
    frame = pd.read_csv("data/weather.csv", dtype=str)
    for data, options in [
        ("data/weather.csv", {"ignore": "outlook"}),
        (frame, {"ignore": [0]}),
        (frame.iloc[:, 1:-1], {"classes": frame["play"]}),
        (api.load(frame, ignore="outlook"), {}),
    ]:
        assert json.loads(out)["rules"] == as_json(api.apriori(data, class_rules=True, **options))


def test_a_frame_has_the_columns_of_the_csv_even_when_it_is_empty():
    frame = api.apriori(BASKETS, support=0.4).to_frame()
    assert frame.to_dict("records") == [
        {"lhs": ("milk",), "rhs": ("bread",), "count": 5, "support": 0.5, "confidence": 5 / 6}
        | {"lift": 50 / 42, "leverage": 0.08, "conviction": 1.8}
    ]
    assert api.apriori(BASKETS, support=1).to_frame().dtypes[2:].equals(frame.dtypes[2:])
    assert list(api.apriori(BASKETS, min_count=7, itemsets="all").to_frame()) == ["items", "count", "support"]


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ([[7, 10], [10, 7, 3], [7, 10]], {}),
        (pd.DataFrame({"receipt": [1, 1, 2, 2, 2, 3, 3], "item": [7, 10, 10, 7, 3, 7, 10]}), BY_COLUMNS),
        (pd.DataFrame({7: [1, 1, 1], 3: [0, 1, 0], 10: [1, 1, 1]}), {}),
    ],
)
def test_items_come_back_as_they_were_given(data, options):
    result = api.apriori(data, itemsets="maximal", min_count=1, exclude=3, **options)
    assert [row["items"] for row in result] == [(7, 10)]


def test_rows_of_flags_are_a_one_hot_table_and_an_empty_basket_counts():
    for data in [[1, 0], [1, 1], [0, 0], [1, 0]], np.array([[1, 0], [1, 1], [0, 0], [1, 0]], bool):
        assert list(api.apriori(data, itemsets="all", min_count=2)) == [{"items": ("x0",), "count": 3, "support": 0.75}]
    assert api.apriori([["a"], []], itemsets="all", min_count=1).baskets == 2


@pytest.mark.parametrize("count", range(1, 12))
def test_a_float_is_the_fraction_that_it_stands_for(count):
    assert api.apriori([["a"]] * 11, itemsets="all", support=count / 11).min_count == count


def test_the_report_and_the_picture(folder):
    result = api.apriori(BASKETS)
    assert repr(result) == f"<c45py apriori: {len(result)} rules from 10 baskets>"
    assert "milk -> bread" in str(result)
    assert "give support='20%' confidence=" in str(result)
    result.plot("p.png")
    assert (folder / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("data", "options", "error", "message"),
    [
        (LONG, {}, api.InputError, "basket='receipt' item='item'"),
        (LONG, {"basket": "receipt"}, api.InputError, "basket= and item= go together"),
        (LONG, {"basket": "reciept", "item": "item"}, api.InputError, "did you mean `receipt`"),
        ("data/baskets.txt", {}, api.InputError, "give the file to baskets="),
        (["tea jam", "tea"], {}, api.InputError, "data:1: a basket must be a list"),
        ([], {}, api.InputError, "there are no baskets"),
        (BASKETS, {"support": 40}, api.InputError, "support: 40 is more than the whole"),
        (BASKETS, {"support": float("nan")}, api.InputError, "not a number"),
        (BASKETS, {"top": 0}, api.InputError, "top must be a whole number from 1 up"),
        (BASKETS, {"support": 0.1, "min_count": 2}, api.InputError, "min_count= cannot go with support="),
        (BASKETS, {"rhs": "Milk"}, api.InputError, "for rhs=, the input has no item 'Milk'; did you mean 'milk'"),
        (BASKETS, {"separator": ";"}, api.InputError, "not for a list of baskets"),
        ([list(range(40))], {"min_count": 1}, api.InputError, "a lower max_length="),
        (BASKETS, {"min_support": 0.1}, TypeError, "did you mean `support`"),
        (None, {}, TypeError, "either data or baskets="),
    ],
)
def test_mistakes_are_named_as_keywords(data, options, error, message):
    with pytest.raises(error, match=message):
        api.apriori(data, **options)
