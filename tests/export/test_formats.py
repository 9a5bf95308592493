"""Text, JSON, CSV and pictures."""

import csv
import io
import json
import shutil
import struct
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.spelling import short
from c45py.export.formats import FORMATS, export_bytes, export_text
from tests.export.samples import chain, fan, model_of

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
HOSTILE = ['say "hi"', "it's", "<b>&amp;", "a--b", "=1+1", "back\\N\\", "[x]"]


@pytest.fixture
def export(c45py):
    c45py("tree", "-f", "data/labor-neg")
    c45py("rules", "-f", "data/labor-neg")
    return lambda *options: c45py("export", "-f", "data/labor-neg", *options)


@pytest.fixture
def hostile(c45py):
    with Path("t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([['=a"<b>', "c"], *[[name, name] for name in HOSTILE] * 4])
    c45py("tree", "-f", "t.csv")
    c45py("rules", "-f", "t.csv")
    return lambda *options: c45py("export", "-f", "t.csv", *options).out


def svg_texts(svg):
    return [text.text.strip() for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_text_is_the_reports_tree(c45py, export):
    report = c45py("tree", "-f", "data/labor-neg").out
    for options in (), ("--unpruned",):
        assert export(*options).out.partition("Tree:")[2].strip() in report
    assert export().out != export("--unpruned").out
    assert export("--rules").out.endswith("Default class: good\n")


def test_text_leaves_out_no_subtree():
    tree, cases = chain(1500)
    text = "".join(export_text(model_of(tree, cases.schema), "text"))
    assert "[S" not in text
    assert text.count("x <= ") == 1500


def test_json_holds_the_tree(export):
    document = json.loads(export("--to", "json").out)
    assert (document["model"], document["classes"]) == ("tree", ["good", "bad"])
    root, low, *_ = nodes = document["nodes"]
    assert (root["parent"], root["condition"], root["weight"], root["class_weights"]) == (None, None, 40, [26, 14])
    assert low["condition"] == {"attribute": "wage increase first year", "operator": "<=", "cut": 2.5}
    assert (low["class"], low["children"], round(low["errors"], 1)) == ("bad", [], 2.8)
    assert all(nodes[child]["parent"] == node["id"] for node in nodes for child in node["children"])


def test_json_has_exact_cuts_and_soft_ranges(c45py):
    c45py("tree", "-f", "data/iris", "-p")
    nodes = json.loads(c45py("export", "-f", "data/iris", "--to", "json").out)["nodes"]
    cuts = [node["condition"]["cut"] for node in nodes[1:]]
    saved = Path("data/iris.tree").read_bytes()
    assert all(struct.pack("<f", cut) in saved and float(np.float32(cut)) == cut for cut in cuts)
    assert nodes[0]["soft_range"][0] <= cuts[0] <= nodes[0]["soft_range"][1]


def test_json_of_any_depth_can_be_parsed():
    tree, cases = chain(3000)
    assert len(json.loads("".join(export_text(model_of(tree, cases.schema), "json")))["nodes"]) == 6001


def test_rules_are_the_same_in_json_and_csv(export):
    document = json.loads(export("--rules", "--to", "json").out)
    *rows, default = csv.DictReader(io.StringIO(export("--rules", "--to", "csv").out))
    assert default == {"rule": "default", "conditions": "", "class": document["default_class"], "confidence": ""}
    assert rows[0]["conditions"] == "wage increase first year > 2.5 and statutory holidays > 10"
    for row, rule in zip(rows, document["rules"], strict=True):
        assert (int(row["rule"]), row["class"]) == (rule["number"], rule["class"])
        assert float(row["confidence"]) == pytest.approx(1 - rule["error"], abs=1e-6)


def test_csv_has_a_row_for_each_leaf(export):
    rows = list(csv.DictReader(io.StringIO(export("--to", "csv").out)))
    assert [row["class"] for row in rows] == ["bad", "bad", "good", "good"]
    assert rows[-1]["conditions"] == "wage increase first year > 2.5 and statutory holidays > 10"
    assert sum(float(row["cases"]) for row in rows) == pytest.approx(40)


def test_names_stay_text_in_csv_and_json(hostile):
    rows = list(csv.DictReader(io.StringIO(hostile("--to", "csv"))))
    assert {row["class"] for row in rows} == {*HOSTILE, "'=1+1"} - {"=1+1"}
    assert all(row["conditions"].startswith("'=a\"<b> = ") for row in rows)
    assert set(json.loads(hostile("--to", "json"))["classes"]) == set(HOSTILE)


@given(st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_short_numbers_lose_nothing(number):
    assert np.float32(float(short(number))) == number


@needs_graphviz
@pytest.mark.parametrize("options", [(), ("--rules",)])
def test_names_stay_text_in_pictures(hostile, options):
    texts = svg_texts(hostile("--to", "svg", *options))
    assert set(HOSTILE) <= set(texts)
    assert any(text.startswith('=a"<b>') for text in texts)


@needs_graphviz
def test_depth_folds_subtrees_and_later_rules(export):
    texts = svg_texts(export("--to", "svg", "--depth", 1).out)
    assert {"40 cases", "≤ 2.5", "89% of 11.3", "3 leaves"} <= set(texts)
    assert "statutory holidays" not in texts
    assert "3 more rules" in svg_texts(export("--rules", "--to", "svg", "--depth", 1).out)


@needs_graphviz
def test_the_suffix_chooses_the_format(export):
    assert export("-o", "tree.png") == (0, "", "")
    assert Path("tree.png").read_bytes().startswith(b"\x89PNG")


def test_without_graphviz_the_message_says_what_to_install(export, monkeypatch, folder):
    monkeypatch.setenv("PATH", str(folder))
    refusal = export("-o", "tree.svg")
    assert refusal.status == 1
    assert "needs Graphviz" in refusal.err
    assert not Path("tree.svg").exists()


def test_a_picture_too_large_to_draw_is_refused():
    tree, cases = fan(2002)
    with pytest.raises(InputError, match=r"2,002 branches.*depth="):
        export_bytes(model_of(tree, cases.schema), "svg")


@pytest.mark.parametrize(
    "options", [("--rules", "--unpruned"), ("--depth", 2), ("--to", "python", "--table", "t"), ("-o", "t.doc")]
)
def test_options_that_do_not_fit_are_bad_usage(c45py, options):
    assert c45py("export", "-f", "data/loan", *options).status == 2


@pytest.mark.parametrize("to", FORMATS)
def test_a_missing_model_names_the_command_that_makes_it(c45py, to):
    refusal = c45py("export", "-f", "data/loan", "--to", to)
    assert (refusal.status, refusal.out) == (1, "")
    assert "c45py tree -f data/loan" in refusal.err
