"""Python is as careful with data in memory as the command line is with a file."""

from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import c45py as api

PEOPLE = {"Age": [20, 21, 22, 60, 61, 62, 63], "town": list("aabbaab"), "old": list("nnnyyyy")}
X = np.array([PEOPLE["Age"]]).T


@pytest.mark.parametrize("pair", [(0, 1), (False, True), (0.0, 2.0), (" a", "b"), (date(2020, 1, 1), date(2021, 1, 1))])
@pytest.mark.parametrize("holder", [list, np.array, pd.Series, pl.Series, pd.Categorical])
def test_classes_come_back_as_they_were_given(pair, holder):
    classes = [pair[0]] * 3 + [pair[1]] * 4
    predicted = api.fit(X, classes=holder(classes)).predict(X).tolist()
    assert [(type(each), each) for each in predicted] == [(type(each), each) for each in classes]


@pytest.mark.parametrize("path", ["m", "m.model"])
def test_the_type_of_the_classes_is_saved(folder, path):
    api.fit(X, classes=X[:, 0] > 40).save(path)
    predicted = api.load_model(path).predict(X)
    assert predicted.dtype == bool and (predicted == (X[:, 0] > 40)).all()


def test_positions_are_those_of_the_callers_columns():
    frame = pd.DataFrame(PEOPLE)[["old", "Age", "town"]]
    attributes = api.load(frame, target="old", ignore=[1]).schema.attributes
    assert [(each.name, each.kind.value) for each in attributes] == [("Age", "ignore"), ("town", "nominal")]
    assert api.load(frame.to_numpy(), target=0, ignore=1).schema.attributes[0].kind.value == "ignore"


def test_keys_are_matched_as_a_tables_columns_are():
    model = api.fit(PEOPLE)
    assert list(model.predict([{"age": 20}, {"AGE ": 20, "id": 1}, {"town": "a"}])) == ["n", "n", "y"]
    with pytest.raises(api.InputError, match="data:2: `Aeg` is no attribute, and `Age` is missing"):
        model.predict([{"Age": 20}, {"Aeg": 20}])


@pytest.mark.parametrize("labels", [["Age", 7], [2019, 2020]])
def test_columns_whose_names_are_not_text_are_matched_by_name(labels):
    frame = pd.DataFrame(dict(zip(labels, [PEOPLE["Age"], [70] * 7], strict=True)))
    model = api.fit(frame, classes=PEOPLE["old"])
    assert list(model.predict(frame[labels[::-1]])) == PEOPLE["old"]


def test_a_masked_cell_is_unknown():
    masked = np.ma.masked_equal(X, 20)
    assert np.isnan(api.load(masked, PEOPLE["old"]).values[0, 0])
    assert api.fit(X, classes=PEOPLE["old"]).predict(masked)[0] == "y"


def test_a_polars_frame_gives_the_same_with_and_without_its_class():
    frame = pl.DataFrame({"flag": [True, False] * 4, "x": [1.5] * 8, "c": ["on", "off"] * 4})
    model = api.fit(frame)
    assert list(model.predict(frame)) == list(model.predict(frame.drop("c"))) == frame["c"].to_list()


@pytest.mark.parametrize(
    "holder",
    [
        pl.DataFrame,
        lambda columns: pl.DataFrame(columns).cast({"town": pl.Categorical}),
        lambda columns: pl.DataFrame(columns).cast({"town": pl.Enum(["?", "c", "b", "a", " a"])}),
        lambda columns: pl.DataFrame(columns).to_arrow(),
        lambda columns: pd.DataFrame(columns).astype(object).fillna(np.nan),
        lambda columns: pl.DataFrame(columns).to_dicts(),
    ],
)
def test_long_columns_of_text_are_read_alike_from_any_holder(holder):
    towns = [["b", " a", None, "?", "c", "a"][n * n % 31 % 6] for n in range(3000)]
    columns = {"town": towns, "old": ["ny"[n % 2] for n in range(3000)]}
    cases = api.load(holder(columns))
    values = cases.schema.attributes[0].values
    read = [values[int(code)] if code == code else None for code in cases.values[:, 0]]
    assert read == [None if town in (None, "?") else town.strip() for town in towns]


@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_masked_cell_among_texts_is_unknown(gap):
    cases = api.load([["a", "y"], [np.ma.masked, "n"], [gap, "n"], ["a", "y"]])
    assert np.isnan(cases.values[:, 0]).tolist() == [False, True, True, False]


@pytest.mark.parametrize("shape", [(), (2, 2)])
def test_an_array_is_a_row_only_if_it_is_flat(shape):
    with pytest.raises(api.InputError, match="a row for each case"):
        api.load([np.zeros(shape), np.ones(shape)])


def test_each_attribute_with_unmet_values_gets_its_own_note(c45py, write):
    write(csv="u,v,c\n" + "a,p,y\nb,q,n\n" * 4)
    new = pd.DataFrame({"u": ["z"] * 3 + ["a"] * 997, "v": ["r", "s"] * 450 + ["p"] * 100})
    notes = [
        "`z` is not a known value of `u`, and is read as unknown (3 such values in all, 0.3% of the rows)",
        "`r`, `s` are not known values of `v`, and are read as unknown (900 such values in all, 90.0% of the rows)",
    ]
    c45py("tree", "-f", "t.csv")
    said = c45py("predict", "-f", "t.csv", stdin=new.to_csv(index=False)).err
    assert said.splitlines() == [f"note: standard input:2: {note}" for note in notes]
    with pytest.warns(UserWarning) as warned:
        api.load_model("t.csv").predict(new)
    assert [(str(each.message), each.filename) for each in warned] == [(f"data:1: {note}", __file__) for note in notes]


def test_a_frame_gets_the_notes_of_its_file(c45py, write):
    frame = pd.DataFrame(
        {"id": list("abcdef"), "x": [1, -999, 2, 3, 4, 5], "v": ["p", "null"] * 3, "c": list("yn") * 3}
    )
    write(csv=frame.to_csv(index=False))
    said = c45py("tree", "-f", "t.csv", "-c", 0.5).err.replace("--confidence", "confidence=")
    with pytest.warns(UserWarning) as warned:
        api.fit(frame, confidence=0.5)
    assert len(warned) == 4
    assert [str(each.message).split(": ", 1)[-1] for each in warned] == [
        n.split(": ", 2)[-1] for n in said.splitlines()
    ]


@pytest.mark.parametrize(
    ("data", "classes"),
    [
        *((bad, None) for bad in (None, 5, [], {}, [[]], [1, 2], [[1, "a"], [2]], [{"a": 1}, [1]], {"a": 1, "b": 2})),
        *((bad, None) for bad in (np.zeros(3), np.zeros((2, 2, 2)), np.zeros((0, 3)), pd.DataFrame(), pd.Series([1]))),
        *((bad, None) for bad in ({"a": [1], "b": [1, 2]}, sparse.eye(3), {1, 2}, iter([[1, "a"]]), [["a"], ["b"]])),
        *(
            (X, bad)
            for bad in ("old", 1, [1], np.zeros((7, 2)), [[1, 2]] * 7, {"a": 1}, [None] * 7, pd.DataFrame(PEOPLE))
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_bad_data_or_classes_raise_an_input_error(data, classes):
    with pytest.raises(api.InputError):
        api.fit(data, classes=classes)


@pytest.mark.parametrize("data", [None, 5, [1], [[1]], np.zeros(2), {"Age": [1], "town": []}, pd.DataFrame({"a": [1]})])
def test_bad_new_cases_raise_an_input_error(data):
    with pytest.raises(api.InputError):
        api.fit(PEOPLE).predict(data)


def test_an_arrow_record_batch_is_matched_by_name():
    batch = pytest.importorskip("pyarrow").RecordBatch.from_pydict({"town": PEOPLE["town"], "Age": PEOPLE["Age"]})
    assert api.fit(PEOPLE).predict(batch).tolist() == PEOPLE["old"]
    assert api.load(batch, PEOPLE["old"]).schema.attributes[1].name == "Age"


def test_loaded_cases_keep_values_that_look_unknown(tmp_path):
    rows = "@attribute c {y,n}\n@data\n" + "'?',y\n" * 2 + "' b',y\n" * 2 + "b,n\n" * 9
    for name, values in (("old", "'?',' b',b"), ("new", "b,' b','?'")):
        (tmp_path / f"{name}.arff").write_text(f"@relation r\n@attribute coat {{{values}}}\n{rows}")
    assert "".join(api.fit(tmp_path / "old.arff").predict(api.load(tmp_path / "new.arff"))) == "y" * 4 + "n" * 9


@pytest.mark.parametrize("option", [{"decimal": ","}, {"separator": ";"}, {"encoding": "cp1252"}])
def test_options_for_files_are_refused_in_memory(option):
    with pytest.raises(api.InputError, match="for files"):
        api.fit(PEOPLE, **option)


def test_none_names_no_columns():
    assert api.load(PEOPLE, nominal=None, ignore=None).schema == api.load(PEOPLE).schema
