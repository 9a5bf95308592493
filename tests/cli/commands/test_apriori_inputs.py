"""Baskets in the shapes that shops have them give the rules of the clean basket file, or a message that leads there."""

import csv
import gzip
import io
import json
import random

import pytest

from c45py.files import basket_tables

ITEMS = ["bread", "brown sugar", "jam", "milk", "tea", "thé vert"]
EVERY_RULE = ("--min-count", 1, "--confidence", 0, "--format", "csv")
_random = random.Random(1)
BASKETS = [_random.sample(ITEMS, _random.randint(1, 4)) for _ in range(40)]
PAIRS = [(number, item) for number, basket in enumerate(BASKETS, 1) for item in basket]
SHUFFLED = _random.sample(PAIRS, len(PAIRS))
NUMBERED = ["Item1", "Item2", "Item3", "Item4"]
LONG = ("--basket", "receipt", "--item", "item")


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def padded(word):
    return [basket + [word] * (4 - len(basket)) for basket in BASKETS]


def with_ids(rows, spelling="{}", start=1):
    return [[spelling.format(number), *row] for number, row in enumerate(rows, start)]


def one_hot(present="1", absent="0"):
    return [ITEMS[::-1], *([present if item in basket else absent for item in ITEMS[::-1]] for basket in BASKETS)]


@pytest.fixture
def mined(c45py, write):
    def run(content, *options, way="-f"):
        text = content if isinstance(content, str) else as_csv(content)
        return c45py("apriori", way, write(csv=text) + ".csv", *options, *EVERY_RULE)

    return run


@pytest.fixture
def clean(mined):
    status, out, err = mined(BASKETS, way="--baskets")
    assert (status, err, out.count("\n") > 100) == (0, "", True)
    return out


@pytest.mark.parametrize(
    "rows",
    [
        [("receipt", "item"), *PAIRS],
        [("receipt", "item"), *SHUFFLED, *SHUFFLED[:9], (3, ""), (99, "NA")],
        [("price", "item", "receipt"), *((len(item) / 4, item, f"R-{number}") for number, item in SHUFFLED)],
        [("receipt", "item"), *((20270104000000 + number, item) for number, item in PAIRS)],
        [("receipt", "item"), *((number if number < 30 else 2**24 + number, item) for number, item in PAIRS)],
        [("receipt", "item"), *((number if number < 30 else f"C{number}", item) for number, item in PAIRS)],
        [
            ("receipt", "item"),
            *((number, item.replace("é", "e\u0301" if number % 2 else "é")) for number, item in PAIRS),
        ],
        [("receipt", "item"), *((number, item.title() if number == 1 else item) for number, item in PAIRS)],
        "Sales\n" + as_csv([("receipt", "item"), *PAIRS], delimiter=";", quoting=csv.QUOTE_ALL),
    ],
)
def test_a_long_table(mined, clean, rows):
    assert mined(rows, *LONG)[:2] == mined(rows, *LONG, way="--baskets")[:2] == (0, clean)


def test_a_basket_may_take_two_columns_and_come_from_a_pipe(c45py, clean):
    text = as_csv([("member", "day", "item"), *((number % 7, f"day {number // 7}", item) for number, item in SHUFFLED)])
    options = ("--basket", "member,day", "--item", "item", *EVERY_RULE)
    assert c45py("apriori", "--baskets", "-", *options, stdin=text) == (0, clean, "")


def test_rows_with_no_basket_are_counted(mined, clean):
    status, out, err = mined([("receipt", "item"), *PAIRS, ("", "gin"), ("", "tea")], *LONG)
    assert (status, out) == (0, clean)
    assert f"t.csv:{len(PAIRS) + 2}: this row has no `receipt`, and is left out (2 such rows in all)" in err


def test_a_receipt_that_is_named_only_on_its_first_row_is_refused(mined):
    status, _, err = mined("receipt,item\n1,tea\n,jam\n2,tea\n,milk\n", *LONG)
    assert (status, "t.csv:3: " in err, "fill the column down" in err) == (1, True, True)


def test_more_baskets_than_there_are_codes_are_refused(mined, monkeypatch):
    monkeypatch.setattr(basket_tables, "MOST_CODES", 20)
    assert "`receipt` has over 20 different values" in mined([("receipt", "item"), *PAIRS], *LONG).err


@pytest.mark.parametrize("way", ["-f", "--baskets"])
@pytest.mark.parametrize(
    "rows",
    [
        "receipt,item\n1,tea\n1,jam\n2,tea\n",
        [("bon", "artikel"), *PAIRS],
        [("bon", "artikel"), *SHUFFLED],
        [("bon", "artikel", "prijs"), *((number, item, len(item) / 4) for number, item in PAIRS)],
        [("order_id", "product_id"), *((number, ITEMS.index(item)) for number, item in PAIRS)],
        [("InvoiceNo", "Description", "Qty"), *((n if n > 1 else "C1", item, 2) for n, item in PAIRS + PAIRS)],
    ],
)
def test_a_long_table_is_never_mined_as_it_stands(mined, rows, way):
    status, out, err = mined(rows, way=way)
    assert (status, out, "--basket " in err, "--item" in err) == (1, "", True, True)


def test_a_target_says_that_the_rows_are_cases(mined):
    assert "{item=tea}" in mined([("receipt", "item"), *PAIRS], "--target", "item").out


def test_tables_of_cases_are_not_taken_for_baskets(c45py, write):
    draw = random.Random(0)
    tables = [
        [("age", "job"), *((draw.randint(18, 70), draw.choice("abcdefg")) for _ in range(300))],
        [("customer_id", "product", "happy"), *((n, draw.choice(ITEMS), draw.choice("ab")) for n in range(50))],
        [NUMBERED, *([draw.randint(1, 5) for _ in NUMBERED] for _ in range(50))],
        [("dose", "drug", "cured"), *((dose, drug, draw.choice("ab")) for dose in range(9) for drug in "pqrs")],
        [("smokes", "drinks", "risk"), *([*draw.choices("01", k=2), draw.choice(["low", "high"])] for _ in range(50))],
    ]
    for rows in tables:
        status, out, _ = c45py("apriori", "-f", write(csv=as_csv(rows)) + ".csv", *EVERY_RULE)
        assert (status, "=" in out.splitlines()[1]) == (0, True), rows[0]


@pytest.mark.parametrize(
    "flags",
    [("1", "0"), ("1.0", "0.0"), ("True", "False"), ("TRUE", "FALSE"), ("yes", "no"), ("t", "?"), ("x", ""), ("1", "")],
)
def test_a_one_hot_table(mined, clean, flags):
    assert mined(one_hot(*flags)) == (0, clean, "")


@pytest.mark.parametrize(("heading", "spelling"), [("", "{}"), ("receipt", "10{}"), ("bon", "{}7"), ("tid", "T{}")])
def test_a_one_hot_table_with_ids(mined, clean, heading, spelling):
    names, *rows = one_hot()
    assert mined([[heading, *names], *with_ids(rows, spelling)])[:2] == (0, clean)


def test_a_one_hot_table_whose_items_are_numbers_or_that_is_arff(c45py, mined, write):
    expected = mined("17 4\n4\n17 9 4\n", way="--baskets").out
    assert mined("17,9,4\n1,0,1\n0,0,1\n1,1,1\n") == (0, expected, "")
    heading = "@relation r\n" + "".join(f"@attribute {item} {{t}}\n" for item in (17, 9, 4))
    write(arff=heading + "@data\nt,?,t\n?,?,t\nt,t,t\n")
    assert c45py("apriori", "-f", "t.arff", *EVERY_RULE) == (0, expected, "")


def counts(c45py, *options):
    out = c45py("apriori", *options, "--itemsets", "all", "--min-count", 1, "--max-length", 1, "--format", "json").out
    return json.loads(out)["baskets"], {row["items"][0]: row["count"] for row in json.loads(out)["itemsets"]}


def test_absences_are_items_on_request_and_an_unknown_is_none(c45py, write):
    write(csv="tea,jam,gin\n1,0,x\n0,0,\n1,?,\n1,1,x\n")
    assert counts(c45py, "-f", "t.csv") == (4, {"tea": 3, "jam": 1, "gin": 2})
    absences = {"not tea": 1, "not jam": 2, "not gin": 2}
    assert counts(c45py, "-f", "t.csv", "--absent") == (4, {"tea": 3, "jam": 1, "gin": 2, **absences})


def test_sparse_quantities_are_items_beside_other_columns(c45py, write):
    rows = [[*((n % 6 == i) * (1 + n % 4) for i in range(6)), "north" if n % 2 else "south"] for n in range(30)]
    write(csv=as_csv([[*"abcdef", "shop"], *rows]))
    assert counts(c45py, "-f", "t.csv") == (30, dict.fromkeys("abcdef", 5) | {"shop=north": 15, "shop=south": 15})
    assert '"{a}","{shop=south}",5,' in c45py("apriori", "-f", "t.csv", "--class-rules", *EVERY_RULE).out


def test_a_class_keeps_dense_flags_as_values(mined):
    assert '"{jam=0}","{bread=1}"' in mined(one_hot(), "--target", "bread").out


MESSY = {
    "header": [NUMBERED, *BASKETS],
    "header and empty cells": [NUMBERED, *padded("")],
    "title": [["Sales in March"], [], NUMBERED, *padded("")],
    "pandas": [["", 0, 1, 2, 3], *with_ids(padded("nan"), start=0)],
    "R": [["V1", "V2", "V3", "V4"], *padded("NA")],
    "None": padded("None"),
    "zeros": padded("0"),
    "ids": with_ids(BASKETS),
    "lettered ids": with_ids(BASKETS, "T{}00"),
    "named ids": [["TID", "Items"], *with_ids(BASKETS)],
    "ids under any header": [["Bon", "Waren"], *with_ids(BASKETS)],
    "counts": [["Item(s)", "Item 1", "Item 2", "Item 3", "Item 4"], *([len(b), *b] for b in BASKETS)],
    "names and days": [["Who", "Day", *NUMBERED], *(["ann", "Monday", *basket] for basket in padded(""))],
    "ids and counts": with_ids([len(basket), *basket] for basket in BASKETS),
    "comments": "# it's from the till, \"March\n#exported today\n"
    + as_csv(BASKETS[:9])
    + "  # more\n"
    + as_csv(BASKETS[9:]),
    "quoted": [[",".join(basket)] for basket in BASKETS],
    "quoted with ids": [["id", "items"], *with_ids([", ".join(basket)] for basket in BASKETS)],
    "a tab after ids": "".join(f"{n}\t{','.join(basket)}\n" for n, basket in enumerate(BASKETS)),
    "Python's lists": "".join(f"{basket}\n" for basket in BASKETS),
    "lists in cells": [["", "items"], *with_ids(([basket] for basket in BASKETS), start=0)],
    "arules": [["items"], *(["{" + ",".join(basket) + "}"] for basket in BASKETS)],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", MESSY)
def test_a_messy_basket_file(mined, clean, name, line_end):
    text = MESSY[name] if isinstance(MESSY[name], str) else as_csv(MESSY[name])
    assert mined(text.replace("\n", line_end), way="--baskets")[:2] == (0, clean)


@pytest.mark.parametrize("name", MESSY)
def test_a_basket_file_given_as_a_table_is_read_or_sent_to_its_option(mined, clean, name):
    status, out, err = mined(MESSY[name])
    assert (status, out) == (0, clean) or (status, "--baskets" in err) == (1, True), err


@pytest.mark.parametrize("word", ["", "NA", "None", "-"])
def test_a_table_with_numbered_items_is_read_as_baskets(mined, clean, word):
    assert mined([["receipt", *NUMBERED], *with_ids(padded(word))])[:2] == (0, clean)


def test_a_column_after_the_items_is_no_item(mined, clean):
    rows = [[*NUMBERED[::-1], "Remarks"], *([*basket[::-1], "checked"] for basket in padded(""))]
    assert "`Remarks` holds no items; read the file as a table" in mined(rows, way="--baskets").err
    assert mined(rows)[:2] == (0, clean)


def test_items_that_differ_only_in_case_get_a_note(mined):
    assert "`US` and `us` are two items" in mined("US them\nus them\n", way="--baskets").err


@pytest.mark.parametrize("first", [lambda n: n % 9, lambda n: f"2027-01-{n % 9 + 1:02}"])
def test_a_first_column_that_repeats_is_asked_about(mined, clean, first):
    rows = [[first(number), *basket] for number, basket in enumerate(BASKETS)]
    status, _, err = mined(rows, way="--baskets")
    assert (status, "--skip-columns 1" in err, "--skip-columns 0" in err) == (1, True, True)
    assert mined(rows, "--skip-columns", 1, way="--baskets") == (0, clean, "")
    assert mined(rows, "--skip-columns", 0, way="--baskets").out.count("\n") > clean.count("\n")


def test_numbered_lines_of_numbers_are_asked_about(mined):
    lines = [" ".join(str(ITEMS.index(item)) for item in basket) for basket in BASKETS]
    expected = mined("\n".join(lines), way="--baskets").out
    numbered = "\n".join(f"  {number}  {line}" for number, line in enumerate(lines))
    assert "--skip-columns 1" in mined(numbered, way="--baskets").err
    assert mined(numbered, "--skip-columns", 1, way="--baskets") == (0, expected, "")


def test_what_to_skip_can_be_stated(mined, clean):
    rows = [["Our", "sales"], ["who", "what"], *(["ann" * (n % 2), *basket] for n, basket in enumerate(padded("void")))]
    assert mined(rows, "--skip-lines", 2, "--skip-columns", 1, "--unknown", "void", way="--baskets") == (0, clean, "")
    for option in ("--skip-lines", 0), ("--no-header",):
        assert "Item1" in mined([NUMBERED, *BASKETS], *option, way="--baskets").out


@pytest.mark.parametrize(
    "lines",
    [
        ["I1 I2 I3", "I2 I4", "I1 I2", "I1 I3"],
        ["0 1 2", "3 4", "5 6 0", "1 2"],
        ["#python #data", "#data #ml", "#python"],
        ["#10 pens", "pens ink", "ink"],
        ["NA EU", "EU", "NA ASIA EU"],
        ["a1 b1", "a2 b1", "a1 b2", "a2 b2"],
        ["item tea", "tea item", "jam"],
    ],
)
def test_items_that_only_look_like_mess_stay(c45py, write, lines):
    words = " ".join(lines).split()
    write(txt="\n".join(lines))
    assert counts(c45py, "--baskets", "t.txt") == (len(lines), {word: words.count(word) for word in words})


def test_a_one_hot_table_is_no_basket_file(mined):
    for rows in one_hot(), one_hot("True", "False"), one_hot("x", ""):
        assert "one-hot table" in mined(rows, way="--baskets").err


def test_compressed_baskets_and_workbooks(c45py, folder, clean, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH")  # zipfile takes its date from this, and cannot store 1970
    (folder / "t.txt.gz").write_bytes(gzip.compress(as_csv(BASKETS).encode()))
    book = pytest.importorskip("openpyxl").Workbook()
    for row in [NUMBERED, *BASKETS]:
        book.active.append(row)
    book.save("t.xlsx")
    for name in "t.txt.gz", "t.xlsx":
        assert c45py("apriori", "--baskets", name, *EVERY_RULE)[:2] == (0, clean)


def test_excluded_items_are_in_no_rule_and_change_no_other(mined, clean):
    expected = [line for line in clean.splitlines() if "jam" not in line and "brown sugar" not in line]
    for rows, options in (one_hot(), ()), ([("receipt", "item"), *PAIRS], LONG):
        assert mined(rows, *options, "--exclude", "jam,brown sugar").out.splitlines() == expected


def test_closed_sets_and_levels_know_nothing_of_excluded_items(c45py):
    options = ("apriori", "--baskets", "-", "--min-count", 1, "--itemsets", "closed", "-v", "--format", "csv")
    assert c45py(*options, "--exclude", "post", stdin="a b post\na post\nb") == c45py(*options, stdin="a b\na\nb")


def test_an_attribute_can_be_excluded(c45py):
    assert counts(c45py, "-f", "data/loan", "--exclude", "income,class")[1] == {
        item: count
        for item, count in counts(c45py, "-f", "data/loan")[1].items()
        if not item.startswith(("inc", "cla"))
    }


@pytest.mark.parametrize("absent, present, more", [("0", "1", "2"), ("0,0", "1,0", "1,0")])
def test_the_last_column_of_a_one_hot_table_is_an_item_like_the_others(c45py, write, absent, present, more):
    rows = [[absent] * 6 for _ in range(30)]
    for number, row in enumerate(rows):
        row[number % 6] = more if number > 20 else present
    write(csv="a;b;c;d;e;f\n" + "".join(";".join(row) + "\n" for row in rows))
    out = c45py("apriori", "-f", "t.csv", "--itemsets", "all", "--min-count", 1, "--format", "csv").out
    assert sorted(line.split(",")[:2] for line in out.split()[1:]) == [[f'"{{{item}}}"', "5"] for item in "abcdef"]


def test_a_one_hot_table_that_ends_with_its_ids_is_no_basket_file(c45py, write):
    write(csv="a,b,c,receipt\n1,0,0,R7\n0,1,1,R8\n1,1,0,R9\n")
    assert "this is a one-hot table" in c45py("apriori", "--baskets", "t.csv").err
