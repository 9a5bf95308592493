"""`c45py compare` and `c45py predict --learner`."""

import json

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from c45py.files.problem import load_problem
from c45py.files.source import Source
from c45py.tree.builder import TreeBuilder
from c45py.validation.folds import folds, pooled
from c45py.validation.significance import corrected_p_value, t_tails


def standings(c45py, *arguments):
    outcome = c45py("compare", *arguments, "--format", "json")
    assert (outcome.status, outcome.err) == (0, "")
    return {each["learner"]: each for each in json.loads(outcome.out)["learners"]}


@pytest.mark.parametrize(
    ("stem", "options", "learners"),
    [
        ("data/labor-neg", "", "tree,rules"),
        ("data/diabetes", "-c 10 -m 5", "tree -c 10 -m 5,rules -c 10 -m 5"),
        ("data/labor-neg", "-s -t 2 -r 2", "tree -s -t 2,rules -s -t 2 -r 2"),
        ("data/iris", "--method cn2 --beam 2", "tree,cn2 --beam 2"),
        ("data/labor-neg", "--method nsc", "tree,rules --method nsc"),
    ],
)
def test_rows_equal_xvals(c45py, stem, options, learners):
    theirs = json.loads(c45py("xval", stem, 4, *options.split(), "--format", "json").out)
    ours = standings(c45py, "-f", stem, "-k", 4, "--learners", learners)
    assert [(each["error"], each["standard_error"], each["size"], each["folds"]) for each in ours.values()] == [
        (each["error"], each["standard_error"], each["size"], each["folds"]) for each in theirs.values()
    ]


def test_scaling_is_fitted_on_each_training_fold(c45py):
    cases = pooled(*load_problem(Source("data/diabetes", unseen=True)))
    splits = [(fold.training, fold.test) for fold in folds(cases.labels, 10)]
    peer = make_pipeline(MinMaxScaler(), KNeighborsClassifier())
    right = cross_val_score(peer, cases.values.astype(float), cases.labels, cv=splits)
    ours = standings(c45py, "-f", "data/diabetes", "--learners", "knn")["knn"]
    assert [fold["errors"] / fold["cases"] for fold in ours["folds"]] == pytest.approx(1 - right)


def test_every_learner_gives_the_same_for_any_jobs(c45py):
    arguments = ["-f", "data/labor-neg", "-k", 3, "--learners", "majority,tree,rules,cn2,knn,bayes"]
    arguments += ["--learners", "id3, cover, nsc, aq11, svm, network --epochs 20"]
    one, several = (standings(c45py, *arguments, "-j", jobs) for jobs in (1, 3))
    assert len(one) == 12
    assert [each | {"seconds": 0} for each in one.values()] == [each | {"seconds": 0} for each in several.values()]


def test_the_table_marks_the_best_and_its_equals(c45py):
    out = c45py("compare", "-f", "data/iris", "--learners", "majority,bayes,bayes --smoothing 2").out
    assert "Read 150 cases (4 attributes) from data/iris.data and data/iris.test" in out
    majority, best, tied = (line.split() for line in out.splitlines() if line.startswith(("\tmajority", "\tbayes")))
    assert majority[:7] + majority[8:] == ["majority", "66.7%", "0.0%", "33.3%", "0.500", "0.667", "1.0", "<0.001"]
    assert (best[-2:], tied[-2:]) == (["best", "*"], ["1.000", "*"])


def test_csv_has_the_default_learners(c45py):
    heading, *rows = (line.split(",") for line in c45py("compare", "-f", "data/iris", "--format", "csv").out.split())
    assert heading == ["learner", "error", "se", "size", "seconds", "cost", "balanced_accuracy", "auc", "brier"]
    assert [row[0] for row in rows] == ["majority", "compact", "tree", "rules", "cn2", "knn", "bayes"]
    assert float(rows[0][1]) == pytest.approx(2 / 3)


def test_plot(c45py, folder):
    (folder / "$a$.csv").write_text("x,class\n" + "".join(f"{n},{'ab'[n > 9]}\n" for n in range(20)))
    assert c45py("compare", "-f", "$a$.csv", "--learners", "majority,knn -k 1", "--plot", "p.SVG").status == 0
    picture = (folder / "p.SVG").read_text()
    assert all(
        text in picture
        for text in ("$a$.csv: cross-validation over 10 folds", "knn -k 1", "50.0%", "significantly worse")
    )


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 10, 99, 5000])
def test_t_distribution(freedom):
    for t in (0, 0.3, -2.26, 15):
        assert t_tails(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), abs=1e-11)


def test_the_correction_widens_a_paired_t_test():
    differences = np.array([0.02, 0.05, -0.01, 0.03, 0.04])
    t = stats.ttest_1samp(differences, 0).statistic * np.sqrt((1 / 5) / (1 / 5 + 1 / 4))
    assert corrected_p_value(differences, 5) == pytest.approx(2 * stats.t.sf(t, 4))
    assert (corrected_p_value(np.zeros(4), 4), corrected_p_value(np.full(4, 0.25), 4)) == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--learners", "trees"], 2, "'trees' is not one of"),
        (["--learners", "tree,"], 2, "'' is not one of"),
        (["--learners", "tree -c 0"], 2, "in 'tree -c 0'"),
        (["--learners", "tree knn"], 2, "commas"),
        (["--learners", "cn2 --search hsg"], 2, "No such option"),
        (["--learners", "cn2 --method aq11"], 2, "No such option"),
        (["--learners", "knn -k 1001"], 2, "1<=x<=1000"),
        (["--plot", "picture.txt"], 2, "--plot needs"),
        (["-k", 151], 1, "151 folds need at least 151 cases"),
    ],
)
def test_refusals(c45py, arguments, status, message):
    outcome = c45py("compare", "-f", "data/iris", *arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


def test_a_missing_extra_is_named(c45py, monkeypatch):
    monkeypatch.setattr("c45py.learners.baselines.find_spec", lambda name: None)
    outcome = c45py("compare", "-f", "data/iris", "--learners", "tree,svm")
    assert outcome == (1, "", "this learner needs scikit-learn; install it with: pip install 'c45py[sklearn]'\n")


def test_a_workers_complaint_reaches_the_user(c45py, write):
    stem = write(names="a, b.\nx: continuous.", data="1,a\n1e30,b\n" * 5)
    outcome = c45py("compare", "-f", stem, "--learners", "knn --scale none", "-j", 2)
    assert (outcome.status, outcome.out) == (1, "")
    assert "too extreme to leave unscaled" in outcome.err


def test_predict_learns_from_a_table(c45py, folder):
    (folder / "t.csv").write_text("kind,x,colour\na,1,red\na,2,red\nb,8,blue\nb,9,\nb,7,blue\n")
    arguments = ["-f", "t.csv", "--target", "kind", "--learner", "knn -k 3"]
    outcome = c45py("predict", *arguments, stdin="colour,x\nred,0\ngreen,9\n")
    assert outcome.out.split() == ["class,confidence,p(a),p(b)", "a,0.666667,0.666667,0.333333", "b,1,0,1"]


@pytest.mark.parametrize("arguments", ["--learner knn --model m", "--learner knn --rules", "--ignore x"])
def test_predict_refuses_options_that_do_not_go_together(c45py, arguments):
    outcome = c45py("predict", "-f", "data/iris", "data/iris.test", *arguments.split())
    assert outcome.status == 2
    assert "--learner" in outcome.err


def test_the_default_leaves_out_only_what_would_take_minutes_and_a_named_learner_runs(c45py, monkeypatch):
    monkeypatch.setattr("c45py.validation.comparison.LEAST_WORK_TO_ESTIMATE", 0)
    monkeypatch.setattr("c45py.baselines.neighbours.SECONDS_PER_TERM", 1.0)
    outcome = c45py("compare", "-f", "data/iris", "-k", 2, "--format", "csv")
    # Each of 150 cases is measured against 75, in 4 attributes.
    assert outcome.err == "note: knn would take about 750 minutes, and is left out; --learners can name it\n"
    rows = [line.split(",")[0] for line in outcome.out.splitlines()[1:]]
    assert rows == ["majority", "compact", "tree", "rules", "cn2", "bayes"]
    assert list(standings(c45py, "-f", "data/iris", "--learners", "knn")) == ["knn"]


@pytest.mark.parametrize("others", ["tree", "tree -m 20", "tree -m 20, bayes, tree", "tree, rules -r 5"])
@pytest.mark.parametrize("options", [[], ["--balance"]])
def test_rules_are_the_same_whatever_trees_are_compared_with_them(c45py, others, options):
    def row(learners):
        found = standings(c45py, "-f", "data/diabetes", "-k", 2, "--learners", learners, *options)["rules"]
        return found["error"], found["size"]

    assert row(f"{others}, rules") == row("rules")


@pytest.mark.parametrize(("tree", "trees_a_fold"), [("tree", 1), ("tree -m 9", 2)])
def test_rules_are_drawn_from_the_tree_that_was_grown_beside_them(c45py, monkeypatch, tree, trees_a_fold):
    arguments = "-f", "data/diabetes", "--folds", "3", "-j", "1", "--learners"
    alone = standings(c45py, *arguments, "majority, rules")["rules"]
    grown, grow = [], TreeBuilder.grow
    monkeypatch.setattr(TreeBuilder, "grow", lambda *given: grown.append(1) or grow(*given))
    together = standings(c45py, *arguments, f"{tree}, rules")["rules"]
    assert len(grown) == 3 * trees_a_fold
    assert [together[key] for key in ("error", "size")] == [alone[key] for key in ("error", "size")]
