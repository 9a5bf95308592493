"""Dates and times: reading them, against `datetime`, and printing and exporting their cuts."""

import json
import random
from datetime import UTC, date, datetime, timedelta, timezone

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from c45py import api
from c45py.core.errors import InputError
from c45py.core.spelling import number_text, written_numbers
from tests.files.tables.one_column import attribute, exported_classes, labelled

EPOCH = datetime(1970, 1, 1)
INFERRED = [
    *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m/%d/%y", "%Y年%m月%d日"),
    *("%d %b %Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y", "%A, %B %d, %Y", "%Y-%m", "%b %Y"),
    *("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%a, %d %b %Y %H:%M:%S"),
    *("%H:%M:%S", "%H:%M", "%I:%M %p"),
]
STATED = ["%Y%m%d", "%d%m%Y", "%y/%m/%d", "%Y%m%d%H%M%S", "%d.%m.%Y %H.%M", "%H%M%S"]


def moments(date_format, count=40):
    """Distinct and in order, as the format can write them. Timestamps lie within float32's whole seconds."""
    draw, days = random.Random(date_format), 150 if "%M" in date_format else 18_000
    start = datetime(2024, 1, 1) if "%M" in date_format else datetime(1969, 1, 1)
    drawn = (start + timedelta(seconds=draw.randrange(days * 86_400)) for _ in range(2 * count))
    return sorted(
        draw.sample(sorted({datetime.strptime(f"{each:{date_format}}", date_format) for each in drawn}), count)
    )


def numbers_of(cases):
    return written_numbers(cases.values[:, 0], cases.schema.attributes[0]).tolist()


@pytest.mark.parametrize("date_format", INFERRED + STATED)
def test_dates_are_ordered_and_cut_in_their_own_form(c45py, learn, predict, date_format):
    times, stated = moments(date_format), [date_format] * (date_format in STATED)
    cells = [f"{each:{date_format}}" for each in times]
    assert learn(labelled(cells), *(["--date-format", date_format] if stated else [])).status == 0
    start = datetime(1900, 1, 1) if attribute().type_name == "time" else EPOCH
    unit = timedelta(seconds=1) if "%M" in date_format else timedelta(days=1)
    expected = [(each - start) / unit for each in times]
    for source in "t.csv", pd.read_csv("t.csv", dtype=str):
        assert numbers_of(api.load(source, date_format=stated))[:40] == expected
    assert f"x <= {cells[19]} " in str(api.load_model("m"))
    classes = list(20 * "a" + 20 * "b")
    assert predict(labelled(cells))[0] == classes * 3
    iso = [str(each.time() if attribute().type_name == "time" else each) for each in times]
    assert exported_classes([*cells, *iso, "NaT", None]) == [[*classes, *classes, "a", "a"]] * 3
    if attribute().type_name != "time":
        assert list(api.load_model("m").predict({"x": np.array(times, "datetime64[s]")})) == classes
    assert c45py("convert", "t.csv", *(["--date-format", date_format] if stated else [])).status == 0
    assert numbers_of(api.load("t"))[:40] == expected


def test_every_day_of_five_centuries(write):
    days = np.arange("1699-12-01", "2200-02-01", dtype="datetime64[D]")
    write(csv="x,c\n" + "".join(f"{day},a\n" for day in days.astype(str)))
    assert (api.load("t.csv").values[:, 0] == days.astype(int)).all()


def test_zones_and_fractions(learn, predict):
    times = [datetime(2024, 3, 15, tzinfo=UTC) + timedelta(microseconds=250 * i) for i in range(-3, 5)]
    zones = [timezone(timedelta(minutes=minutes)) for minutes in (0, 330, -480, 60)]
    cells = [each.astimezone(zones[i % 4]).isoformat().replace("+00:00", "Z") for i, each in enumerate(times)]
    learn(labelled(cells))
    assert "x <= 2024-03-15T00:00:00Z " in str(api.load_model("m"))
    assert exported_classes(cells) == exported_classes(times) == [predict(labelled(cells))[0][:8]] * 3
    assert list(api.load_model("m").predict(pd.DataFrame({"x": times}))) == list("aaaabbbb")


def test_a_timestamp_counts_as_its_day_among_dates(learn, predict):
    learn(labelled(["2024-03-14", "2024-03-15", "2024-03-16", "2024-03-17"]))
    cells = ["2024-03-15 23:59:59", "2024-03-16T00:00", "2024-03-16 00:30+01:00", "2024-03-15 23:30-01:00"]
    assert exported_classes(cells) == [predict(labelled(cells))[0][:4]] * 3 == [list("abab")] * 3


def test_duckdbs_own_dates_are_taken(learn):
    learn(labelled(["25/01/2024", "26/01/2024", "01/02/2024", "02/02/2024"]))
    database = duckdb.connect()
    database.execute("CREATE TABLE cases AS FROM read_csv('t.csv')")
    assert [row[0] for row in database.execute(api.load_model("m").export("sql")).fetchall()] == list("aabb") * 3


@pytest.mark.parametrize(
    "cells", [["01/02/2024", "01/03/2024"], ["1.2.2024 08:30", "1.3.2024 09:00"], ["24-01-15", "24-01-16"]]
)
def test_dates_that_can_be_read_in_two_ways_are_refused(learn, cells):
    outcome = learn(labelled(cells))
    assert outcome.status == 1
    assert outcome.err.count("--date-format %") == 2
    assert learn(labelled(cells), "--date-format", outcome.err.split("--date-format ")[1].split()[0]).status == 0
    assert learn(labelled(cells), "--nominal", "x").status == 0


def test_a_model_remembers_its_format_and_new_cases_may_state_another(c45py, learn, predict, write):
    learn(labelled(["01/02/2024", "01/03/2024"]), "--date-format", "%d/%m/%Y")
    assert predict("x,z\n05/01/2024,0\n01/05/2024,0\n")[0] == ["a", "b"]
    write("new", csv="x,z\n01/25/2024,0\n03/01/2024,0\n")
    assert "new.csv:2: `01/25/2024` is not a date like `25/01/2024`" in c45py("predict", "--model", "m", "new.csv").err
    rows = c45py("predict", "--model", "m", "new.csv", "--date-format", "%m/%d/%Y").out.split()[1:]
    assert [row[0] for row in rows] == ["a", "b"]


@pytest.mark.parametrize("date_format", ["dd/mm/yyyy", "%d/%m", "%H:%M %d/%m/%Y", "%Y-%d-%m", "%Y'%m", ""])
def test_a_format_that_cannot_be_read_is_refused(learn, date_format):
    assert learn(labelled([1, 2]), "--date-format", date_format).status == 2


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("01/02/2024", "25/02/2024", ["01/02/2024", "25/02/2024"]),
        ("2024-01-02", "2024-01-02 08:30:01", ["2024-01-02 00:00:00", "2024-01-02 08:30:01"]),
        ("", "25 Feb 2024", ["25 Feb 2024"]),
        ("$5", "$1,234.50", ["$5", "$1234.50"]),
        ("5 €", "1.234,50 €", ["5 €", "1234,50 €"]),
    ],
)
def test_the_whole_column_decides_its_form(write, small_blocks, first, last, expected):
    write(csv="x,z,c\n" + f'"{first}",1,a\n' * 300 + f'"{last}",1,b\n')
    cases = api.load("t.csv")
    held = np.unique(cases.values[:, 0])
    assert [number_text(each, cases.schema.attributes[0]) for each in held[~np.isnan(held)]] == expected


@pytest.mark.parametrize("stray", ["tba", "2024-02-30", "25/01/2024", "2024-01-100", "2024-01-10-00"])
@pytest.mark.parametrize("before", [12, 300])
def test_a_stray_word_among_dates_is_named(learn, stray, before):
    text = (
        "x,c\n" + "".join(f"{date(2024, 1, 1) + timedelta(i)},{'ab'[i % 2]}\n" for i in range(before)) + f"{stray},a\n"
    )
    outcome = learn(text)
    assert f"t.csv:{before + 2}: `{stray}` is not a date" in outcome.err
    assert f"--unknown {stray}" in outcome.err
    assert learn(text, "--unknown", stray).status == 0
    assert attribute().type_name == "date"


def test_isos_dates_may_stand_among_those_of_a_stated_format(learn):
    text = labelled([*(f"2024-01-{day}" for day in range(10, 30)), "01/02/2024", "02/02/2024"])
    assert "`01/02/2024` is not a date" in learn(text).err
    assert learn(text, "--date-format", "%d/%m/%Y").status == 0
    assert "x <= 20/01/2024 " in str(api.load_model("m"))


@pytest.mark.parametrize(("cell", "stated"), [("25/03/2024", []), ("20240325", ["%Y%m%d"])])
def test_a_wide_table_has_dates_too(write, cell, stated):
    write(csv="x," + ",".join(f"z{i}" for i in range(300)) + f"\n{cell}{',1' * 300}" * 2)
    assert api.load("t.csv", date_format=stated).values[0, 0] == (date(2024, 3, 25) - date(1970, 1, 1)).days


def test_a_stated_format_is_neither_overruled_nor_forced_on_other_columns(learn):
    text = "x,iso,c\n" + "01/02/2024,2024-01-02,a\n" * 3
    assert learn(text, "--date-format", "%d/%m/%Y").status == 0
    assert (attribute().date_format, attribute("iso").date_format) == ("%d/%m/%Y", "%Y-%m-%d")
    assert "add --date-format %m/%d/%Y" in learn(text + "01/13/2024,,b\n", "--date-format", "%d/%m/%Y").err


def test_a_date_may_mean_unknown(learn, predict):
    learn(labelled(["2024-01-01", "2024-01-02"]) + "2024-01-01,a\n9999-12-31,b\n", "--unknown", "9999-12-31")
    cells = ["2024-01-02", "9999-12-31", "9999-12-31 00:00:00"]
    assert exported_classes(cells) == [predict(labelled(cells))[0][:3]] * 3 == [list("baa")] * 3


@pytest.mark.parametrize(
    "cells", [["12:30", "14:00"], ["1.2.3", "1.2.10"], ["3-1", "2-2"], ["May", "June"], ["10-20-30", "40-50-60"]]
)
def test_what_only_looks_like_a_date_is_nominal(learn, cells):
    learn(labelled(cells))
    assert set(attribute().values) == set(cells)


@pytest.mark.parametrize(
    ("declared", "date_format"),
    [
        ("date", "%Y-%m-%dT%H:%M:%S"),
        ('DATE "dd/MM/yyyy HH:mm"', "%d/%m/%Y %H:%M"),
        ("date yyyyMMdd", "%Y%m%d"),
        ("date 'HH:mm'", "%H:%M"),
    ],
)
def test_arffs_dates(c45py, write, declared, date_format):
    cells = [f"{each:{date_format}}" for each in moments(date_format, 4)]
    rows = "".join(f"'{cell}',{label}\n" for cell, label in zip(cells, "aabb", strict=True))
    write(arff=f"@relation r\n@attribute x {declared}\n@attribute c {{a,b}}\n@data\n{rows * 3}?,a\n")
    assert f"x <= {cells[1]} " in c45py("tree", "-f", "t.arff").out


@pytest.mark.parametrize(
    ("kind", "cell", "cut"),
    [
        ("date", "2024/03/1{}", "2024-03-12"),
        ("time", "08:30:0{}", "08:30:02"),
        ("timestamp", "2024-03-15 08:30:0{}", "2024-03-15 08:30:02"),
    ],
)
def test_c50s_dates_and_times(c45py, write, kind, cell, cut):
    rows = "".join(f"{cell.format(i)}, {'ab'[i > 2]}.\n" for i in range(6))
    write(names=f"a, b.\nx: {kind}.\n", data=rows * 3 + "N/A,a\n", test=rows)
    assert f"x <= {cut} " in c45py("tree", "-f", "t", "-u").out
    assert f"x <= {cut}\n" in c45py("rules", "-f", "t").out
    assert list(api.load_model("t").predict("t.test")) == list("aaabbb")


DAYS = [date(2024, 3, 14), date(2024, 3, 15), date(2024, 3, 16), date(2024, 3, 17), None] * 3
FRAMES = {
    "lists": lambda x, c: {"x": x, "c": c},
    "datetime64": lambda x, c: {"x": np.array(x, "datetime64[ns]"), "c": c},
    "pandas": lambda x, c: pd.DataFrame({"x": pd.to_datetime(x), "c": c}),
    "pandas objects": lambda x, c: pd.DataFrame({"x": x, "c": c}),
    "polars": lambda x, c: pl.DataFrame({"x": x, "c": c}),
    "arrow": lambda x, c: pa.table({"x": x, "c": c}),
}


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
@pytest.mark.parametrize("has_times", [False, True])
def test_the_date_columns_of_frames(frame, has_times):
    cells = [day and datetime(2024, 3, 15, 8, 30, day.day) for day in DAYS] if has_times else DAYS
    data = frame(cells, list("aabba") * 3)
    model = api.fit(data)
    assert model.schema == api.load(frame([cell and str(cell) for cell in cells], list("aabba") * 3)).schema
    assert bool(model.schema.attributes[0].origin) == has_times
    assert model.explain(data)[0] == "x <= 2024-03-15" + " 08:30:15" * has_times
    assert list(model.predict(data)) == list(model.predict(api.load(frame(cells[::-1], list("abbaa") * 3))))[::-1]
    assert list(model.predict(data))[:4] == list("aabb")


def test_numbers_are_not_taken_for_dates_in_new_cases():
    model = api.fit({"x": DAYS, "c": list("aabba") * 3})
    with pytest.raises(InputError, match="`19797` is not a date"):
        model.predict({"x": [19797]})


def test_dates_and_amounts_keep_their_form_in_every_result(c45py, write):
    rows = ["2024-03-13,$1.50,a", "2024-03-15,$2.50,a", "2024-06-01,$11.50,b", "2024-06-03,$13.50,b"]
    write(csv="x,price,c\n" + "\n".join(rows * 3))
    c45py("tree", "-f", "t.csv", "--ignore", "price")
    for to in "dot", "csv", "text":
        assert "2024-03-15" in c45py("export", "-f", "t.csv", "--to", to).out
    document = json.loads(c45py("export", "-f", "t.csv", "--to", "json").out)
    assert document["attributes"][0]["date_format"] == "%Y-%m-%d"
    assert document["nodes"][1]["condition"] == {
        "attribute": "x",
        "operator": "<=",
        "cut": 19797,
        "cut_text": "2024-03-15",
    }
    assert "best attribute x cut 2024-04-23 " in c45py("tree", "-f", "t.csv", "--ignore", "price", "-v", 1).out
    assert "`x` date 0 2024-03-13 to 2024-06-03" in " ".join(c45py("convert", "t.csv", "--describe").out.split())
    for method in "kmeans", "em":
        report = " ".join(c45py("cluster", "-f", "t.csv", "-k", 2, "--method", method).out.split())
        assert "x 2024-03-14 2024-06-02 price $2 $12.50" in report
    assert "2024-03-14 +/- 1 days" in report
    cluster = json.loads(c45py("cluster", "-f", "t.csv", "-k", 2, "--format", "json").out)["clusters"][1]
    assert cluster["centre"] == {"x": "2024-06-02", "price": 12.5}
    assert cluster["centre_text"] == {"x": "2024-06-02", "price": "$12.50"}
    items = c45py("apriori", "-f", "t.csv", "--bins", 2).out
    assert "x<=2024-03-15" in items
    assert "price>$2.50" in items
    assert "([2024-03-13, 2024-03-15], [$1.50, $2.50])" in c45py("version-space", "-f", "t.csv", "--positive", "a").out


@pytest.mark.parametrize(
    ("cells", "reply"),
    [
        (["2024-03-15", "2024-03-16"], "2024-03-17 - 2024-04-01"),
        (["$5", "$2,000"], "$3,000-$4,000"),
        (["1710000001", "1710000002"], "1710000002"),
    ],
)
def test_a_consultation_takes_replies_in_the_columns_form(c45py, write, cells, reply):
    c45py("tree", "-f", write(csv=labelled(cells)) + ".csv")
    dialogue = c45py("consult", "-f", "t.csv", stdin=f"soon\n{reply}\nq\n").out
    assert dialogue.count("Must be a continuous value or range") == 1
    assert "Decision:\n\tb" in dialogue
