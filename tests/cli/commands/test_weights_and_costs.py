"""Case weights and the costs of errors, from the command line and from Python."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import c45py as api
from c45py.learners.registry import CLASS_LEARNERS, learner_named
from tests.export.engines import in_sqlite

WEIGHTED = [name for name in CLASS_LEARNERS if learner_named(name).takes_weights]
# Of those with v = a, a quarter are bad; of the others, none.
LOANS = "v,c\n" + "a,bad\n" * 50 + "a,good\n" * 150 + "b,good\n" * 200


@pytest.fixture
def tables(folder):
    """The same cases with weights, and as copies."""
    frame = pd.read_csv("data/diabetes.data", header=None).add_prefix("x").head(200)
    frame["x1"] = frame["x1"].where(frame.index % 7 > 0)
    weights = np.random.default_rng(0).integers(0, 4, len(frame))
    frame.loc[frame.index.repeat(weights)].to_csv("copies.csv", index=False)
    frame.assign(w=weights).to_csv("weighted.csv", index=False)
    return frame, weights


def answers(c45py, *arguments, cases="copies.csv"):
    learned = c45py("learn", *arguments, "--folds", 0, "-o", "m")
    assert learned.status == 0, learned.err
    return c45py("predict", "--model", "m", cases).out


@pytest.mark.parametrize("learner", ["tree", "id3", "bayes", "majority"])
def test_a_weight_of_k_is_k_copies(c45py, tables, learner):
    expected = answers(c45py, learner, "-f", "copies.csv")
    assert answers(c45py, learner, "-f", "weighted.csv", "--weight", "w") == expected
    frame, weights = tables
    for model in api.fit(frame, learner, sample_weight=weights), api.fit(frame.assign(w=weights), learner, weight="w"):
        assert list(model.predict("copies.csv")) == [row.split(",")[0] for row in expected.split()[1:]]


def test_the_report_of_a_weighted_tree_is_that_of_the_copies(c45py, tables):
    weighted = c45py("tree", "-f", "weighted.csv", "--weight", "w", "--test", "weighted.csv").out
    copied = c45py("tree", "-f", "copies.csv", "--test", "copies.csv").out
    assert weighted.partition("Decision Tree")[2] == copied.partition("Decision Tree")[2] != ""
    assert "the cases have weights" in c45py("rules", "-f", "weighted.csv").err
    assert c45py("learn", "-f", "weighted.csv", "--weight", "w", "--test", "copies.csv").status == 0


def test_c50s_case_weight_is_obeyed_except_by_release_8s_commands(c45py, write):
    write(names="y, n.\nv: a, b.\ncase weight: continuous.", data="a,9,y\na,1,n\na,1,n\n")
    Path("new.csv").write_text("v\na\n")
    assert answers(c45py, "-f", "t", cases="new.csv").split()[1].startswith("y,0.818")
    tree = c45py("tree", "-f", "t")
    assert " n (3.0/1.0)" in tree.out
    assert "`c45py learn`" in tree.err


@pytest.mark.parametrize("learner", sorted(CLASS_LEARNERS.keys() - WEIGHTED))
def test_a_learner_that_cannot_use_weights_says_so(c45py, tables, learner):
    refusal = c45py("learn", learner, "-f", "weighted.csv", "--weight", "w")
    assert (refusal.status, f"`{learner}` cannot use them" in refusal.err) == (1, True)


def test_arff_weights_are_used_or_refused(c45py):
    Path("t.arff").write_text("@relation t\n@attribute x numeric\n@attribute c {y,n}\n@data\n1,y,{9}\n1,n\n1,n\n")
    assert answers(c45py, "tree", "-f", "t.arff", cases="t.arff").split()[1].startswith("y,0.818")
    assert " y (11.0/" in c45py("tree", "-f", "t.arff").out
    for command in ["rules"], ["xval", "-k", 2]:
        assert "the cases have weights" in c45py(*command, "-f", "t.arff").err


def test_compare_leaves_out_the_default_learners_that_cannot(c45py, tables):
    outcome = c45py("compare", "-f", "weighted.csv", "--weight", "w", "-k", 2, "--format", "csv")
    assert {row.split(",")[0] for row in outcome.out.split()[1:]} <= set(WEIGHTED)
    assert "rules, cn2, knn cannot use weights" in outcome.err


@pytest.mark.parametrize(("cell", "found"), [("-1", "-1"), ("", "unknown"), ("?", "unknown"), ("1e12", "1e+12")])
def test_a_bad_weight_is_an_error_with_its_line(c45py, cell, found):
    Path("t.csv").write_text(f"w,v,c\n1,a,y\n{cell},b,n\n2,b,n\n")
    assert f"t.csv:3: the weight is {found};" in c45py("learn", "-f", "t.csv", "--weight", "w").err


@pytest.mark.parametrize("learner", ["tree", "bayes"])
@pytest.mark.parametrize(
    ("options", "file", "expected"),
    [
        ([], None, "good"),
        (["--miss", "bad=2"], None, "good"),
        (["--miss", "bad=5"], None, "bad"),
        (["--balance"], None, "bad"),
        (["--costs", "other"], "other", "bad"),
        ([], "t.csv.costs", "bad"),
        (["--miss", "bad=1"], "t.csv.costs", "good"),
    ],
)
def test_costs_choose_the_class_and_leave_the_probabilities(c45py, learner, options, file, expected):
    Path("t.csv").write_text(LOANS)
    if file:
        Path(file).write_bytes(b"\xef\xbb\xbf| dear\r\n\r\ngood, bad: 5.  | a default\r\n")
    given, _, bad, _ = answers(c45py, learner, "-f", "t.csv", *options, cases="t.csv").split()[1].split(",")
    assert given == expected
    assert float(bad) == pytest.approx(0.25, abs=0.01) or (learner, expected) == ("tree", "good")


@pytest.mark.parametrize("learner", ["rules", "cn2", "majority", "knn"])
def test_every_kind_of_model_follows_costs(c45py, learner):
    Path("t.csv").write_text(LOANS)
    assert answers(c45py, learner, "-f", "t.csv", "--miss", "bad=50", cases="t.csv").split()[1].startswith("bad,")


def test_costs_from_python_name_the_classes_as_they_came_and_are_saved(folder):
    rows = [[line[0], int(line.endswith("bad"))] for line in LOANS.split()[1:]]
    for costs in {"miss": {1: 5}}, {"costs": {(0, 1): 5}}, {"balance": True}:
        api.fit(rows, "tree", **costs).save("m")
        assert list(api.load_model("m").predict([["a"], ["b"]])) == [1, 0]


def test_costs_are_saved_at_a_stem_whose_names_release_8_reads(c45py, write):
    write(names="good, bad.\nv: a, b.", data=LOANS.partition("\n")[2], costs="good, bad: 5")
    assert "t.costs is ignored" in c45py("tree", "-f", "t").err
    assert c45py("predict", "-f", "t", stdin="a\n").out.split()[1].startswith("good")
    with pytest.warns(UserWarning, match="t.costs"):
        api.fit("t", "tree").save("t")
    assert c45py("predict", "-f", "t", stdin="a\n").out.split()[1].startswith("bad")


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        (["--miss", "Bad=5"], "", "--miss `Bad` is not a class; did you mean `bad`?"),
        (["--miss", "bad=-1"], "", "--miss `-1` is not a cost"),
        (["--miss", "bad=nan"], "", "--miss `nan` is not a cost"),
        (["--miss", "bad"], "", "is not CLASS=COST"),
        (["--costs", "k"], "\ngood bad 5", "k:2: this is not `predicted class, true class: cost`"),
        (["--costs", "k"], "good, ugly: 5", "k:1: `ugly` is not a class"),
        (["--costs", "k"], "good, bad: 2,5", "k:1: this is not"),
        (["tree", "--balance", "-t", "2"], "", "cannot go with weights or costs"),
    ],
)
def test_bad_costs_are_refused(c45py, options, text, message):
    Path("t.csv").write_text(LOANS)
    Path("k").write_text(text)
    refusal = c45py("learn", "-f", "t.csv", *options)
    assert refusal.status
    assert message in refusal.err


def test_a_class_that_is_never_predicted_gets_a_note(c45py):
    Path("t.csv").write_text(LOANS)
    assert "never predicts `bad`; to make rare classes count, give --balance" in c45py("learn", "-f", "t.csv").err
    assert "never" not in c45py("learn", "-f", "t.csv", "--balance").err


def test_the_scores_of_a_worked_example(c45py):
    Path("t.csv").write_text(LOANS)
    options = "-f", "t.csv", "--test", "t.csv", "--miss", "bad=5"
    document = json.loads(c45py("learn", *options, "--format", "json", "--plot", "curves.svg").out)
    found, area = document["evaluation"], (200 + 150 / 2) / 350
    assert [found["cost"], found["balanced_accuracy"], found["auc"]] == pytest.approx([150 / 400, area, area])
    assert found["brier"] == pytest.approx(2 * 0.25 * 0.75 / 2, abs=0.001)
    assert document["importances"] == {"v": 1}
    assert f"AUC {area:.3f}" in Path("curves.svg").read_text()
    assert (
        "Cost 0.375 a case; always giving `good` would cost 0.625"
        in c45py("predict", "--model", "t.csv.model", "t.csv").err
    )


@pytest.mark.parametrize(
    ("options", "best"),
    [
        ([], "majority"),
        (["--by", "auc"], "bayes"),
        (["--miss", "bad=5"], "bayes"),
        (["--by", "recall=good"], "majority"),
    ],
)
def test_compare_ranks_on_any_score(c45py, options, best):
    Path("t.csv").write_text(LOANS)
    arguments = "--learners", "majority,bayes", "-k", 3, "--repeats", 2, "--format", "json", *options
    document = json.loads(c45py("compare", "-f", "t.csv", *arguments).out)
    assert (document["best"], len(document["learners"][0]["folds"])) == (best, 6)


@pytest.mark.parametrize("scale", [1, 1001])
def test_a_contingency_table_is_estimated_as_its_copies_are(c45py, folder, scale):
    rows = [("a", 80, "good"), ("a", 20, "bad"), ("b", 30, "good"), ("b", 70, "bad"), ("c", 0, "bad")]
    Path("counts.csv").write_text("v,n,c\n" + "".join(f"{v},{n * scale},{c}\n" for v, n, c in rows))
    found = json.loads(c45py("learn", "tree", "-f", "counts.csv", "--weight", "n", "--format", "json").out)
    assert found["evaluation"]["error"] == pytest.approx(0.25, abs=0.01)
    compared = c45py("compare", "-f", "counts.csv", "--weight", "n", "--learners", "tree,majority")
    assert re.search(r"tree +25\.\d%", compared.out), compared.err


def test_a_contingency_table_gives_the_compact_tree_of_its_copies():
    counts = {"ap": (300, 100), "aq": (2, 14), "bp": (100, 300), "bq": (100, 200)}
    table = pd.DataFrame([[*cell, label] for cell in counts for label in "xy"], columns=list("uvc"))
    weights = np.ravel(list(counts.values()))
    model = api.fit(table, "compact", sample_weight=weights)
    assert model.model.size == 3
    assert str(model) == str(api.fit(table.loc[table.index.repeat(weights)], "compact"))


def test_heavy_cases_stay_whole_so_that_noise_is_not_learned(c45py, folder):
    noise = pd.DataFrame({"x": range(100), "w": 50, "c": np.random.default_rng(0).choice(["p", "q"], 100)})
    noise.assign(x=noise.x / 7).to_csv("survey.csv", index=False)
    found = json.loads(c45py("learn", "tree", "-f", "survey.csv", "--weight", "w", "--format", "json").out)
    assert found["evaluation"]["error"] > 0.3


def test_cases_of_no_weight_make_no_fold_and_no_test(c45py, folder):
    Path("one.csv").write_text("v,w,c\na,1,p\nb,0,q\na,0,p\n")
    Path("none.csv").write_text("v,w,c\nb,0,q\n")
    assert c45py("learn", "tree", "-f", "one.csv", "--weight", "w").status == 0
    run = c45py("learn", "tree", "-f", "one.csv", "--weight", "w", "--test", "none.csv")
    assert run.status == 1
    assert "none.csv: every case has a weight of zero" in run.err


def test_balanced_costs_that_tie_give_the_first_class_in_python_too():
    for counts in np.random.default_rng(0).choice([1, 2, 4], (20, 7)):
        model = api.fit([["v", f"c{label}"] for label in np.arange(7).repeat(counts)], balance=True)
        exec(model.export("python"), namespace := {})
        assert namespace["predict"]({})[0] == model.predict([["v"]])[0] == "c0"


def test_a_tiny_probability_is_a_number_in_sql():
    model = api.fit([["a", "p"], ["b", "q"]], sample_weight=[1e6, 1e6])
    ((*_, tiny),) = in_sqlite(model.export("sql"), {model.schema.attributes[0].name: "TEXT"}, [("a",)])
    assert 0 < tiny == round(model.predictions([["a"]]).probabilities[0, 1], 6) < 1e-4
