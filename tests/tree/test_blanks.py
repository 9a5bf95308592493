"""Blanks that tell of the target, in a column of numbers or dates that tells nothing else."""

import html
import json
import re

import numpy as np
import pytest

import c45py as api
from tests.export.engines import ENGINES

NOISE = np.random.default_rng(0).random(200)
DATES = [f"2024-{1 + n % 12:02}-{1 + n % 28:02}" for n in range(200)]
FAR_DATES = ["1900-01-01", "2024-05-05", "2200-01-01", None]


def blanked(cells, blanks):
    return [None] * blanks + list(cells[blanks:])


@pytest.mark.parametrize("blanks", [50, 150])
def test_a_compact_tree_says_whether_the_value_is_known(blanks):
    model = api.fit({"v": blanked(DATES, blanks), "c": ["open"] * blanks + ["paid"] * (200 - blanks)}, "compact")
    assert f"v is known: paid (100% of {200 - blanks})\nv is unknown: open (100% of {blanks})\n" in str(model)
    assert model.explain({"v": FAR_DATES}) == ["v is known"] * 3 + ["v is unknown"]
    assert re.findall(r">([a-z ]*known)<", model.export("dot")) == ["known", "unknown"]
    assert re.findall(r",(v [a-z ]*),", model.export("csv")) == ["v is known", "v is unknown"]
    assert [node["condition"]["known"] for node in json.loads(model.export("json"))["nodes"][1:]] == [True, False]


@pytest.mark.parametrize("learner", ["compact", "forest", "boost", "model-tree"])
def test_no_new_number_is_taken_for_a_blank(learner, tmp_path):
    blank, known = (50, 0) if learner == "model-tree" else ("open", "paid")
    options = {"trees": 5} if learner in ("forest", "boost") else {}
    api.fit({"v": blanked(DATES, 60), "c": [blank] * 60 + [known] * 140}, learner, **options).save(tmp_path / "t.model")
    model, expected = api.load_model(tmp_path / "t.model"), [known] * 3 + [blank]
    assert model.predict({"v": FAR_DATES}).tolist() == expected
    for engine, (language, run) in ENGINES.items():
        if engine == "python" or not options:
            answers = run(model.export(language), {"v": "TEXT"}, [(cell,) for cell in FAR_DATES])
            assert [each[0] if isinstance(each, tuple) else each for each in answers] == expected


@pytest.mark.parametrize("sign", [1, -1])
def test_a_cut_beneath_the_test_for_blanks(sign):
    classes = ["open"] * 80 + ["paid" if x > 0.5 else "late" for x in NOISE[80:]]
    model = api.fit({"v": blanked(sign * NOISE, 80), "c": classes}, "compact")
    new = {"v": [-sign * 1e30, sign * 1e30, None]}
    assert model.predict(new).tolist() == ["late", "paid", "open"]
    assert [re.sub(" [<>]=? -?0.[0-9]+", " cut", text) for text in model.explain(new)] == ["v cut"] * 2 + [
        "v is unknown"
    ]


def test_a_picture_marks_the_heavier_branch_too_but_none_that_unknowns_cannot_reach():
    classes = ["low"] * 40 + ["low" if x < 0.6 else "middle" if x < 0.8 else "high" for x in NOISE[40:]]
    model = api.fit({"v": blanked(NOISE, 40), "c": classes}, "compact")
    labels = re.findall(r">([≤&].*?)</td>", model.export("dot"))
    texts = [html.unescape(re.sub("<.*?>", "", label.replace("<br/>", " "))) for label in labels]
    assert texts == ["≤ 0.6 or unknown", "> 0.6", "≤ 0.8", "> 0.8"]


def test_the_least_float32_is_a_number_like_any_other():
    least = float(np.finfo(np.float32).min)
    model = api.fit({"v": [least, 1.0] * 5, "c": ["void", "land"] * 5}, "tree")
    assert model.explain({"v": [least]}) == ["v <= -3.4028235e+38"]
