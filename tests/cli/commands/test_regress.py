"""`c45py regress`, against scikit-learn and the textbook's formulas."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from c45py.baselines import encoding, regression
from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema
from c45py.files.problem import load_problem
from c45py.files.source import Source


def fitted(c45py, *arguments):
    outcome = c45py("regress", *arguments, "--format", "json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def figures(result, key):
    return [each[key] for each in (result["intercept"], *result["terms"])]


@pytest.mark.parametrize("jobs", [1, 3])
def test_numeric_data_gives_scikit_learns_fit(c45py, monkeypatch, jobs):
    monkeypatch.setattr(regression, "CELLS_PER_BATCH", 0)
    monkeypatch.setattr(regression, "FEWEST_ROWS_PER_BATCH", 50)
    result = fitted(c45py, "-f", "data/diabetes", "--target", "age", "-u", "-j", jobs)
    training, test = (cases.values.astype(float) for cases in load_problem(Source("data/diabetes", unseen=True)))
    peer = LinearRegression().fit(training[:, :-1], training[:, -1])
    assert figures(result, "coefficient") == pytest.approx([peer.intercept_, *peer.coef_], rel=1e-9)
    for name, rows in ("training", training), ("test", test):
        rmse = np.sqrt(np.mean((peer.predict(rows[:, :-1]) - rows[:, -1]) ** 2))
        r_squared = peer.score(rows[:, :-1], rows[:, -1])
        assert result[name] == pytest.approx({"cases": len(rows), "rmse": rmse, "r_squared": r_squared})
    design = np.column_stack([np.ones(len(training)), training[:, :-1]])
    variance = result["training"]["rmse"] ** 2 * len(design) / (len(design) - 8)
    assert figures(result, "standard_error") == pytest.approx(
        np.sqrt(variance * np.linalg.inv(design.T @ design).diagonal())
    )


def test_indicators_are_measured_from_the_first_value_that_occurs(c45py, write):
    stem = write(
        names="yes, no.\ny: continuous.\nsize: tiny, small, large, huge.",
        data="1,small,yes\n3,small,no\n10,large,yes\n14,large,no\n?,huge,no\n",
        test="7,huge,yes\n7,?,no\n",
    )
    result = fitted(c45py, "-f", stem, "--target", "y", "-u")
    assert result["references"] == [{"attribute": "size", "value": "small"}]
    assert figures(result, "coefficient") == pytest.approx([2, 10])
    assert result["test"] == {"cases": 2, "rmse": 0, "r_squared": None}  # both get the mean
    assert "no value for `y` are left out (1 in all)" in c45py("regress", "-f", stem, "--target", "y").err


def test_an_unknown_counts_as_the_mean(c45py, write):
    with_gap, filled = (
        fitted(c45py, "-f", write(csv=f"y,x\n1,1\n4,2\n9,{x}\n8,6\n") + ".csv", "--target", "y") for x in ("", 3)
    )
    assert with_gap == filled


def test_a_names_files_case_weight_counts_as_copies(c45py, write):
    rows = [(1, 1, 3), (4, 2, 1), (9, 3, 2), (8, 6, 1)]
    names = "k.\ny: continuous.\nx: continuous.\n"
    stem = write(names=names + "case weight: continuous.\n", data="".join(f"{y},{x},{w},k\n" for y, x, w in rows))
    weighted = figures(fitted(c45py, "-f", stem, "--target", "y"), "coefficient")
    stem = write(names=names, data="".join(f"{y},{x},k\n" * w for y, x, w in rows))
    assert weighted == pytest.approx(figures(fitted(c45py, "-f", stem, "--target", "y"), "coefficient"))


def test_collinear_columns_are_named(c45py, write):
    random = np.random.default_rng(0)
    rows = [
        f"{a:.2f},{c:.2f},{b:.2f},{a + b:.2f},0.1,{'ny'[n % 2]},{n % 2},{a - c + n:.2f}\n"
        for n, (a, b, c) in enumerate(random.normal(1000, 5, (40, 3)).round(2))
    ]
    arguments = ["regress", "-f", write(csv="a,c,b,=sum,flat,odd,bit,y\n" + "".join(rows)) + ".csv", "--target", "y"]
    out = c45py(*arguments).out
    assert "\t=sum: a linear function of a, b\n\tflat: constant\n\tbit: a linear function of odd = y\n" in out
    assert c45py(*arguments, "--format", "csv").out.endswith("\n'=sum,,,\nflat,,,\nbit,,,\n")


@given(seed=st.integers(0, 1000), count=st.integers(1, 12), width=st.integers(0, 8), offset=st.sampled_from([0, 100]))
def test_the_fit_is_the_least_whatever_the_rank(seed, count, width, offset):
    values = np.random.default_rng(seed).integers(3, size=(count, width + 1)).astype(np.float32) + offset
    schema = Schema(tuple(Attribute(f"x{n}", Kind.CONTINUOUS) for n in range(width + 1)), (), target=0)
    result = regression.LeastSquares(Cases(schema, values, np.zeros(count, np.int32))).regression()
    design, targets = np.column_stack([np.ones(count), values[:, 1:] - offset]), values[:, 0].astype(float)
    solution, _, rank, _ = np.linalg.lstsq(design, targets)
    assert (len(result.coefficients), len(result.collinear)) == (rank, width + 1 - rank)
    assert result.training.rmse == pytest.approx(np.sqrt(np.mean((design @ solution - targets) ** 2)), abs=1e-8)
    assert (result.coefficients[0].standard_error is None) == (rank == count)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-f data/iris --target petalwdth", "is not an attribute; did you mean `petalwidth`?"),
        ("-f data/labor-neg --target pension", "`pension` is nominal"),
        ("-f data/iris --target class", "`class` is nominal"),
        ("-f data/iris --target petalwidth --ignore petalwidth", "is ignored"),
        ("-f t --target x", "t.data: no case has a value for `x`"),
    ],
)
def test_refusals(c45py, write, arguments, message):
    write(names="a, b.\nx: continuous.", data="?,a\n")
    outcome = c45py("regress", *arguments.split())
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err


def test_too_many_columns_are_refused(c45py, monkeypatch):
    monkeypatch.setattr(encoding, "MOST_COLUMNS", 10)
    outcome = c45py("regress", "-f", "data/labor-neg", "--target", "duration")
    assert outcome.status == 1
    assert "at most 10 can be fitted; leave some out with --ignore (cost of living adjustment makes 3)" in outcome.err
