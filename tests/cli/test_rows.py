"""Whatever is written for each case has one row for each row of the input, in order."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import c45py as api

repeated = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
CELLS = {"low": ["1", " 1.5 ", '"2"'], "high": ["9", '"8.5"'], "unknown": ["", "?", '""', "NA", " "]}
ROWS = st.lists(st.sampled_from([(kind, cell) for kind, cells in CELLS.items() for cell in cells]), max_size=12)
IDS = ["A", "", '"B, b"', '"two\nlines"', '5" nail', "# 3", "% off"]
TRAINING = "x,c\n" + "1,low\n2,low\n8,high\n9,high\n5,unknown\n5,unknown\n" * 2 + "5,unknown\n"


def table(data, rows, wide):
    """Between the rows of a wider table, a blank line is no row. With one column, it is an empty cell."""
    lines = ["id,x" if wide else "x"]
    for _, cell in rows:
        lines += [""] * data.draw(st.integers(0, 2 * wide)) + [f"{data.draw(st.sampled_from(IDS))}," * wide + cell]
    return "".join(line + data.draw(st.shared(st.sampled_from(["\n", "\r\n", "\r"]), key="end")) for line in lines)


def column(text, name):
    return [row[name] for row in csv.DictReader(io.StringIO(text))]


@repeated
@given(ROWS, st.booleans(), st.booleans(), st.data())
def test_predictions_of_a_table(c45py, write, monkeypatch, rows, wide, in_blocks, data):
    monkeypatch.setattr("c45py.files.blocks.BLOCK_SIZE", 8 if in_blocks else 1 << 16)
    write(csv=TRAINING)
    write("new", csv=(text := table(data, rows, wide)))
    c45py("learn", "-f", "t.csv", "--folds", 0, "-o", "m")
    expected = [kind for kind, _ in rows]
    assert column(c45py("predict", "--model", "m", "new.csv").out, "class") == expected
    piped = c45py("predict", "--model", "m", "--format", "json", "--explain", stdin=text).out
    assert [row["class"] for row in json.loads(piped)["predictions"]] == expected
    assert list(api.load_model("m").predict("new.csv")) == expected


@repeated
@given(ROWS, st.sampled_from([".data", ".arff"]), st.data())
def test_predictions_where_there_are_comments(c45py, write, rows, suffix, data):
    write(csv=TRAINING)
    c45py("learn", "-f", "t.csv", "--folds", 0, "-o", "m")
    comment, text = ("| a, b", "") if suffix == ".data" else ("% a, b", "@relation r\n@attribute x real\n@data\n")
    for kind, _ in rows:
        text += data.draw(st.sampled_from(["", "\n", f"{comment}\n"])) + {"low": "1", "high": "9", "unknown": "?"}[kind]
        text += data.draw(st.sampled_from(["\n", f" {comment}\n"]))
    Path("new" + suffix).write_text(text)
    assert column(c45py("predict", "--model", "m", "new" + suffix).out, "class") == [kind for kind, _ in rows]


@repeated
@given(ROWS, st.booleans(), st.sampled_from(["kmeans", "ward", "em"]), st.data())
def test_clusters(c45py, write, rows, wide, method, data):
    rows = [("low", "1"), ("low", "1.2"), ("low", "2"), *rows, ("high", "9"), ("high", "8.1"), ("high", "8.7")]
    write(csv=table(data, rows, wide))
    options = ["--method", method, "-k", 2, "--target", "", *["--ignore", "id"] * wide, "--format", "csv"]
    outcome = c45py("cluster", "-f", "t.csv", "--test", "t.csv", *options, "--labels", "a", "--test-labels", "b")
    labels = Path("a").read_text().split()
    assert column(outcome.out, "cluster") == labels + Path("b").read_text().split()
    for found in labels, Path("b").read_text().split():
        kinds = {(kind, label) for (kind, _), label in zip(rows, found, strict=True) if kind != "unknown"}
        assert len(kinds) == len({label for _, label in kinds}) == 2


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize(("first", "second", "gap"), [('"', '"', 20), ('"', '"', 1), ('"big', 'size 5"', 20)])
def test_rows_between_two_stray_quotes_never_vanish(c45py, write, separator, first, second, gap):
    notes = ["a", first, *["b"] * (gap - 1), second, "c"]
    write(csv="x,note,c\n".replace(",", separator) + "".join(f"1{separator}{note}{separator}y\n" for note in notes))
    outcome = c45py("tree", "-f", "t.csv")
    assert outcome.status == 1
    assert outcome.err.startswith("t.csv:3: a quote in `note` is never closed")
