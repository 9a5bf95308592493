"""Every form of a model tree or a linear model gives the numbers that `predict` gives."""

import json
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

import c45py
from tests.export.engines import ENGINES

RANDOM = np.random.default_rng(0)
COUNT = 400
DAYS = RANDOM.integers(18000, 19000, COUNT)
TABLE = pd.DataFrame(
    {
        "area": RANDOM.uniform(20, 200, COUNT).round(1),
        "stamp": RANDOM.integers(1_700_000_000, 1_700_001_000, COUNT).astype(float),
        "sold": DAYS.astype("M8[D]").astype(str),
        'the "zone"': RANDOM.choice(["north", "o'er", "south", "west"], COUNT),
    }
)
ZONE = TABLE['the "zone"']
TABLE["price"] = np.where(ZONE > "p", 3, -1) * TABLE.area + abs(DAYS - 18400) + (TABLE.stamp - 1.7e9) / 9
TABLE["price"] += 70 * (ZONE == "west") + RANDOM.normal(0, 5, COUNT)
NEW = TABLE.drop(columns="price").mask(RANDOM.random((COUNT, 4)) < 0.2)[:120]
NEW.loc[:2, "area"], NEW.loc[3:6, 'the "zone"'] = [1e6, -1e6, 0], "never seen"
RECORDS = NEW.astype(object).where(NEW.notna(), None).to_dict("records")
LEARNERS = {"tree": ("model-tree", {}), "constant": ("model-tree", {"constant": True}), "linear": ("linear", {})}
LEARNERS |= {"mean": ("mean", {})}

pytestmark = [pytest.mark.filterwarnings("ignore:.*never seen"), pytest.mark.parametrize("name", LEARNERS)]


@cache
def model(name):
    learner, options = LEARNERS[name]
    return c45py.fit(TABLE.assign(area=TABLE.area.mask(TABLE.index % 9 == 0)), learner, **options)


def number_of(name, cell):
    return float(np.datetime64(cell).astype(int)) if name == "sold" else cell


@pytest.mark.parametrize("engine", ENGINES)
def test_code(name, engine):
    language, run = ENGINES[engine]
    columns = dict(zip(NEW, ["DOUBLE", "DOUBLE", "TEXT", "TEXT"], strict=True))
    answers = run(model(name).export(language), columns, [tuple(row.values()) for row in RECORDS])
    np.testing.assert_allclose(np.ravel(answers), model(name).predict(NEW), 1e-11)


def test_json(name):
    document = json.loads(model(name).export("json"))
    nodes = document["nodes"]

    def holds(condition, row):
        if (cell := row[condition["attribute"]]) is None or condition["operator"] == "in":
            return cell in condition.get("values", ())
        return (
            np.float32(number_of(condition["attribute"], cell) - 1.7e9 * (condition["attribute"] == "stamp"))
            > np.float32(condition["cut"] - 1.7e9 * (condition["attribute"] == "stamp"))
        ) == (condition["operator"] == ">")

    def number(term, row):
        if (cell := row[term["attribute"]]) in (None, "never seen"):
            return term["unknown"]
        return cell == term["value"] if "value" in term else number_of(term["attribute"], cell)

    def predicted(row):
        node = nodes[0]
        while node["children"]:
            node = nodes[next((n for n in node["children"] if holds(nodes[n]["condition"], row)), node["unknown"])]
        total = sum(term["coefficient"] * (number(term, row) - term.get("from", 0)) for term in node["terms"])
        return np.clip(node["intercept"] + total, *document["bounds"] or (-np.inf, np.inf))

    assert document["target"] == "price"
    np.testing.assert_allclose(list(map(predicted, RECORDS)), model(name).predict(NEW), 1e-6, 1e-4)


def test_what_is_read_is_what_is_computed(name):
    whole = TABLE[:60]
    text, picture = " ".join(str(model(name)).replace("|", "").split()), model(name).export("dot")
    rows = zip(whole.to_dict("records"), model(name).explain(whole), model(name).predict(whole), strict=True)
    for row, explanation, number in rows:
        formula = explanation.partition("price = ")[2]
        assert formula in text and f"<b>{formula.split()[0]}</b>" in picture
        assert f"price = {formula}".replace('"', '""') in model(name).export("csv")
        formula = re.sub(r'the "zone" = ([^)]*)', r'zone == "\1"', formula)
        formula = re.sub(r"\d{4}-\d\d-\d\d", lambda date: str(number_of("sold", date[0])), formula)
        cells = row | {"zone": row['the "zone"'], "sold": number_of("sold", row["sold"])}
        assert np.clip(eval(formula, cells), *model(name).model.bounds or (None, 1e9)) == pytest.approx(
            number, abs=1e-4
        )
