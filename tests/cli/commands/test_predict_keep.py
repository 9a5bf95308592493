"""`c45py predict --keep`."""

import csv
import io
import json

import pytest

NEW = 'id,v,note\n007,a,"x, ""y"""\n2.50,b,\n=1+1,?,NA\n'


@pytest.fixture
def predict(c45py, write):
    c45py("tree", "-f", write(names="y, n.\nv: a, b.", data="a,y\n" * 2 + "b,n\n" * 3))
    return lambda text, *options: c45py("predict", "-f", "t", "-", *options, stdin=text)


def test_csv_has_the_cells_as_they_were_written(predict):
    rows = list(csv.reader(io.StringIO(predict(NEW, "--keep", "note,id", "--keep", "v").out)))
    assert [row[:4] for row in rows] == [
        ["note", "id", "v", "class"],
        ['x, "y"', "007", "a", "y"],
        ["", "2.50", "b", "n"],
        ["NA", "'=1+1", "?", "n"],
    ]


def test_json_has_them_as_strings(predict):
    rows = json.loads(predict(NEW, "--keep", "id", "--format", "json").out)["predictions"]
    assert [(row["id"], row["class"]) for row in rows] == [("007", "y"), ("2.50", "n"), ("=1+1", "n")]


def test_ids_stay_with_their_rows_over_many_batches(predict):
    text = "id,v\n" + "".join(f"{i},{'ab'[i % 3 > 0]}\n" for i in range(150_000))
    rows = list(csv.reader(io.StringIO(predict(text, "--keep", "id").out)))[1:]
    assert [row[:2] for row in rows] == [[str(i), "yn"[i % 3 > 0]] for i in range(150_000)]


def test_a_data_file_has_columns_too(predict):
    assert predict("a\n", "--keep", "v").out == "v,class,confidence,p(y),p(n)\na,y,0.81459,0.81459,0.18541\n"


def test_a_table_with_no_rows_keeps_its_heading(predict):
    assert predict("id,v\n", "--keep", "id").out == "id,class,confidence,p(y),p(n)\n"


@pytest.mark.parametrize(
    ("name", "form", "message"),
    [("class", "csv", "clash"), ("probabilities", "json", "clash"), ("nothing", "csv", "is not a column")],
)
def test_a_name_that_cannot_be_kept_is_refused(predict, name, form, message):
    outcome = predict("v,probabilities,class\na,1,y\n", "--keep", name, "--format", form)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err
    assert "--keep" in outcome.err


def test_padding_is_kept_and_hides_no_formula(predict):
    cells = [" 7 ", '" 8 "', '  "9" ', " =1+1", "-1.5 ", '"-1,5"', "-$2.50", "-2+3"]
    out = predict("v,id\n" + "".join(f"a,{cell}\n" for cell in cells), "--keep", "id").out
    kept = [row[0] for row in csv.reader(io.StringIO(out))]
    assert kept == ["id", " 7 ", " 8 ", "9", "' =1+1", "-1.5 ", "-1,5", "-$2.50", "'-2+3"]


@pytest.mark.parametrize("name", ["V", "v"])
def test_a_column_is_kept_by_the_files_name_for_it_or_the_models(predict, name):
    assert [line.split(",")[0] for line in predict("V\na\n", "--keep", name).out.split()] == [name, "a"]
