"""Headers, suffixes and binary formats: each must give the cases of the plain CSV file."""

import gzip
from datetime import date, datetime

import openpyxl
import pandas as pd
import pytest

import c45py as api
from c45py.core.schema import Kind

ROWS = [[n + 0.5, "ab"[n % 2], "yn"[n > 3]] for n in range(8)]
NAMES = ["x", "v", "c"]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def classes(outcome):
    assert outcome.status == 0, outcome.err
    return "".join(line.split(",")[0] for line in outcome.out.split()[1:])


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SOURCE_DATE_EPOCH", raising=False)  # zipfile takes its date from this, and cannot store 1970
        book.save(path)


@pytest.mark.parametrize("command", ["tree -f", "learn -f", "xval", "convert"])
def test_the_class_is_named_unless_the_user_has_named_it(c45py, write, command):
    write(csv=text([NAMES, *ROWS]))
    line = [*command.split(), "t.csv", *[2] * (command == "xval"), *["--force"] * (command == "convert")]
    assert (
        c45py(*line, class_note=True).err == "note: t.csv: `c` is taken as the class; to name another, give --target\n"
    )
    assert c45py(*line, "--target", "c", class_note=True).err == ""


@pytest.mark.parametrize(
    "rows",
    [[["x", "Label", "c"], *ROWS], [NAMES, *([n, "a", f"remark {n}"] for n in range(30))]],
    ids=["other", "text"],
)
def test_a_doubtful_class_is_asked_for(c45py, write, rows):
    write(csv=text(rows))
    outcome = c45py("tree", "-f", "t.csv")
    assert outcome.status == 1 and "--target" in outcome.err


@pytest.mark.parametrize("separator", [",", ";", "\t", "  "])
def test_no_header_is_asked_for_and_then_reads_every_row(c45py, write, spelled, separator):
    write(data=text(ROWS, separator))
    assert "give --no-header" in c45py("tree", "-f", "t.data").err
    cases = api.load("t.data", no_header=True)
    assert spelled(cases) == ROWS
    assert [*(each.name for each in cases.schema.attributes), cases.schema.class_name] == ["x1", "x2", "x3"]


def test_without_a_header_a_first_row_with_empty_cells_is_no_title(write, spelled):
    write(csv="# exported today\n9,,\n" + text(ROWS))
    with pytest.warns(UserWarning, match="t.csv:2: this row is read as the first case"):
        assert spelled(api.load("t.csv", no_header=True, target="", labelled=False))[0] == [9, None, None, None]


@pytest.mark.parametrize("new", ["y;1,5;a\nn;7,5;a\n", "1.5,a\n7.5,a\n", "x2\n1.5\n7.5\n"])
def test_a_model_remembers_that_there_is_no_header(c45py, write, new):
    write(csv=text([[c, x, v] for x, v, c in ROWS]))
    assert c45py("tree", "-f", "t.csv", "--no-header", "--target", "x1").status == 0
    assert "Read 8 cases" in c45py("rules", "-f", "t.csv").out
    assert "Read 8 cases" in c45py("rules", "-f", "t.csv", "--method", "cn2").out
    assert classes(c45py("predict", "-f", "t.csv", "-", stdin=new)) == "yn"
    assert "has 4 values" in c45py("predict", "-f", "t.csv", "-", stdin="y,1,a,b\n").err


def test_new_cases_alone_may_have_no_header(c45py, write):
    write(csv=text([NAMES, *ROWS]))
    write("new", csv="1.5,a\n7.5,b\n")
    c45py("tree", "-f", "t.csv")
    assert (
        "there is no column `x`; if the first row is a case, give --no-header"
        in c45py("predict", "-f", "t.csv", "new.csv").err
    )
    assert classes(c45py("predict", "-f", "t.csv", "new.csv", "--no-header")) == "yn"


def test_new_cases_need_only_the_columns_that_are_tested(c45py, write):
    write(csv=text([["p", "q", *NAMES], *([1, 2, *row] for row in ROWS)]))
    write("new", csv="p,q,v\n1,2,a\n")
    c45py("tree", "-f", "t.csv")
    assert classes(c45py("predict", "-f", "t.csv", "-", stdin="id,who,x\n1,A,1.5\n2,B,7.5\n")) == "yn"
    assert c45py("predict", "-f", "t.csv", "new.csv").err == "new.csv:1: there is no column `x`\n"


@pytest.mark.filterwarnings("ignore:.*(has no name|is read as the header)")
@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("txt", text([NAMES, *ROWS])),
        ("TXT", text([NAMES, *ROWS], "\t")),
        ("tab", text([NAMES, *ROWS], "\t")),
        ("data", text([NAMES, *ROWS], ";")),
        ("txt.gz", gzip.compress(text([NAMES, *ROWS]).encode(), mtime=0)),
        ("txt", text([["", *row, ""] for row in [NAMES, *ROWS]], " \t  ")),
        ("csv", text([NAMES, *([n + 1, *row] for n, row in enumerate(ROWS))])),
        ("txt", text([['"x" "v" "c"'], *([f'"car  {n}"', *row] for n, row in enumerate(ROWS))], " ")),
        ("csv", text([[*NAMES, ""], *([*row, "z"] for row in ROWS)])),
        ("csv", text([[*NAMES, ""], *([n + 1, *row, ""] for n, row in enumerate(ROWS))])),
        ("tab", text([NAMES, "cdd", [], ["", "", "class"], *ROWS], "\t")),
        ("csv", text([["Sales", " 2024"], NAMES, *ROWS])),
        ("tab", text([NAMES, ["continuous", "a b", "discrete"], ["", "", "class"], *ROWS], "\t")),
        ("tab", text([NAMES, "cdd", [], *ROWS], "\t")),
    ],
    ids=range(14),
)
def test_other_layouts_of_the_same_table(write, spelled, suffix, content):
    write(**{suffix: content})
    cases = api.load(f"t.{suffix}")
    assert spelled(cases) == ROWS
    assert [each.name for each in cases.schema.attributes] == ["x", "v"]


def test_a_first_case_with_an_unknown_is_no_header_under_a_short_one(write):
    write(csv=text([NAMES, ["r", "NA", "a", "y"], *([f"r{n}", *row] for n, row in enumerate(ROWS))]))
    with pytest.warns(UserWarning, match="has no name|read as unknown"):
        assert len(api.load("t.csv")) == 9


def test_a_short_header_without_row_names_is_refused(c45py, write):
    write(csv=text([NAMES[:2], *ROWS]))
    assert c45py("tree", "-f", "t.csv").err.startswith("t.csv:2: this row has 3 values where 2 are expected")


def test_orange_rows_give_the_class_and_the_types(write):
    rows = [["c", "zone", "x", "who"], ["d", "d", "c", "string"], ["class", "", "", "meta"]]
    write(tab=text([*rows, *([c, n % 2, x, v] for n, (x, v, c) in enumerate(ROWS))], "\t"))
    schema = api.load("t.tab").schema
    assert schema.class_name == "c"
    assert [each.kind for each in schema.attributes] == [Kind.NOMINAL, Kind.CONTINUOUS, Kind.IGNORED]


def test_cases_of_single_letters_are_not_oranges_rows(write):
    write(csv="p,q,r\nc,d,s\nm,i,c\nc,i,s\n")
    assert len(api.load("t.csv")) == 3


@pytest.mark.parametrize("names", [["x" * 200_000, "c"], [f"column{n:04}" for n in range(20_000)]], ids=["one", "many"])
def test_a_header_of_200_000_characters(write, names):
    write(csv=text([names, *([n] * (len(names) - 1) + ["yn"[n]] for n in (0, 1))]))
    assert [each.name for each in api.load("t.csv").schema.attributes] == names[:-1]


def test_a_stem_may_end_as_a_table_does(c45py, write):
    write("t.txt", names="y, n.\nv: a, b.", data="a,y\nb,n\n")
    write(txt="notes on the problem")
    assert "Read 2 cases (1 attributes) from t.txt.data" in c45py("tree", "-f", "t.txt").out


def test_convert_never_writes_over_its_table(c45py, write, folder):
    write(data=text([NAMES, *ROWS]))
    assert "give another --output" in c45py("convert", "t.data", "--force").err
    assert c45py("convert", "t.data", "-o", "u").status == 0
    assert (folder / "u.data").read_text() == text(ROWS)


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "data"])
def test_every_command_reads_it_as_it_reads_csv(c45py, write, suffix):
    write(csv=text([NAMES, *ROWS]), data=text([NAMES, *ROWS]))
    workbook("t.xlsx", [NAMES, *ROWS])
    pd.DataFrame(ROWS, columns=NAMES).to_parquet("t.parquet")
    for line in [
        *("tree -f @ --test @", "rules -f @", "learn -f @", "predict -f @ @ --keep x", "xval @ 2 -j 1", "apriori -f @"),
        *("compare -f @ -k 2 -j 1 --learners tree", "regress -f @ --target x", "version-space -f @ --positive y"),
        *("cluster -f @ -k 2 --keep x --format csv", "convert @ --describe", "convert @ -o u --force"),
    ]:
        theirs, ours = (c45py(*line.replace("@", f"t.{each}").split()) for each in ("csv", suffix))
        assert ours.status == 0, ours.err
        if not line.startswith("compare"):  # which shows times
            assert ours.out.replace(f"t.{suffix}", "t.csv").split() == theirs.out.split()


def test_a_workbooks_cells_and_sheets(c45py, folder):
    rows = [
        [],
        ["Sales"],
        ["day", "n", "x", "ok", "c"],
        [date(2024, 1, 31), 7, 1.25, True, 'a,"b"'],
        [None, 8, 2, False, "z"],
    ]
    workbook("t.xlsx", [], rows, [["other"]])
    outcome = c45py("cluster", "-f", "t.xlsx", "-k", 2, "--keep", "day,n,x,ok,c", "--format", "csv")
    assert outcome.out.splitlines()[1].startswith('2024-01-31,7,1.25,True,"a,""b""",')
    assert (
        "of its 3 sheets, only `Sheet1` is read" in outcome.err
        and "t.xlsx:3: this row is read as the header" in outcome.err
    )


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_stored_numbers_keep_their_size_whatever_the_decimal_mark(folder, spelled, suffix):
    rows = [[1.125, "1.200", "y"], [2.375, "3,5", "n"]]
    workbook("t.xlsx", [NAMES, *rows])
    pd.DataFrame(rows, columns=NAMES).to_parquet("t.parquet")
    assert spelled(api.load(f"t.{suffix}", decimal=",")) == [[1.125, 1200, "y"], [2.375, 3.5, "n"]]


def test_a_workbooks_error_is_named_at_its_row(c45py):
    workbook("t.xlsx", [NAMES, *ROWS, ["#DIV/0!", "a", "y"]])
    assert c45py("tree", "-f", "t.xlsx").err.startswith("t.xlsx:10: `#DIV/0!` is not a number")


def test_parquet_with_bytes_and_an_index_beside_only_words(folder, spelled):
    pd.DataFrame({"raw": [b"\xff", None], "c": ["y", "n"]}, index=["p", "q"]).to_parquet("t.parquet")
    with pytest.warns(UserWarning, match="column 3 has no name"):
        assert spelled(api.load("t.parquet")) == [[r"b'\xff'", "y"], [None, "n"]]


def test_the_separator_of_a_table_is_not_forced_on_a_data_file(c45py, write):
    write(csv=text([NAMES, *ROWS], ";"), test=text(ROWS))
    assert "test data (8 items)" in c45py("tree", "-f", "t.csv", "--separator", ";", "--test", "t.test").out


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_stored_dates_are_dates(folder, suffix):
    rows = [[datetime(2024, 1, 1 + n), datetime(2024, 3, 9, n, 30 * (n > 0)), c] for n, (_, _, c) in enumerate(ROWS)]
    workbook("t.xlsx", [NAMES, *rows])
    pd.DataFrame(rows, columns=NAMES).to_parquet("t.parquet")
    for ignored, cut in (("v", "x <= 2024-01-04"), ("x", "v <= 2024-03-09 03:30")):
        assert cut in str(api.fit(f"t.{suffix}", ignore=ignored))


def test_parquet_with_an_index_categories_lists_and_nulls(folder, spelled):
    frame = pd.DataFrame({"x": [0.5, None], "tags": [[1], [2, 3]], "c": pd.Categorical(["y", "n"])}, index=["p", "q"])
    frame.to_parquet("t.parquet")
    with pytest.warns(UserWarning, match="column 4 has no name"):
        assert spelled(api.load("t.parquet")) == [[0.5, "[1]", "y"], [None, "[2, 3]", "n"]]


@pytest.mark.parametrize(("suffix", "extra"), [("xlsx", "excel"), ("parquet", "parquet")])
def test_a_damaged_file_and_a_missing_library_get_messages(c45py, write, monkeypatch, suffix, extra):
    write(**{suffix: text([NAMES, *ROWS])})
    assert c45py("tree", "-f", f"t.{suffix}").err.startswith(f"t.{suffix}: this cannot be read as ")
    monkeypatch.setattr("c45py.files.tables.binary.find_spec", lambda name: None)
    assert f"pip install 'c45py[{extra}]'" in c45py("tree", "-f", f"t.{suffix}").err


def test_a_first_row_of_dates_and_amounts_is_no_header(c45py, write):
    rows = [f"name {n},2024-01-{n},${n}.50\n" for n in range(10, 18)]
    write(csv="".join(rows))
    assert "give --no-header" in c45py("cluster", "-f", "t.csv").err
    write(csv="region,2023,2024\n" + "".join(f"name {n},${n},${n}.50\n" for n in range(10, 18)))
    assert "Read 8 cases" in c45py("cluster", "-f", "t.csv").out
