"""The Python API gives what the commands give."""

import csv
import io
import pickle
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import c45py as api

WEATHER = [["sunny", 30, "no"], ["sunny", None, "no"], ["rain", 18, "yes"], ["rain", 21, "yes"]]


def kinds(cases):
    return {attribute.name: attribute.values or attribute.kind.value for attribute in cases.schema.attributes}


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ((), {}),
        (
            ("-g", "-s", "-m3", "-c10", "-p"),
            {"gain": True, "groups": True, "min_cases": 3, "confidence": 10, "soft": True},
        ),
        (("-t3", "-w12", "-i4"), {"trials": 3, "window": 12, "increment": 4}),
    ],
)
def test_saved_trees_are_the_commands(c45py, arguments, options):
    c45py("tree", "-f", "data/labor-neg", *arguments)
    api.fit(api.load("data/labor-neg"), **options).save("mine")
    for suffix in "tree", "unpruned":
        assert Path(f"mine.{suffix}").read_bytes() == Path(f"data/labor-neg.{suffix}").read_bytes()
    assert c45py("export", "-f", "mine").out == str(api.load_model("data/labor-neg"))


def test_saved_rules_are_the_commands(c45py):
    c45py("tree", "-f", "data/diabetes", "-t2", "-m5")
    c45py("rules", "-f", "data/diabetes", "-c10", "-r2", "-F20", "-a")
    options = {"confidence": 10, "redundancy": 2, "fisher": 20, "annealing": True}
    model = api.fit_rules(api.load("data/diabetes"), trials=2, min_cases=5, **options)
    model.save("mine")
    assert Path("mine.rules").read_bytes() == Path("data/diabetes.rules").read_bytes()
    assert str(model) == str(api.load_model("mine", rules=True))


@pytest.mark.parametrize("rules", [False, True])
def test_answers_are_the_commands(c45py, rules):
    model = (api.fit_rules if rules else api.fit)(api.load("data/labor-neg"))
    model.save("m")
    model = pickle.loads(pickle.dumps(model))
    test, option = Path("data/labor-neg.test"), ["--rules"] * rules
    outcome = c45py("predict", "-f", "m", test, "--explain", *option)
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert list(model.predict(test)) == [row["class"] for row in rows]
    assert model.explain(test) == [row["explanation"] for row in rows]
    assert model.report(test) == outcome.err
    assert model.export("sql", table="t") == c45py("export", "-f", "m", "--to", "sql", "--table", "t", *option).out


@pytest.mark.parametrize(
    "unknown", [{}, {"v": "?"}, [[None]], [{"v": "c"}], np.array([[np.nan]]), pd.DataFrame({"v": [pd.NA]})]
)
def test_an_unknown_value_is_shared_among_the_branches(write, unknown):
    model = api.fit(api.load(write(names="y, n.\nv: a, b.", data="a,y\n" * 2 + "b,n\n" * 3)))
    assert list(model.predict(unknown)) == ["n"]
    assert model.predictions(unknown).confidence == pytest.approx([0.6])


@pytest.mark.parametrize("reading", [{}, {"dtype": str}, {"dtype": object}, {"dtype_backend": "numpy_nullable"}])
def test_a_frame_gives_the_cases_of_its_table(folder, reading):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"size": random.normal(size=80), "count": random.integers(9, size=80)})
    table = table.assign(
        colour=random.choice(["red", "Blue", "green"], 80), flag=table["size"] > 0, code=table["count"] + 5
    )
    table.mask(random.random(table.shape) < 0.1).assign(kind=random.choice([2, 10], 80)).to_csv("t.csv", index=False)
    ours, theirs = api.load(pd.read_csv("t.csv", **reading), nominal="code"), api.load("t.csv", nominal="code")
    assert ours.schema.classes == theirs.schema.classes == ("2", "10")
    assert [a.kind for a in ours.schema.attributes] == [a.kind for a in theirs.schema.attributes]
    assert kinds(ours)["colour"] == ("Blue", "green", "red")
    np.testing.assert_array_equal(ours.values, theirs.values)
    np.testing.assert_array_equal(ours.labels, theirs.labels)


def test_columns_are_typed_chosen_and_left_out():
    table = pd.DataFrame({"id": list("abcdef"), "c": [0, 1, 0, 1, 0, None], "skip": 1, "same": "s"})
    table["level"] = pd.Categorical([3, 1, 3, 1, None, 3], categories=[3, 2, 1])
    with pytest.warns(UserWarning) as notes:
        cases = api.load(table, target="c", ignore=["skip"])
    assert kinds(cases) == {"id": "ignore", "skip": "ignore", "same": ("s",), "level": ("3", "2", "1")}
    assert (cases.schema.classes, len(cases)) == (("0", "1"), 5)
    assert [str(note.message) for note in notes] == [
        "data:6: rows with no class are left out (1 in all)",
        "data: `id` differs in every row, and is ignored",
    ]


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, "?", ""])
def test_every_shape_of_data_and_every_missing_value_give_the_same_cases(missing):
    rows = [["a", Decimal("0.1"), "y"], ["b", 2, "n"], [missing, missing, "n"]]
    columns = dict(zip(["x0", "x1", "class"], zip(*rows, strict=True), strict=True))
    table = pd.DataFrame(columns)
    for data in rows, np.array(rows, object), columns, table, table.to_dict("records"):
        cases = api.load(data)
        assert kinds(cases) == {"x0": ("a", "b"), "x1": "continuous"}
        np.testing.assert_array_equal(cases.values, np.float32([[0, 0.1], [1, 2], [np.nan, np.nan]]))


def test_columns_are_matched_by_name_and_values_by_text():
    table = pd.DataFrame(WEATHER * 3, columns=["sky", "heat", "play"])
    model = api.fit(api.load(table))
    assert model.report(table[["play", "heat", "sky"]].assign(extra=1)).startswith("Tested 12, errors 0")
    assert model.report(api.load(table[:2])).startswith("Tested 2, errors 0")
    assert list(model.predict([])) == []
    assert list(model.predict(table.iloc[2])) == ["yes"]
    assert list(model.predict({"heat": [1, 2], "sky": ["sunny", "rain"]})) == ["no", "yes"]
    with pytest.raises(api.InputError, match="no column `sky`; did you mean `skies`"):
        model.predict(table.rename(columns={"sky": "skies"}))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: api.load([[1.0, "a"], [1e39, "b"]]), "data:2: `x0` is infinite or too large"),
        (lambda: api.load([[n, "a"] for n in (1, 2, "oops", 4)]), "data:3: `oops` is not a number"),
        (lambda: api.load([[1], [2]], ["a"]), "one class for each row"),
        (lambda: api.load([1, 2]), "a row for each case"),
        (lambda: api.load(WEATHER, nominal=["z"]), "no column `z`"),
        (lambda: api.fit(api.load(WEATHER), min_cases=0.5), "min_cases must be a whole number from 1"),
        (lambda: api.fit_rules(api.load(WEATHER), confidence=float("nan")), "confidence must be a number"),
        (lambda: api.fit(api.load(WEATHER)).predict([["rain"]]), "a row has 1 values"),
        (lambda: api.fit(api.load(WEATHER)).predict([["rain", "hot"]]), "data:1: `hot` is not a number"),
        (lambda: api.fit(api.load(WEATHER)).report([["rain", 1]]), "no case has one of the model's classes"),
        (lambda: api.fit(api.load(WEATHER)).export("doc"), "not a format"),
    ],
)
def test_bad_input_is_named(mistake, message):
    with pytest.raises(api.InputError, match=message):
        mistake()


def test_saving_never_replaces_the_users_names_file(folder):
    names = Path("data/iris.names").read_bytes()
    iris, weather = api.fit(api.load("data/iris")), api.fit(api.load(WEATHER))
    iris.save("data/iris")
    with pytest.raises(api.InputError, match="use another stem"):
        weather.save("data/iris")
    assert Path("data/iris.names").read_bytes() == names
    iris.save("m")
    weather.save("m")
    assert api.load_model("m").classes == ("no", "yes")


def test_importing_the_package_loads_nothing_heavy():
    script = (
        "import c45py, sys; print('numpy' in sys.modules); c45py.fit; print({'sklearn', 'pandas'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "set()"]
