"""`c45py learn`."""

import json
from pathlib import Path

import pytest

import c45py as api


def result(c45py, *arguments):
    outcome = c45py("learn", *arguments, "--format", "json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def test_the_report_names_the_class_and_shows_the_model_and_its_errors(c45py):
    outcome = c45py("learn", "tree", "-f", "data/labor-neg", "-u")
    for part in "Class column: `class` (good 65.0%, bad 35.0%)", "statutory holidays > 10", "Tested 17, errors 3":
        assert part in outcome.out
    assert "10    1\t(a): class good" in outcome.out
    assert (outcome.out.endswith("Model saved as data/labor-neg.model\n"), outcome.err) == (True, "")


def test_a_long_model_is_left_to_export(c45py):
    report = c45py("learn", "--max-leaves", 60, "-f", "data/diabetes", "--folds", 0).out
    assert "`c45py export --model data/diabetes.model` prints it" in report and report.count("\n") < 35


def test_boostings_hold_out_is_the_same_on_any_threads(c45py, write):
    write("large", csv="x,y,c\n" + "".join(f"{i % 97},{i % 89},{'ab'[i * i % 7 < 2]}\n" for i in range(10_000)))
    alone, together = (result(c45py, "boost", "-f", "large.csv", "--trees", 2, "-j", jobs) for jobs in (1, 3))
    assert alone == together
    assert alone["evaluation"]["method"] == "hold-out"


def test_the_estimate_suits_the_data(c45py, write):
    assert result(c45py, "-f", "data/iris", "--folds", 0)["evaluation"] is None
    write("large", csv="x,c\n" + "".join(f"{i},{'ab'[i < 3000]}\n" for i in range(10_000)))
    for arguments, expected in {
        "-f data/iris": ("cross-validation", 10, 112),
        "-f data/loan": ("cross-validation", 5, 5),
        "-f data/iris -u": ("test", None, 38),
        "-f large.csv": ("hold-out", None, 2000),
        "-f large.csv --folds 3": ("cross-validation", 3, 10_000),
    }.items():
        found = result(c45py, "tree", *arguments.split())["evaluation"]
        assert (found["method"], found["folds"], found["cases"]) == expected
        assert sum(map(sum, found["confusion"])) == found["cases"]


def test_the_estimate_is_on_cases_that_the_model_has_not_seen(c45py):
    assert result(c45py, "knn", "-k", 1, "-f", "data/diabetes")["evaluation"]["error"] > 0.25


def test_the_seed_deals_other_folds_and_the_jobs_change_nothing(c45py):
    def run(*options):
        return result(c45py, "tree", "-f", "data/diabetes", *options)["evaluation"], Path(
            "data/diabetes.model"
        ).read_bytes()

    assert run("-j1") == run("-j3")
    assert run("--seed", 1)[0] != run()[0]


@pytest.mark.parametrize("line", ["knn -f data/iris -k 3", "-f data/iris knn -k 3", "-k 3 -f data/iris knn"])
def test_the_learner_may_stand_anywhere(c45py, line):
    assert result(c45py, *line.split())["settings"]["neighbours"] == 3


@pytest.mark.parametrize(("options", "windowed"), [("-b -t 3", True), ("-t 3 -b", False), ("-t 2 -b -t 3", True)])
def test_the_last_word_on_windowing_wins_in_every_command(c45py, options, windowed):
    assert result(c45py, "tree", "-f", "data/iris", "--folds", 0, *options.split())["settings"]["batch"] is not windowed
    learners = f"tree {options}, tree {'-t 3' * windowed}"
    compared = c45py("compare", "-f", "data/diabetes", "-k", 2, "--learners", learners, "--format", "json")
    first, second = json.loads(compared.out)["learners"]
    assert first["folds"] == second["folds"]


def test_large_counts_stay_apart_in_the_confusion_matrix(c45py, write):
    write("large", csv="x,c\n" + "0,a\n1,b\n0,b\n0,a\n" * 10_000)
    assert "\t 10000 10000\t(b): class b" in c45py("learn", "-f", "large.csv", "--folds", 2).out


def test_a_file_named_like_a_learner_is_not_taken_for_one(c45py):
    assert result(c45py, "-f", "data/iris", "-o", "knn", "--folds", 0)["learner"] == "compact"


def test_the_model_needs_no_other_file(c45py, folder):
    c45py("learn", "cn2", "-f", "data/iris", "-o", "m")
    cases = Path("data/iris.test").read_text()
    (folder / "data").rename("gone")
    assert "Tested 38" in c45py("predict", "--model", "m", stdin=cases).err
    assert c45py("export", "--model", "m", "--to", "sql").out == api.load_model("m").export("sql")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("learn trees -f data/iris", 2, "'trees' is not one of"),
        (
            "learn cn2 -f data/iris -m 3",
            2,
            "-m is not an option of cn2. Name a learner that has it: tree, oblique, rules",
        ),
        ("learn -f data/iris --leaves 3", 2, "No such option"),
        ("learn -f data/iris --folds 1", 2, "2 or more"),
        ("learn -f data/iris -u --folds 5", 2, "cannot go with test cases"),
        ("learn -f data/iris -o data/iris.data", 2, "already an input"),
        ("learn tree data/weather.csv", 2, "named with -f"),
        ("learn data/weather.csv", 2, "named with -f"),
        ("learn data/iris", 2, "named with -f"),
        ("learn -f data/iris -o /dev/stdout", 2, "name a file for the model"),
        ("learn -f data/iris --output=", 2, "name is empty"),
        ("predict -f data/iris data/iris.test --learner=", 2, "'' is not one of"),
        ("predict -f data/iris data/iris.test --learner bayes -o data/iris.model", 2, "kept for the model"),
        ("predict --model data/iris.data data/iris.test", 1, "not a c45py model"),
        ("predict --model absent data/iris.test", 1, "absent: No such file"),
        ("predict -f data/iris data/iris.test", 1, "give --model data/iris.model"),
        ("predict --model data/iris.model data/iris.test --explain", 1, "only trees, ensembles and rules"),
        ("export --model data/iris.model --to sql", 1, "only as text or json"),
        ("export --model data/iris.model --rules", 2, "cannot go with --model"),
        ("export --model data/iris.model --to json -o data/iris.model", 2, "already an input"),
    ],
)
def test_mistakes_are_named(c45py, line, status, message):
    c45py("learn", "bayes", "-f", "data/iris", "--folds", 0)
    outcome = c45py(*line.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


@pytest.mark.filterwarnings("error")
def test_many_small_classes_draw_no_warning_from_scikit_learn(c45py, write):
    write(csv="x,c\n" + "".join(f"{i},k{i % 20}\n" for i in range(30)))
    assert c45py("learn", "svm", "-f", "t.csv", "--target", "c", "--folds", 0).status == 0


def test_a_kept_column_that_shares_the_answers_name_gets_a_note(c45py):
    c45py("learn", "-f", "data/iris", "--folds", 0, "-o", "m")
    assert "two columns of one name" in c45py("export", "--model", "m", "--to", "sql", "--keep", "Class").err
