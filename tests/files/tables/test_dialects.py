"""Separators, decimal marks and quoted values that could be read in two ways."""

import pytest

import c45py as api

ARFF = (
    "@relation r\n@attribute coat {'?','',' b',b}\n@attribute c {w,x,y,z}\n@data\n" + "'?',w\n'',x\n' b',y\nb,z\n" * 3
)


def read(write, spelled, suffix, text, **options):
    cases = api.load(f"{write(**{suffix: text})}.{suffix}", **options)
    return [attribute.name for attribute in cases.schema.attributes], [row[0] for row in spelled(cases)]


@pytest.mark.parametrize(
    ("suffix", "text", "options", "expected"),
    [
        ("csv", "Weight, kg;Class\n70,5;no\n82,25;yes\n", {}, (["Weight, kg"], [70.5, 82.25])),
        ("tsv", "City, State\tbuys\nA, B\tno\nC, D\tyes\n", {}, (["City, State"], ["A, B", "C, D"])),
        ("csv", "sep=,\na;b,c\np;q,no\nr;s,yes\n", {}, (["a;b"], ["p;q", "r;s"])),
        ("csv", "a;b,c\np;q,no\nr;s,yes\n", {"separator": ","}, (["a;b"], ["p;q", "r;s"])),
        ("csv", "tags,c\np;q,no\nr;s,yes\n", {}, (["tags"], ["p;q", "r;s"])),
        ("csv", "x c\n1 no\n2 yes\n", {"separator": "space"}, (["x"], [1, 2])),
        ("csv", "x;c\n950;n\n1.200;y\n12.000,5;y\n", {"decimal": ","}, (["x"], [950, 1200, 12000.5])),
        ("csv", "x;c\n950;n\n1.250;y\n12.000;y\n", {"decimal": "."}, (["x"], [950, 1.25, 12])),
        ("csv", "x;c\n0.5;n\n1.250;y\n", {}, (["x"], [0.5, 1.25])),
        ("csv", 'x,c\n"1,5",n\n2,y\n', {"decimal": ","}, (["x"], [1.5, 2])),
        ("csv", 'x,c\n"1,234.5",n\n2,y\n', {"decimal": "."}, (["x"], [1234.5, 2])),
    ],
)
def test_the_separator_and_the_decimal_mark_are_settled(write, spelled, suffix, text, options, expected):
    assert read(write, spelled, suffix, text, **options) == expected


@pytest.mark.parametrize("before", [1, 20_000])
def test_points_that_may_group_thousands_are_refused(c45py, write, before):
    write(csv="x;c\n" + "950;n\n" * before + "1.200;y\n12.000;y\n")
    outcome = c45py("tree", "-f", "t.csv")
    assert outcome.status == 1 and "--decimal" in outcome.err


def test_a_stated_decimal_mark_serves_convert_and_new_cases(c45py, write, folder):
    write(csv="x;c\n" + "950;n\n1.200,5;y\n" * 3)
    c45py("convert", "t.csv", "--decimal", ",")
    assert (folder / "t.data").read_text() == "950,n\n1200.5,y\n" * 3
    c45py("tree", "-f", "t.csv", "--decimal", ",")
    assert c45py("predict", "-f", "t.csv", stdin="x;id\n1.100;a\n").out.split()[1].startswith("y,")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_only_a_bare_question_mark_is_unknown_in_arff(write, spelled):
    assert read(write, spelled, "arff", ARFF + "?,w\n")[1][-5:] == ["?", "", " b", "b", None]


def test_arffs_quoted_values_survive_saving_and_converting(c45py, write):
    write(arff=ARFF)
    c45py("convert", "t.arff")
    for stem, cases in ("t.arff", "t.arff"), ("t", "t.data"):
        c45py("tree", "-f", stem)
        assert "Tested 12, errors 0" in c45py("predict", "-f", stem, cases).err


@pytest.mark.parametrize("start", ["@data\n", "@DATA ", "  @data\t", "@data % rows\n"])
def test_a_row_on_arffs_data_line_is_read(write, start):
    write(arff=f"% @data\n@relation r\n@attribute x real\n@attribute c {{a,b}}\n{start}1,a\n2,b\n")
    assert api.load("t.arff").values.tolist() == [[1], [2]]
