"""Learning, scoring and predicting a number, from the command line."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression

import c45py as api
from c45py.learners.registry import NUMBER_LEARNERS

RANDOM = np.random.default_rng(0)
HOUSES = pd.DataFrame({"area": RANDOM.integers(30, 200, 150), "zone": RANDOM.choice(["north", "south"], 150)})
HOUSES.insert(1, "price", (HOUSES.area * np.where(HOUSES.zone == "north", 3, 1) + RANDOM.normal(50, 5, 150)).round(2))
LEARN = "learn", "-f", "h.csv", "--target", "price"


@pytest.fixture(autouse=True)
def houses(folder):
    HOUSES[:100].to_csv("h.csv", index=False)
    HOUSES[100:].to_csv("new.csv", index=False)


def table(outcome):
    assert outcome.status == 0, outcome.err
    return pd.read_csv(io.StringIO(outcome.out))


def document(c45py, *arguments):
    outcome = c45py(*arguments, "--format", "json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("name", NUMBER_LEARNERS)
def test_a_learner_gives_the_same_everywhere(c45py, name):
    evaluation = document(c45py, *LEARN, name, "--test", "new.csv", "-o", "m")["evaluation"]
    model = api.fit("h.csv", name, target="price")
    model.save("api.model")
    assert Path("api.model").read_bytes() == Path("m").read_bytes()
    saved = c45py("predict", "--model", "m", "new.csv")
    assert saved == c45py("predict", "-f", "h.csv", "--target", "price", "--learner", name, "new.csv")
    assert saved.err == model.report("new.csv") and saved.err.startswith("Tested 50, RMSE ")
    numbers, targets = model.predict("new.csv"), HOUSES.price[100:]
    np.testing.assert_allclose(table(saved).prediction, numbers, 1e-6)
    assert np.array_equal(model.predict(HOUSES[100:].drop(columns="price").to_numpy()), numbers)
    assert np.array_equal(model.predict(HOUSES[100:].to_dict("records")), numbers)
    assert np.array_equal(model.predict(api.load("new.csv", target="price", numbers=True)), numbers)

    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    for figures, given in (evaluation, numbers), (evaluation["baseline"], [HOUSES.price[:100].mean()] * 50):
        expected = [score(targets, given) for score in scores]
        assert [figures["rmse"], figures["mae"], figures["r_squared"]] == pytest.approx(expected, 1e-5)


def test_a_measurement_chooses_the_model_tree(c45py):
    outcome = c45py(*LEARN, "--max-leaves", 2, "--plot", "p.svg")
    assert outcome.err == "note: `price` is a measurement, so the learner is model-tree\n"
    assert "zone = north: " in outcome.out and "always the mean" in outcome.out
    assert "predicted price" in Path("p.svg").read_text()
    assert document(c45py, *LEARN, "--constant", "--folds", 0)["settings"]["constant"]


@pytest.mark.parametrize(
    ("cells", "options", "learner"),
    [
        ([f"{n}.5" for n in range(6)], [], "model-tree"),
        ([f"{n % 12}.5" for n in range(100)], [], "model-tree"),
        ([f'"${n},{n:03}.50"' for n in range(1, 50)], [], "model-tree"),
        ([*range(1000, 1030), "", "NA"], [], "model-tree"),
        ([n % 5 for n in range(100)], [], "compact"),
        ([n % 26 for n in range(200)], [], "compact"),
        ([f"{n % 12}.5" for n in range(100)], ["--nominal", "y"], "compact"),
    ],
)
def test_what_is_plainly_a_measurement(c45py, write, cells, options, learner):
    write(csv="x,y\n" + "".join(f"{n % 7},{cell}\n" for n, cell in enumerate(cells)))
    assert document(c45py, "learn", "-f", "t.csv", "--folds", 0, *options)["learner"] == learner


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("learn forest -f h.csv --target price", "`model-tree` or `linear`"),
        ("tree -f h.csv --target price", "`model-tree` or `linear`"),
        ("learn tree -f data/iris --target petalwidth", "`model-tree` or `linear`"),
        ("compare -f h.csv --target price --learners linear,knn", "which `knn` cannot predict"),
        ("learn linear -f h.csv", "`zone` is nominal; name a continuous attribute, or to predict a class, use"),
        ("learn model-tree -f data/iris", "such as `compact`"),
        ("learn -f h.csv --target price --balance", "costs are for classes"),
        ("compare -f h.csv --target price --by auc", "not one of rmse, mae, r-squared"),
    ],
)
def test_the_wrong_kind_of_target_names_the_right_learner(c45py, line, words):
    outcome = c45py(*line.split())
    assert outcome.status == 1 and words in outcome.err


def test_new_cases_in_every_layout(c45py):
    c45py(*LEARN, "--folds", 0, "-o", "m")
    named = c45py("predict", "--model", "m", "--keep", "id", "--explain", stdin="id,zone,area\n=7,north,100\n")
    ((key, number, explanation),) = table(named).to_numpy()
    assert (key, named.err) == ("'=7", "") and 340 < number < 360 and explanation.startswith("zone = north: price = ")
    for row, options in ("100,north", []), ("100,?,north", []), ("100,north", ["--no-header"]):
        assert list(table(c45py("predict", "--model", "m", *options, stdin=row + "\n")).prediction) == [number]
    listed = document(c45py, "predict", "--model", "m", "new.csv", "--keep", "zone", "--explain")["predictions"]
    assert list(listed[0]) == ["zone", "prediction", "explanation"]
    assert [row["prediction"] for row in listed] == list(table(c45py("predict", "--model", "m", "new.csv")).prediction)


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        ("price.\narea: continuous.\nprice: continuous.\nzone: discrete 5.", ["area", "price", "zone"]),
        ("continuous.\narea: continuous.\nzone: north, south.", ["area", "zone", "price"]),
    ],
)
def test_a_names_file_may_have_a_continuous_class(c45py, write, names, columns):
    data, test = (part[columns].to_csv(header=False, index=False) for part in (HOUSES[:100], HOUSES[100:]))
    stem = write(names=names, data=data, test=test)
    assert (
        document(c45py, "learn", "-f", stem, "-u")["evaluation"]
        == document(c45py, *LEARN, "--test", "new.csv")["evaluation"]
    )
    assert c45py("predict", "--model", "t.model", "t.test").err.startswith("Tested 50, ")
    assert "`model-tree`" in c45py("tree", "-f", stem).err


def test_compare_sets_the_learners_beside_the_mean(c45py):
    compare = "compare", *LEARN[1:], "-k", 4
    found = document(c45py, *compare, "--by", "r-squared", "--plot", "p.svg")
    mean, linear, _, tree = found["learners"]
    assert (found["best"], found["by"], mean["among_best"]) == ("model-tree", "r_squared", False)
    assert tree["rmse"] < linear["rmse"] < mean["rmse"] and mean["r_squared"] <= 0
    pooled = np.sqrt(np.mean([fold["rmse"] ** 2 for fold in tree["folds"]]))
    assert document(c45py, *LEARN, "--folds", 4)["evaluation"]["rmse"] == pytest.approx(pooled)
    assert list(table(c45py(*compare, "--format", "csv"))) == [
        "learner",
        "rmse",
        "se",
        "size",
        "seconds",
        "mae",
        "r_squared",
    ]


def test_linear_is_weighted_least_squares_and_regress_reports_it(c45py):
    weighted = HOUSES.assign(w=np.arange(150) % 3)
    weighted.to_csv("h.csv", index=False)
    design = pd.get_dummies(HOUSES.drop(columns="price"), drop_first=True)
    peer = LinearRegression().fit(design, HOUSES.price, weighted.w)
    c45py(*LEARN, "linear", "--weight", "w", "--folds", 0, "-o", "m")
    np.testing.assert_allclose(
        table(c45py("predict", "--model", "m", "h.csv")).prediction, peer.predict(design), atol=1e-3
    )
    report = table(c45py("regress", *LEARN[1:], "--weight", "w", "--format", "csv"))
    np.testing.assert_allclose(report.coefficient, [peer.intercept_, *peer.coef_], 1e-6)


def test_p_values_are_scipys_and_points_line_up(c45py):
    regress = "regress", *LEARN[1:], "--ignore", "zone"
    (term,) = document(c45py, *regress)["terms"]
    assert term["p_value"] == pytest.approx(stats.linregress(HOUSES.area[:100], HOUSES.price[:100]).pvalue, 1e-5, 0)
    lines = [line for line in c45py(*regress).out.splitlines() if line.startswith(("\t(intercept)", "\tarea"))]
    first, second = ([place for place, letter in enumerate(line) if letter == "."] for line in lines)
    assert first == second and len(first) == 4


def test_a_value_that_no_case_has_counts_as_unknown_in_a_linear_model(c45py, write):
    names = "y.\nv: a, b, c.\nw: discrete 5.\ny: continuous."
    write(names=names, data="a,p,1\na,q,2\nb,p,7\nb,q,9\nb,q,8\n", test="c,p,0\na,new,0\n")
    tested = document(c45py, "learn", "linear", "-f", "t", "-u")["evaluation"]["rmse"]
    assert tested == pytest.approx(document(c45py, "regress", "-f", "t", "--target", "y", "-u")["test"]["rmse"], 1e-5)


def test_collinear_columns_share_their_effect():
    model = api.fit({"a": [1.0, 2, 3, 5], "b": [10.0, 20, 30, 50], "y": [2.0, 4, 6, 10]}, "linear")
    assert "y = 1 * a + 0.1 * b\n" in str(model)


def test_a_report_on_money_has_no_comma_but_the_decimal_mark(c45py):
    Path("m.csv").write_text("a<b;price\n80;-300.000,00 €\n100;-375.000,00 €\n120;-450.000,00 €\n")
    report = c45py("learn", "linear", "-f", "m.csv", "-o", "m").out
    assert "standard deviation 61237,24 €)" in report and " 91856 " in report
    assert "price = -3750 * a<b\n" in report
    assert "-3750 * a&lt;b" in c45py("export", "--model", "m", "--to", "dot").out


def test_an_explanation_names_a_long_group_as_the_report_does(c45py):
    rows = [f"{kind},{n + 100 * (kind == 'a')}.5\n" for kind in "abcdefghijkl" for n in range(12)]
    Path("g.csv").write_text("kind,y\n" + "".join(rows))
    assert "kind not in {a}:" in c45py("learn", "--constant", "-f", "g.csv", "-o", "m").out
    assert "kind not in {a}: y = " in c45py("predict", "--model", "m", "g.csv", "--explain").out
