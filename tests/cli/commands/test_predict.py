"""`c45py predict`."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from c45py.baselines.majority import MajorityModel
from c45py.core.schema import Schema
from c45py.export.predictions import CsvLayout
from c45py.model.predictions import Predictions

TWO_TO_THREE = {"names": "y, n.\nv: a, b.", "data": "a,y\n" * 2 + "b,n\n" * 3}


def rows_of(outcome):
    assert outcome.status == 0, outcome.err
    return list(csv.DictReader(io.StringIO(outcome.out)))


@pytest.fixture
def predict(c45py):
    c45py("tree", "-f", "data/labor-neg")
    c45py("rules", "-f", "data/labor-neg")
    return lambda *options, **stdin: c45py("predict", "-f", "data/labor-neg", *options, **stdin)


def test_an_unknown_value_is_shared_among_the_branches(c45py, write):
    c45py("tree", "-f", write(**TWO_TO_THREE))
    outcome = c45py("predict", "-f", "t", "-", stdin="?\na\n")
    assert outcome == (0, "class,confidence,p(y),p(n)\nn,0.6,0.4,0.6\ny,0.81459,0.81459,0.18541\n", "")


def test_a_value_that_the_model_never_met_is_unknown(c45py, write):
    c45py("tree", "-f", write(**TWO_TO_THREE))
    outcome = c45py("predict", "-f", "t", stdin="c\n")
    assert rows_of(outcome)[0]["confidence"] == "0.6"
    assert outcome.err.startswith("note: ")


def test_a_value_with_no_cases_gets_the_parents_class(c45py, write):
    c45py("tree", "-f", write(names="n, y.\nv: a, b, c.", data="a,y\n" * 3 + "b,n\n" * 2))
    assert rows_of(c45py("predict", "-f", "t", stdin="c\n"))[0]["class"] == "y"


@pytest.mark.parametrize("stem", ["data/labor-neg", "data/diabetes", "data/iris"])
def test_the_errors_are_the_reports(c45py, stem):
    tree_errors = re.findall(r"(\d+)\([ \d.]+%\) +\([ \d.]+%\) +<<", c45py("tree", "-f", stem, "-u").out)[-1]
    assert f", errors {tree_errors} (" in c45py("predict", "-f", stem, f"{stem}.test").err
    rules_summary = re.findall(r"Tested .*?\)", c45py("rules", "-f", stem, "-u").out)[-1]
    assert c45py("predict", "-f", stem, f"{stem}.test", "--rules").err.startswith(rules_summary)


def test_precision_and_recall_for_many_classes_are_scikit_learns(c45py, write):
    random = np.random.default_rng(1)
    labels = random.integers(40, size=600)
    data = "".join(f"{label + random.normal():.1f},c{label}\n" for label in labels)
    classes = [f"c{label}" for label in range(41)]
    c45py("tree", "-f", write(names=", ".join(classes) + ".\nx: continuous.", data=data))
    outcome = c45py("predict", "-f", "t", "t.data")
    actual, predicted = [classes[label] for label in labels], [row["class"] for row in rows_of(outcome)]
    scores = precision_recall_fscore_support(actual, predicted, labels=classes, zero_division=np.nan)
    expected = [[f"{share:.1%}".replace("nan%", "-") for share in pair] for pair in zip(*scores[:2], strict=True)]
    assert [line.split()[-2:] for line in outcome.err.splitlines()[5:]] == expected


@pytest.mark.parametrize("options", [(), ("--explain",), ("--rules",), ("--rules", "--explain")])
def test_json_says_what_csv_says(predict, options):
    rows = rows_of(predict("data/labor-neg.test", *options))
    document = json.loads(predict("data/labor-neg.test", "--format", "json", *options).out)
    assert len(rows) == 17
    for row, answer in zip(rows, document["predictions"], strict=True):
        assert (answer["class"], answer.get("explanation")) == (row["class"], row.get("explanation"))
        assert answer["confidence"] == (float(row["confidence"]) if row["confidence"] else None)
        if "--rules" in options:
            assert str(answer["rule"] or "default") == row["rule"]
        else:
            assert answer["probabilities"] == [float(row[f"p({name})"]) for name in document["classes"]]


def test_a_tree_explains_by_the_path_that_did_most_for_the_class(predict):
    cases = "".join(f"?,{wage},?,?,?,?,?,?,?,?,{days},?,?,?,?,?\n" for wage, days in ((2, 9), ("?", 12), (3, "?")))
    assert [row["explanation"] for row in rows_of(predict("--explain", stdin=cases))] == [
        "wage increase first year <= 2.5",
        "wage increase first year is unknown and statutory holidays > 10",
        "wage increase first year > 2.5 and statutory holidays is unknown",
    ]


def test_rules_explain_by_their_conditions(predict):
    cases = "?,3,?,?,?,?,?,?,?,?,12,?,?,?,?,?\n" + "?," * 15 + "?\n"
    fired, default = rows_of(predict("--rules", "--explain", stdin=cases))
    assert (fired["rule"], fired["explanation"]) == ("1", "wage increase first year > 2.5 and statutory holidays > 10")
    assert default == {"class": "good", "confidence": "", "rule": "default", "explanation": "no rule fired"}


def test_a_table_is_matched_by_name(c45py, write):
    write(csv="x,v,c\n" + "1,a,y\n1,b,n\n9,a,n\n9,b,n\n" * 3)
    c45py("tree", "-f", "t.csv")
    outcome = c45py("predict", "-f", "t.csv", write("new", csv="v,note,x\na,first,1\na,second,9\n") + ".csv")
    assert [row["class"] for row in rows_of(outcome)] == ["y", "n"]
    assert "Tested" not in outcome.err


def test_classes_are_text_but_plain_signs_are_left_alone(c45py, write):
    classes = ["+", "-", "-1", "<=50K", "=1+1", 'a"b']
    listed = ", ".join(classes)
    c45py("tree", "-f", write(names=f"{listed}.\nv: {listed}.", data="".join(f"{c},{c}\n" for c in classes * 3)))
    rows = rows_of(c45py("predict", "-f", "t", "t.data"))
    assert [row["class"] for row in rows[:6]] == ["+", "-", "-1", "<=50K", "'=1+1", 'a"b']


def test_no_cases_give_a_whole_document(predict):
    assert predict().out == "class,confidence,p(good),p(bad)\n"
    assert json.loads(predict("--format", "json").out)["predictions"] == []


def test_batches_and_threads_do_not_show(predict, monkeypatch):
    arguments = "data/labor-neg.data", "--format", "json", "--explain"
    whole = predict(*arguments, "-j", 1)
    monkeypatch.setattr("c45py.cli.commands.predict.PROBABILITIES_PER_BATCH", 4)
    monkeypatch.setattr("c45py.core.workers.SECONDS_BEFORE_WORKERS", -1)
    assert predict(*arguments, "-j", 3) == whole


def test_bad_input_leaves_the_old_output(predict):
    assert predict("data/labor-neg.test", "-o", "out.csv").out == ""
    before = Path("out.csv").read_text()
    assert predict("-o", "out.csv", stdin="1,2,3\n").status == 1
    assert Path("out.csv").read_text() == before == predict("data/labor-neg.test").out
    assert predict("missing.data")[:2] == (1, "")


@given(st.lists(st.floats(0, 1), min_size=1))
def test_any_probabilities_are_written_to_six_places(shares):
    table = np.array([[share, 1 - share] for share in shares])
    lines = (
        bytes(
            CsvLayout(MajorityModel(schema=Schema((), ("a", "b")), shares=table[0]), False).lines(
                None, Predictions.of(table)
            )
        )
        .decode()
        .splitlines()
    )
    written = [[float(cell) for cell in line.split(",")[2:]] for line in lines]
    np.testing.assert_allclose(written, table, rtol=0, atol=5.001e-7)


def test_a_long_path_is_explained_by_its_tightest_thresholds(c45py, write):
    stem = write(names="0, 1.\nx: continuous.", data="".join(f"{x},{x // 25 % 2}\n" for x in range(5000)))
    assert c45py("tree", "-f", stem, "-m", 1).status == 0
    Path(f"{stem}.new").write_text("".join(f"{x}\n" for x in [*range(5, 5000, 25), "?"]))
    *known, unknown = (row["explanation"] for row in rows_of(c45py("predict", "-f", stem, f"{stem}.new", "--explain")))
    assert unknown == "x is unknown"
    paths = [text.split(" and ") for text in known]
    for stripe, path in enumerate(paths[1:-1], 1):
        assert {f"x > {25 * stripe - 1}", f"x <= {25 * stripe + 24}"} <= set(path)
    assert max(map(len, paths)) == 50
    assert sum(len(path) <= 2 for path in paths) >= 150


@pytest.mark.parametrize(
    ("learning", "first", "column", "sign"),
    [("tree", "tested_positive", 4, -1), ("bayes", "tested_negative", 3, -1), ("linear --target mass", "low", 1, 1)],
)
def test_sorting_gives_the_same_rows_in_order(c45py, learning, first, column, sign):
    c45py("learn", *learning.split(), "-f", "data/diabetes", "--folds", 0, "-o", "m")
    line = "predict", "--model", "m", "data/diabetes.test", "--keep", "pedi"
    plain, ranked = c45py(*line), c45py(*line, "--sort", first)
    (header, *rows), (_, *ranked_rows) = plain.out.splitlines(), ranked.out.splitlines()
    keys = [sign * float(row.split(",")[column]) for row in ranked_rows]
    assert (ranked.out.startswith(header), ranked.err, sorted(rows)) == (True, plain.err, sorted(ranked_rows))
    assert keys == sorted(keys)
    assert c45py(*line, "--sort", "maybe").status == 2


@pytest.mark.parametrize(("first", "order"), [(0, "1,3,50,51"), (1, "50,51,1,3")])
def test_sorting_puts_a_cluster_first_though_it_has_no_probabilities(c45py, write, first, order):
    write(csv="x\n1\n50\n3\n51\n")
    c45py("cluster", "-f", "t.csv", "-k", 2, "--save", "m")
    line = "predict", "--model", "m", "t.csv", "--keep", "x"
    cluster = c45py(*line).out.split()[1 + first][-1]
    assert ",".join(row.split(",")[0] for row in c45py(*line, "--sort", cluster).out.split()[1:]) == order
