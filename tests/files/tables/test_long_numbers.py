"""Numbers with more digits than float32 holds, and numbers that mean unknown."""

import json
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from c45py import api
from c45py.core.spelling import written_numbers
from tests.files.tables.one_column import attribute, exported_classes, labelled

LONG_NUMBERS = {
    "days": [str(20240301 + i) for i in range(30)],
    "epoch seconds": [str(1_710_000_001 + i) for i in range(30)],
    "epoch microseconds": [str(1_710_000_123_456_001 + i) for i in range(30)],
    "cents": [f"{999_999.87 + i / 100:.2f}" for i in range(30)],
    "dollars": [f"${999_999.87 + i / 100:.2f}" for i in range(30)],
    "longitudes": [f"{-122.4194155 + i / 1e7:.7f}" for i in range(30)],
}


@pytest.mark.parametrize("cells", LONG_NUMBERS.values(), ids=LONG_NUMBERS)
def test_long_numbers_stay_distinct(c45py, learn, predict, cells):
    numbers, classes = [float(cell.strip("$")) for cell in cells], list(15 * "a" + 15 * "b")
    assert learn(labelled(cells)).status == 0
    model = api.load_model("m")
    assert f"x <= {cells[14]} " in str(model)
    assert json.loads(model.export("json"))["nodes"][1]["condition"]["cut"] == numbers[14]
    assert predict(labelled(cells))[0] == classes * 3
    assert exported_classes(cells) == exported_classes(numbers) == [classes] * 3
    for source in "t.csv", pd.read_csv("t.csv"):
        cases = api.load(source)
        assert written_numbers(cases.values[:30, 0], cases.schema.attributes[0]).tolist() == numbers
    later = api.load({"x": numbers[13:], "c": classes[13:]})
    assert list(model.predict(later)) == classes[13:]


@pytest.mark.parametrize("learner", ["rules", "cn2", "bayes", "knn"])
def test_every_learner_tells_them_apart(learner):
    rows, classes = 1_710_000_001 + np.r_[0:20, 25:45][:, None], [0] * 20 + [1] * 20
    assert list(api.fit(rows, learner, classes=classes).predict(rows)) == classes


@pytest.mark.parametrize("first", ["", "1710000000", "1710000001.5"])
def test_a_long_table_finds_its_origin_wherever_its_numbers_start(write, first):
    numbers = 1_710_000_001 + np.arange(12_000)
    write(csv="x,z,c\n" + f"{first},1,a\n" * 200 + "".join(f"{number},1,b\n" for number in numbers))
    cases = api.load("t.csv")
    assert (cases.values[200:, 0].astype(float) + cases.schema.attributes[0].origin == numbers).all()


def test_numbers_that_float32_holds_as_well_have_no_origin(write):
    columns = {"year": 1990 + np.arange(12_000) % 30, "wide": np.r_[1e9 + np.arange(11_998), 0.001, 0.002]}
    pd.DataFrame(columns | {"c": "a"}).to_csv("t.csv", index=False)
    for source in "t.csv", columns | {"c": ["a"] * 12_000}:
        assert (api.load(source).values == np.column_stack(list(columns.values())).astype(np.float32)).all()


def test_release_8s_files_keep_its_arithmetic(c45py, write):
    write(csv=labelled(LONG_NUMBERS["epoch seconds"]))
    assert "more digits than the seven" in c45py("convert", "t.csv").err
    assert len(np.unique(api.load("t").values)) == 1


def test_regression_is_in_the_columns_own_numbers(c45py, write):
    write(csv="x,y\n" + "".join(f"{1_710_000_001 + i},{2 * (1_710_000_001 + i) + 5e8}\n" for i in range(30)))
    fit = json.loads(c45py("regress", "-f", "t.csv", "--target", "y", "--format", "json").out)
    assert [each["coefficient"] for each in (fit["intercept"], *fit["terms"])] == pytest.approx([5e8, 2])


@pytest.mark.parametrize("scale", ["range", "rank"])
def test_cluster_code_takes_what_predict_takes(c45py, write, scale):
    frame = pd.DataFrame({"x": 1_710_000_001 + np.r_[0:5, 8:13], "at": [f"25/01/2024 08:30:{i:02}" for i in range(10)]})
    frame.to_csv("t.csv", index=False)
    report = c45py("cluster", "-f", "t.csv", "-k", 2, "--scale", scale, "--save", "m").out
    assert "x 1710000003 1710000011 at 25/01/2024 08:30:02 25/01/2024 08:30:07" in " ".join(report.split())
    model, namespace = api.load_model("m"), {}
    exec(model.export("python"), namespace)
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("cases", database)
        assert [row[0] for row in database.execute(model.export("sql"))] == [1] * 5 + [2] * 5
    assert list(map(namespace["predict"], frame.to_dict("records"))) == list(model.predict(frame)) == [1] * 5 + [2] * 5


@pytest.mark.parametrize("unit", ["", "$"])
def test_a_number_may_mean_unknown(learn, predict, unit):
    text = "x,c\n" + f"{unit}1,a\n{unit}2,b\n{unit}2,b\n" * 5 + f"-999,b\n-{unit}999.00,b\n"
    assert "-999" not in learn(text, "--unknown", "-999").err
    assert attribute().unit.strip("#") == unit
    cells = ["1", "-999", "-999.0", "-998"]
    assert exported_classes(cells) == exported_classes([1, -999, -999.0, -998]) == [list("abba")] * 3
    assert (
        predict(labelled(cells))[0][:4]
        == list(api.load_model("m").predict({"x": [1, -999, -999.0, -998]}))
        == list("abba")
    )


def test_an_unknown_number_leaves_the_class_and_its_neighbours_alone():
    cases = api.load({"x": [0, 99_999_999, 100_000_000, 100_000_001], "c": [0, 1, 0, 1]}, unknown=[0, 99_999_999])
    assert cases.labels.tolist() == [0, 1, 0, 1]
    assert np.isnan(cases.values[:, 0]).tolist() == [True, True, False, False]


def test_unknown_works_on_data_files_and_is_remembered(c45py, write):
    data = "1,p,a\n2,q,b\n2,q,b\n" * 5 + "{0},{1},b\n{1},p,b\n"
    write(names="a, b.\nx: continuous.\nv: p, q.\n", data=data.format("?", "?"))
    expected = c45py("tree", "-f", "t").out, c45py("rules", "-f", "t").out, c45py("predict", "-f", "t", "t.data").out
    write(data=data.format("-999.0", "tba"))
    tree = c45py("tree", "-f", "t", "--unknown", "-999", "--unknown", "TBA").out
    assert (tree, c45py("rules", "-f", "t").out, c45py("predict", "-f", "t", "t.data").out) == expected


def test_options_that_a_names_file_overrules_are_refused(c45py, write):
    write(names="a, b.\nx: continuous.\nv: 1, 2.\n", data="1,1,a\n2,2,b\n")
    assert c45py("tree", "-f", "t", "--continuous", "x").status == 0
    assert "makes `v` nominal, not --continuous" in c45py("tree", "-f", "t", "--continuous", "v").err
    assert "has no dates for --date-format" in c45py("tree", "-f", "t", "--date-format", "%Y%m%d").err
