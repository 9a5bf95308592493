"""A date, a timestamp or a time of day as the target."""

import json
import re
from datetime import date, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import c45py as api
from tests.export.engines import ENGINES

START = datetime(2024, 2, 20, 8, 30)
# A target's form in the table, its step for each kg, and the form that is predicted.
KINDS = {
    "date": ("%d/%m/%Y", timedelta(days=1), "%Y-%m-%d"),
    "timestamp": ("%Y-%m-%dT%H:%M:%S", timedelta(seconds=100_003), "%Y-%m-%d %H:%M:%S"),
    "time": ("%I:%M %p", timedelta(minutes=7), "%H:%M:%S"),
}


def table(kind, copies=1):
    form, step, _ = KINDS[kind]
    return "kg,due\n" + "".join(f"{kg},{START + kg * step:{form}}\n" for kg in range(40)) * copies


@pytest.mark.parametrize("copies", [1, 6])
@pytest.mark.parametrize("kind", KINDS)
def test_it_is_a_measurement_whose_errors_have_a_unit(c45py, write, kind, copies):
    write(csv=table(kind, copies))
    report, unit = c45py("learn", "-f", "t.csv", "--folds", 2).out, "days" if kind == "date" else "seconds"
    assert "Learner model-tree" in report
    # The standard deviation of 40 equal steps is 11.54 steps.
    spread = {"date": "11.54 days", "timestamp": "13.36 days", "time": "80.8 minutes"}[kind]
    assert f"standard deviation {spread})" in report
    assert len(re.findall(" (days|minutes|seconds)  ", report)) == 4
    assert f"due = {START:{KINDS[kind][2]}} + " in report
    assert f" {unit}, mean absolute error " in c45py("predict", "--model", "t.csv.model", "t.csv").err


@pytest.mark.parametrize("kind", KINDS)
def test_predict_gives_it_in_iso_form(c45py, write, kind):
    write(csv=table(kind), new="kg\n9\n20\n")
    assert c45py("learn", "linear", "-f", "t.csv", "--folds", 0, "-o", "t.model").status == 0
    moments = [START + kg * KINDS[kind][1] for kg in (9, 20)]
    texts = [f"{each:{KINDS[kind][2]}}" for each in moments]
    assert c45py("predict", "--model", "t.model", "t.new").out.split("\n") == ["prediction", *texts, ""]
    document = json.loads(c45py("predict", "--model", "t.model", "t.new", "--format", "json").out)
    assert document["predictions"] == [{"prediction": text} for text in texts]
    own = {"date": datetime.date, "time": datetime.time}.get(kind, lambda each: each)
    assert api.load_model("t.model").predict({"kg": [9, 20]}).tolist() == list(map(own, moments))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("kind", KINDS)
def test_exported_code_gives_the_same_across_the_calendar(c45py, write, kind, engine):
    random = np.random.default_rng(0)
    weights = [*np.arange(-60, 400, 0.5).tolist(), *random.integers(-800_000, 3_000_000, 100).tolist(), 1e12]
    write(csv=table(kind), new="kg\n" + "".join(f"{kg}\n" for kg in weights))
    c45py("learn", "linear", "-f", "t.csv", "--folds", 0, "-o", "t.model")
    language, run = ENGINES[engine]
    code = c45py("export", "--model", "t.model", "--to", language).out
    answers = [
        each if engine == "python" else each[0] for each in run(code, {"kg": "DOUBLE"}, [(kg,) for kg in weights])
    ]
    assert answers == c45py("predict", "--model", "t.model", "t.new").out.split("\n")[1:-1]
    assert answers[-1] == {"date": "9999-12-31", "timestamp": "9999-12-31 23:59:59", "time": "23:59:59"}[kind]


def test_the_other_outputs_have_dates(c45py, write):
    write(csv="mode,due\n" + "air,2024-03-01\nair,2024-03-03\nsea,2024-05-01\nsea,2024-05-03\n" * 20)
    learn = "learn", "model-tree", "-f", "t.csv", "--constant", "--folds", 2, "-o", "t.model"
    assert "mode = sea: 2024-05-02 (40 cases, RMSE 1 day)" in c45py(*learn, "--plot", "p.svg").out
    assert "Apr" in Path("p.svg").read_text()
    assert json.loads(c45py(*learn, "--format", "json").out)["unit"] == "days"
    assert ",due = 2024-05-02,40,2024-05-02," in c45py("export", "--model", "t.model", "--to", "csv").out
    assert "<b>2024-05-02</b>" in c45py("export", "--model", "t.model", "--to", "dot").out
    assert "with errors in days" in c45py("compare", "-f", "t.csv", "--learners", "mean,linear", "--folds", 2).out


def test_a_frame_gets_back_its_own_kind():
    frame = pd.DataFrame({"kg": range(40), "due": pd.date_range("2024-02-20", periods=40)})
    assert api.fit(frame, "linear").predict({"kg": 9}).tolist() == [date(2024, 2, 29)]
    frame["due"] = [time(8, kg) for kg in range(40)]
    assert api.fit(frame, "linear").predict({"kg": 9}).tolist() == [time(8, 9)]


@pytest.mark.parametrize("copies", [1, 6])
def test_a_stated_format_makes_it_a_measurement_too(c45py, write, copies):
    write(csv=table("date", copies).replace("/", " "))
    assert "deviation 11.54 days" in c45py("learn", "-f", "t.csv", "--folds", 0, "--date-format", "%d %m %Y").out


def test_dates_can_still_be_classes(c45py, write):
    write(csv=table("date", 6))
    assert "40 classes" in c45py("learn", "tree", "-f", "t.csv", "--folds", 0).out
    assert "40 classes" in c45py("learn", "-f", "t.csv", "--folds", 0, "--nominal", "due", "--max-leaves", 2).out
