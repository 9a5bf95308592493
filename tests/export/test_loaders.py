"""A value means the same to the command, the API and exported code, however the training file is loaded."""

import csv
import io
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow.csv
import pytest

import c45py as api
from tests.export.engines import in_postgresql
from tests.export.postgresql import PROGRAMS

COLUMNS = {
    "yes and no": ["yes", "no"],
    "capitals": ["TRUE", "FALSE"],
    "mixed case": ["True", "false", "true", "FALSE"],
    "letters": ["T", "F"],
    "lone letters": ["a", "A"],
    "padded": [" red ", "blue", "red", " blue"],
    "words": ["Red", "Blue", "RED", "blue"],
    "accents": ["Été", "Öl", "ÉTÉ", "öl", "E\u0301te\u0301", "ÖL"],
    "sodium": ["Na", "K"],
    "zero and one": ["1", "0"],
    "codes": ["1.00", "2.00", "1", "2"],
    "decimal codes": ["1.50", "0.5"],
    "leading zeros": ["02134", "00501"],
    "signs": ["+1", "-1"],
    "dates": ["2024-01-10", "2024-02-29"],
}
FRAMES = {"pandas": pd.read_csv, "polars": pl.read_csv, "arrow": pyarrow.csv.read_csv}


def in_sqlite(query, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("cases", database)
        return [name for name, *_ in database.execute(query)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("unknown", [[], [""]], ids=["complete", "with an unknown"])
@pytest.mark.parametrize("learner", ["tree", "cn2"])
@pytest.mark.parametrize("kind", COLUMNS)
def test_every_loader_gives_the_commands_classes(c45py, write, kind, learner, unknown):
    cells = [*COLUMNS[kind] * 4, *unknown]
    write(csv="v,risk\n" + "".join(f"{cell},{['high', 'low'][i % 2]}\n" for i, cell in enumerate(cells)))
    nominal = ["--nominal", "v"] * ("codes" in kind or kind in ("leading zeros", "signs"))
    c45py("learn", learner, "-f", "t.csv", "--folds", 0, "-o", "m", *nominal)
    expected = [row["class"] for row in csv.DictReader(io.StringIO(c45py("predict", "--model", "m", "t.csv").out))]
    assert expected[: len(COLUMNS[kind]) * 4] == ["high", "low"] * len(COLUMNS[kind]) * 2

    model, namespace = api.load_model("m"), {}
    exec(model.export("python"), namespace)
    query, frame = model.export("sql"), pd.read_csv("t.csv")
    answers = {name: list(model.predict(read("t.csv"))) for name, read in FRAMES.items()}
    answers["duckdb"] = [name for name, *_ in duckdb.connect().execute(query.replace('"cases"', "'t.csv'")).fetchall()]
    answers["sqlite"] = in_sqlite(query, frame)
    answers["sqlite, as text"] = in_sqlite(query, pd.read_csv("t.csv", dtype=str, keep_default_na=False))
    if PROGRAMS:
        answers["postgresql"] = [name for name, *_ in in_postgresql(query, {"v": "TEXT"}, zip(cells))]
    for name, rows in {
        "csv": csv.DictReader(io.StringIO(Path("t.csv").read_text())),
        "pandas": frame.to_dict("records"),
        "polars": pl.read_csv("t.csv").to_dicts(),
    }.items():
        answers[f"python, from {name}"] = [namespace["predict"](row)[0] for row in rows]
    assert answers == dict.fromkeys(answers, expected)


@pytest.mark.parametrize("trained", [("1", "0"), ("true", "false"), ("Yes", "No")])
@pytest.mark.parametrize("given", [(1, 0), (True, False), ("TRUE", "FALSE")])
def test_booleans_and_their_numbers_stand_for_each_other(c45py, write, trained, given):
    write(csv="v,c\n" + "{},on\n{},off\n".format(*trained) * 4)
    model, frame, namespace = api.fit("t.csv"), pd.DataFrame({"v": given}), {}
    exec(model.export("python"), namespace)
    model.save("m.model")
    assert list(model.predict(frame)) == in_sqlite(model.export("sql"), frame) == ["on", "off"]
    assert [namespace["predict"]({"V ": cell})[0] for cell in given] == ["on", "off"]
    assert c45py("predict", "--model", "m.model", stdin=frame.to_csv(index=False)).out.split()[1:] == [
        "on,0.869398,0.130602,0.869398",
        "off,0.869398,0.869398,0.130602",
    ]


def test_a_word_among_numbers_is_never_taken_for_zero():
    model = api.fit({"x": [0, 0, 5, 5, 5], "c": list("aabbb")})
    assert in_sqlite(model.export("sql"), pd.DataFrame({"x": ["tba", "0"]})) == ["b", "a"]


def test_exported_python_refuses_a_key_that_may_be_misspelt():
    exec(api.fit({"age": [0, 0, 5, 5, 5], "c": list("aabbb")}).export("python"), namespace := {})
    assert namespace["predict"]({"age": 0, "id": 7})[0] == "a"
    with pytest.raises(KeyError, match="'age' is missing"):
        namespace["predict"]({"aeg": 0})


@pytest.mark.parametrize("learner", ["tree", "nsc"])
def test_exported_code_reads_the_tables_decimal_commas(c45py, write, learner):
    write(csv="x;c\n" + "70,5;low\n70,75;high\n-1,5;low\n1.200;high\n1.200,5;high\n7;low\n" * 4)
    assert c45py("learn", learner, "-f", "t.csv", "--decimal", ",", "--folds", 0, "-o", "m").status == 0
    model, namespace = api.load_model("m"), {}
    exec(model.export("python"), namespace)
    texts, query = pd.read_csv("t.csv", sep=";", dtype=str), model.export("sql")
    for cases in texts, pd.read_csv("t.csv", sep=";", decimal=",", thousands="."):
        database = duckdb.connect().register("cases", cases.astype({"c": object}))
        assert [name for name, *_ in database.execute(query).fetchall()] == list(texts.c)
        assert in_sqlite(query, cases) == list(texts.c)
        assert [namespace["predict"](row)[0] for row in cases.to_dict("records")] == list(texts.c)
