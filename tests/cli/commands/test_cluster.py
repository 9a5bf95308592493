import csv
import io
import json
import re
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from c45py.clusters.settings import METHODS

# The eight points of Han and Kamber's exercise.
POINTS = {
    "names": "c.\nx: continuous.\ny: continuous.",
    "data": "2,10,c\n2,5,c\n8,4,c\n5,8,c\n7,5,c\n6,4,c\n1,2,c\n4,9,c",
}
LINE = {"names": "y, n.\nx: continuous.", "data": "0,y\n1,y\n4,n\n10,n", "test": "0.4,y\n8,n\n3.2,n"}


@pytest.fixture
def result(c45py):
    def as_json(*arguments):
        outcome = c45py("cluster", "--format", "json", "-f", *arguments)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return as_json


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize(
    "attributes, rows",
    [
        ("x: continuous.\nv: a, b.", ["1,a", "2,?", "9,b", "10,b"]),
        ("x: continuous.\nv: a, b.\nw: a, b.", ["18000,a,a", "70000,a,a", "19000,b,b", "69000,b,b"]),
    ],
)
def test_unknowns_and_large_units_do_not_mislead(result, write, method, distance, attributes, rows):
    stem = write(names=f"y, n.\n{attributes}", data="".join(f"{row},y\n" for row in rows))
    assert result(stem, "-k", 2, "--method", method, "--distance", distance)["training"]["labels"] == [1, 1, 2, 2]


@pytest.mark.parametrize("method", METHODS)
def test_constant_and_unknown_attributes_have_no_effect(result, write, method):
    padding = "\nk: continuous.\nu: continuous.\nv: a, b.\nw: a, b.\ni: ignore."
    data = POINTS["data"].replace(",c", ",7,?,a,?,z,c").replace("7,?,a", "?,?,?", 1)
    plain = result(write(**POINTS), "-k", 3, "--method", method)
    padded = result(write(names=POINTS["names"] + padding, data=data), "-k", 3, "--method", method)
    for cluster in plain["clusters"]:
        cluster["centre"] |= {"k": 7, "u": None, "v": "a", "w": None}
        cluster["shares"] = {"v": 1}
    assert padded == plain


def test_a_textbook_exercise_step_by_step(c45py, write):
    report = c45py("cluster", "-f", write(**POINTS), "--start", "1,4,7", "--scale", "none", "-v").out
    steps = [step.split() for step in re.split(r"Iteration \d", report.split("3 clusters")[0])[1:]]
    assert len(steps) == 4
    assert "(1): 1 (2): 3 4 5 6 8 (3): 2 7" in " ".join(steps[0])
    assert " ".join(steps[0]).endswith("x 2 6 1.5 y 10 6 3.5")
    assert "0 cases moved, error 14.3333 (1): 1 4 8 (2): 3 5 6 (3): 2 7" in " ".join(steps[3])


def test_a_hierarchy_in_every_form(c45py, write, folder):
    files = ["--labels", "l", "--test-labels", "t", "--newick", "n", "--linkage", "z"]
    outcome = c45py(
        "cluster", "-f", write(**LINE), "-u", "--method", "complete", "--scale", "none", "--height", 1, *files
    )
    assert (outcome.status, outcome.err) == (0, "")
    assert [(folder / name).read_text() for name in "ltn"] == [
        "1\n1\n2\n3\n",
        "1\n3\n2\n",
        "(((1:1,2:1):3,3:4):6,4:10);\n",
    ]
    assert np.loadtxt("z").tolist() == linkage([[0], [1], [4], [10]], "complete").tolist()
    assert (
        "\t      1  case 1   -----+----------+----------------------+\n"
        "\t      1  case 2   -----+          |                      |         1\n"
        "\t      2  case 3   ----------------+                      |         4\n"
        "\t      3  case 4   ---------------------------------------+        10\n"
    ) in outcome.out
    assert (
        "\t  (1)  (2)  (3)\t<-clustered as\n\t ---- ---- ----\n\t    2          \tclass y\n\t         1    1\tclass n\n"
        in outcome.out
    )


def test_a_hierarchy_may_be_deeper_than_the_stack(c45py, write, folder):
    stem = write(names=LINE["names"], data="".join(f"{n * n},y\n" for n in range(1500)))
    assert c45py("cluster", "-f", stem, "--method", "single", "-k", 2, "--newick", "n", "--leaves", 1500).status == 0
    assert (folder / "n").read_text().startswith("(" * 1499 + "1:")


def test_csv_has_each_case_with_its_probabilities(c45py, write):
    stem = write(**{part: text.replace("y", "=y") for part, text in LINE.items()})
    rows = list(
        csv.DictReader(
            io.StringIO(c45py("cluster", "-f", stem, "-u", "--method", "em", "-k", 2, "--format", "csv").out)
        )
    )
    assert [(row["data"], row["case"], row["class"]) for row in rows[::4]] == [
        ("training", "1", "'=y"),
        ("test", "1", "'=y"),
    ]
    assert len(rows) == 7 and all(float(row[f"p_{row['cluster']}"]) >= 0.5 for row in rows)


def test_the_class_takes_no_part_and_a_table_may_have_none(result, write):
    write(csv="x,y\n" + POINTS["data"].replace(",c", ""))
    bare = result("t.csv", "-k", 3)
    assert bare["clusters"] == result(write(**POINTS), "-k", 3)["clusters"]
    assert "classes" not in bare["training"]


def test_a_tree_describes_the_clusters(c45py):
    report = c45py("cluster", "-f", "data/iris", "--scale", "range", "--describe").out
    assert re.search(r"2 +0.627 +<<", report)
    assert "right for 112 of 112 cases" in report and "petalwidth <= 0.6 : cluster 1 (39.0" in report


def test_large_counts_stay_apart(c45py, write):
    stem = write(names="y, n.\nx: continuous.", data="0,y\n1,y\n" * 10_000 + "0,n")
    assert re.search(r"10000 +10000 +class y", c45py("cluster", "-f", stem).out)


def test_an_unfinished_run_is_noted(c45py):
    assert "still changing" in c45py("cluster", "-f", "data/iris", "--start", "1,2,3", "--iterations", 2).err


@pytest.mark.parametrize("method, shown", [("kmeans", r"$\cost$ <b>"), ("ward", "case 8")])
def test_a_plot_keeps_names_as_text(c45py, write, folder, monkeypatch, method, shown):
    monkeypatch.setitem(pytest.importorskip("matplotlib").rcParams, "svg.fonttype", "none")
    write(csv="$\\cost$ <b>,y\n" + POINTS["data"].replace(",c", ""))
    assert c45py("cluster", "-f", "t.csv", "--method", method, "-k", 3, "--plot", "p.svg").status == 0
    assert shown in ElementTree.parse(folder / "p.svg").getroot().itertext()


def test_a_plot_without_matplotlib_says_what_to_install(c45py, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    outcome = c45py("cluster", "-f", "data/iris", "--plot", "p.png")
    assert outcome.status == 1 and "c45py[plot]" in outcome.err


@pytest.mark.parametrize("method", METHODS)
def test_too_few_distinct_cases_are_refused(c45py, write, method):
    outcome = c45py(
        "cluster", "-f", write(names="y, n.\nv: a, b.", data="a,y\nb,n\na,n\nb,y"), "-k", 3, "--method", method
    )
    assert outcome == (1, "", "t.data: there are only 2 distinct cases, too few for 3 clusters; lower -k\n")


@pytest.mark.parametrize(
    "data, options, cause",
    [("a,y\n?,n\na,n", [], "nothing to cluster by"), ("a,y\nb,n", ["--start", "1,3"], "case 3, but there are only 2")],
)
def test_other_hopeless_jobs_are_refused(c45py, write, data, options, cause):
    outcome = c45py("cluster", "-f", write(names="y, n.\nv: a, b.", data=data), *options)
    assert outcome.status == 1 and cause in outcome.err


@pytest.mark.parametrize(
    "distance, fitting",
    [("euclidean", "kmeans, single, ward, divisive and em"), ("manhattan", "kmeans, single, divisive and em")],
)
def test_a_hierarchy_too_large_for_memory_is_refused(c45py, monkeypatch, distance, fitting):
    monkeypatch.setattr("resource.getrlimit", lambda kind: (20_000, 20_000))
    outcome = c45py("cluster", "-f", "data/iris", "--method", "average", "--distance", distance)
    assert outcome.status == 1 and outcome.err.endswith(f"; {fitting} would fit\n")


@pytest.mark.parametrize(
    "options, complaint",
    [
        ("-k 0", "neither a number"),
        ("--height 1", "--height needs --method single"),
        ("--method ward -k 2 --height 1", "not both"),
        ("--method ward --start 1,2", "--start needs --method kmeans"),
        ("-k 3 --start 1,2", "needs 3 cases"),
        ("--start 1,1", "twice"),
        ("--start 1,x", "'x'"),
        ("-k 3 --max-k 5", "needs -k auto"),
        ("--test-labels t", "needs -u"),
        ("--plot p.gif", ".png"),
        ("--labels data/iris.data", "already an input"),
        ("--save data/iris.model", "kept for the model of `c45py learn`; choose another name"),
    ],
)
def test_options_that_do_not_fit_are_bad_usage(c45py, options, complaint):
    outcome = c45py("cluster", "-f", "data/iris", *options.split())
    assert outcome.status == 2 and complaint in outcome.err


@pytest.mark.parametrize("method", ["kmeans", "average", "em"])
def test_predict_gives_new_cases_the_clusters_that_test_does(c45py, result, method):
    expected = result("data/labor-neg", "-u", "-k", 3, "--method", method, "--save", "m")["test"]["labels"]
    outcome = c45py("predict", "--model", "m", "data/labor-neg.test")
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert (outcome.err, [int(row["cluster"]) for row in rows]) == ("", expected)
    assert list(rows[0]) == ["cluster", *["confidence", "p(1)", "p(2)", "p(3)"] * (method == "em")]
    document = json.loads(c45py("predict", "--model", "m", "data/labor-neg.test", "--format", "json").out)
    assert (document["clusters"], [each["cluster"] for each in document["predictions"]]) == ([1, 2, 3], expected)
    assert json.loads(c45py("export", "--model", "m", "--to", "json").out)["parts"]["method"] == method


@pytest.mark.parametrize("target", ["", "kind"])
def test_classes_are_not_taken_for_clusters(c45py, write, target):
    write(csv="x,same,kind\n1.5,7,2\n2.5,7,2\n8.5,7,1\n9.5,7,1\n")
    write("new", csv="kind,x\n1,9\n2,0\n")
    assert c45py("cluster", "-f", "t.csv", "-k", 2, "--target", target, "--save", "m").status == 0
    assert c45py("predict", "--model", "m", "new.csv") == (0, "cluster\n2\n1\n", "")


def test_a_nominal_centre_shows_its_share_of_the_known_values(c45py, result, write):
    stem = write(names="y, n.\nx: continuous.\nv: a, b.", data="1,a,y\n1,a,y\n1,b,y\n1,?,y\n9,?,y\n9,?,y\n9,?,y")
    options = stem, "-k", 2, "--scale", "none"
    assert [cluster["shares"] for cluster in result(*options)["clusters"]] == [{"v": 2 / 3}, {}]
    assert re.search(r"v +a \(67%\) +\?\n", c45py("cluster", "-f", *options).out)


@pytest.mark.parametrize("option", ["--save", "--labels"])
def test_a_dash_is_not_taken_for_a_files_name(c45py, folder, option):
    assert c45py("cluster", "-f", "data/iris", "-k", 2, option, "-").status == 2
    assert not (folder / "-").exists()


def test_a_kept_column_may_not_share_an_output_columns_name(c45py, write):
    write(csv="case,x\na,1\nb,2\nc,8\nd,9\n")
    outcome = c45py("cluster", "-f", "t.csv", "-k", 2, "--keep", "case", "--format", "csv")
    assert (outcome.status, outcome.out) == (1, "")
    assert "--keep `case` would clash" in outcome.err
