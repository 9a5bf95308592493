import csv
import io

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.core.read_options import NO_CLASS, ReadOptions
from c45py.core.run import Run
from c45py.core.schema import Kind
from c45py.files.problem import load_problem, load_schema
from c45py.files.source import Source

CLEAN = [["b", 1.5, "y"], ["a", -20.0, "n"], ["b", None, "n"]]
AWKWARD = ["a,a", "12:30", "a|b", "St. Paul", "what?", "back\\slash", 'say "so"', "two  spaces", "end.", "one\ntwo"]
ARFF = """% a comment
@RELATION 'some days'
@attribute 'the v' { b, 'a, \\'quoted\\'', "c" } % unused values stay
@attribute x REAL
@attribute day date "yyyy-MM-dd"
@attribute remark string
@attribute class {y,
  n}
@data
% another
b,1.5,2020-01-01,'so so',y
'a, \\'quoted\\'' , ? ,"2020-01-02",fine,n % trailing
"""


@pytest.fixture
def notes():
    return []


@pytest.fixture
def load(write, notes):
    def load_table(text, suffix="csv", labelled=True, jobs=1, **options):
        source = Source(f"{write(**{suffix: text})}.{suffix}", ReadOptions(**options))
        return load_problem(source, Run(jobs, note=notes.append), labelled=labelled).training

    return load_table


def table(*rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def column(*cells):
    return table(["x", "class"], *([cell, "yn"[i % 2]] for i, cell in enumerate(cells)))


@pytest.mark.parametrize(
    "text",
    [
        "v,x,c\nb,1.5,y\na,-20,n\nb,,n\n",
        "\ufeffv,x,c\r\nb,1.5,y\r\n\r\na,-20,n\r\nb,?,n",
        "v,x,c\rb,1.5,y\ra,-2e1,n\rb,NA,n\r",
        '"v","x","c"\n"b","1.5","y"\n"a"," -20 ","n"\n"","",""\n"b","","n"\n',
        'v, x, c\n b , 1.5 , y\n "a", -20, "n" \nb, , n\n',
        "v,x,c,,\nb,1.5,y,,\n,,,,\na,-20,n,,\nb,,n\n,,,,\n",
        "v\tx\tc\nb\t1.5\ty\na\t-20\tn\nb\t\tn\n",
        "v|x|c\nb|1.5|y\na|-20|n\nb||n\n",
        "v;x;c\nb;1,5;y\na;-20,0;n\nb;;n\n",
        "sep=;\nv;x;c\nb;1.5;y\na;-20;n\nb;;n\n",
        "Loans, by branch\n\nv,x,c\nb,1.5,y\na,-20,n\nb,,n\n",
        "Loans;;\nv;x;c\nb;1,5;y\na;-20;n\nb;;n\n",
        ",v,x,c\n0,b,1.5,y\n1,a,-20,n\n2,b,,n\n",
        "v,x,c\nb,1.5,y\nz,7,\na,-20,n\nb,,n\nz,8,?\n",
    ],
)
def test_a_table_as_people_save_it(load, spelled, text):
    cases = load(text)
    assert spelled(cases) == CLEAN
    assert [(a.name, a.values) for a in cases.schema.attributes] == [("v", ("a", "b")), ("x", ())]
    assert (cases.schema.class_name, cases.schema.classes) == ("c", ("n", "y"))


def test_rows_with_no_class_are_counted(load, notes):
    assert load("x,c\n1,y\n2,\n3,n\n4,\n").lines.tolist() == [2, 4]
    assert notes == ["t.csv:3: rows with no class are left out (2 in all)"]


def test_numbers_as_classes_are_in_order_of_size(load):
    cases = load("x,c\n1,10\n2,0\n3,2\n4,2.0\n")
    assert (cases.schema.classes, cases.labels.tolist()) == (("0", "2", "10"), [2, 0, 1, 1])


def test_truth_values_match_in_any_case(load):
    assert load(column("TRUE", "false", "True", "false")).values.ravel().tolist() == [0, 1, 0, 1]


def test_options_override_what_is_inferred(load, spelled):
    cases = load("c,zip,x,z\ny,02134,1,7\nn,NA,2,8\nn,10001,3,9\n", target="c", nominal=("zip",), ignore=("x, z",))
    assert spelled(cases) == [["02134", None, None, "y"], [None, None, None, "n"], ["10001", None, None, "n"]]


def test_na_among_words_is_unknown_unless_the_column_is_named(load, spelled, notes):
    assert spelled(load(column("EU", "NA", "AS")))[1][0] is None and "`NA` in `x` is read as unknown" in notes[0]
    assert spelled(load(column("EU", "NA", "AS"), nominal=("x",)))[1][0] == "NA"


def test_an_encoding(load, spelled):
    assert spelled(load(column("thé", "café").encode("cp1252"), encoding="cp1252"))[1][0] == "café"


def test_names_stay_apart(load):
    schema = load("age (years),age-years,age-years,c\n1,2,3,y\n").schema
    assert [attribute.name for attribute in schema.attributes] == ["age (years)", "age-years", "age-years (2)"]


def test_a_stray_quote_is_text(load, spelled):
    rows = spelled(load('x,c\n5" disk,y\n"Big" Joe,n\n"open,y\n"shut",n\n'))
    assert [row[0] for row in rows] == ['5" disk', '"Big" Joe', '"open', "shut"]


def test_an_id_is_ignored_with_a_note(load, spelled, notes):
    cases = load(column(*"abcdefgh"))
    assert cases.schema.attributes[0].kind is Kind.IGNORED and spelled(cases)[0] == [None, "y"]
    assert notes == ["t.csv: `x` differs in every row, and is ignored"]


def test_more_values_than_a_model_holds_are_ignored(load, notes):
    assert load(column(*[f"v{i // 2}" for i in range(66_000)])).schema.attributes[0].kind is Kind.IGNORED
    assert notes == ["t.csv: `x` has over 32,768 different values, and is ignored"]


def test_categories_that_are_partly_numbers_are_nominal_with_a_note(load, notes):
    assert load(column(*["2", "3", "4", "5more"] * 5)).schema.attributes[0].values == ("2", "3", "4", "5more")
    assert notes == ["t.csv:5: `x` has words such as `5more` among its numbers, and is read as nominal"]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (column(1, 2, "three", 4), "t.csv:4: `three` is not a number, as 3 other values of `x` are"),
        (column(*range(20), *["missing"] * 30), "t.csv:22: `missing` is not a number"),
        (column(1, 2, "inf", 4), "t.csv:4: `inf` is not a number"),
        (column("1,234", "2,500", "3,100"), "t.csv:2: `1,234` in `x` is not a plain number"),
        (column("$5", "€6.50", "$5"), "t.csv:2: `$5` in `x` is not a plain number"),
        ("x\tc\n1,234\ty\n2,500\tn\n", "t.csv:2: `1,234` in `x` is not a plain number"),
        ("x;z;c\n1,5;2,5;y\n2,5;1.5;n\n", "t.csv:3: `1.5` in `z` is not a plain number"),
        ("v,x,c\na,1,y\nb,n\na,1,y\n", "t.csv:3: this row has 2 values where 3 are expected"),
        ("v,x,c\na,1,y\nb,c,2,n\na,1,y\n", "t.csv:3: this row has 4 values where 3 are expected; put quotes"),
        ('v,c\na,y\n"b,n\na,y\n', "t.csv:3: a quote in `v` is never closed"),
        ("rare,1.5,y\nb,2,n\na,3,y\n", "t.csv:1: this row is like those below"),
        ("v x c\na 1 y\n", "t.csv:1: there is only one column"),
        (table(["v", "c"], *(["a", i / 7] for i in range(30))), "t.csv: the class column `c` holds measurements"),
        (table(["v", "c"], *(["a", f"n{i}"] for i in range(30))), "t.csv: the class column `c` differs in every row"),
        ("v,c\n", "t.csv: there are no cases"),
        ("v,c\na,\n", "t.csv: there are no cases"),
        ("", "t.csv: the file is empty"),
        ("v,c\na,y\n".encode("utf-16"), "t.csv:1: this is not UTF-8 text"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(load, text, start):
    with pytest.raises(InputError) as caught:
        load(text)
    assert str(caught.value).startswith(start)


def test_a_mistyped_column_gets_a_suggestion(load):
    with pytest.raises(InputError, match="target= `Clas` is not a column; did you mean `class`"):
        load(column(1, 2), target="Clas")


@pytest.mark.parametrize(
    ("last", "options", "classes"),
    [
        (["p", "q", ""] * 4, {}, ("p", "q")),
        ([0, 1] * 6, {}, ("0", "1")),
        ([0.5, 1.5] * 6, {}, ()),
        (range(12), {}, ()),
        ("abcdefghijkl", {}, ()),
        (["p", "q"] * 6, {"target": NO_CLASS}, ()),
    ],
)
def test_whether_an_unlabelled_table_has_a_class(load, last, options, classes):
    cases = load(table(["x", "z"], *enumerate(last)), labelled=False, **options)
    assert (cases.schema.classes, cases.values.shape) == (classes, (12, 1 if classes else 2))


def test_arff_keeps_its_declarations(load, spelled, notes):
    cases = load(ARFF, "arff")
    assert spelled(cases) == [["b", 1.5, 18262, "so so", "y"], ["a, 'quoted'", None, 18263, "fine", "n"]]
    assert (cases.schema.attributes[0].values, cases.schema.classes) == (("b", "a, 'quoted'", "c"), ("y", "n"))
    assert not notes


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("b,1.5", "d,1.5", "t.arff:11: `d` is not a declared value of `the v`"),
        ("x REAL", "x relational", "t.arff:4: `x` has the type `relational`"),
        ("remark string", "x string", "t.arff:6: each attribute needs a name of its own"),
        ("@data", "", "is not @relation, @attribute or @data"),
    ],
)
def test_arff_that_cannot_be_read_gets_the_reason(load, old, new, words):
    with pytest.raises(InputError) as caught:
        load(ARFF.replace(old, new), "arff")
    assert words in str(caught.value)


def test_a_test_table_is_matched_by_name(write, spelled, notes):
    write(csv="v,x,c\na,1,1\nb,2,0\n", tsv="C\textra\tx\tv\n0.0\t-\t3\tb\n1\t-\t4\tnew\n\t-\t5\ta\n")
    problem = load_problem(Source("t.csv", unseen=True, test="t.tsv"), Run(note=notes.append))
    assert spelled(problem.test) == [["b", 3, "0"], [None, 4, "1"]]
    assert [note.split(": ")[0] for note in notes] == ["t.tsv:3", "t.tsv:4"]


def test_later_commands_read_a_table_as_its_model_did(c45py, write, spelled):
    write(csv="c,zip,x,same\ny,1,5,k\nn,2,6,k\ny,1,7,NA\n")
    first = load_problem(Source("t.csv", ReadOptions(target="c", nominal=("zip",)))).training
    assert c45py("tree", "-f", "t.csv", "--target", "c", "--nominal", "zip").status == 0
    later = load_problem(Source("t.csv"), schema=load_schema(Source("t.csv"))).training
    assert (later.schema, spelled(later)) == (first.schema, spelled(first))
    assert c45py("rules", "-f", "t.csv").status == 0
    assert load_schema(Source("t.csv")).class_name == "c"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    st.lists(st.text(' ,;"\n\tab', max_size=6).map("w{}w".format), min_size=2, max_size=4, unique=True),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(",;\t"),
    st.integers(1, 3),
)
def test_what_the_csv_module_writes_is_read_back(load, spelled, small_blocks, words, quoting, separator, jobs):
    assume(separator != "\t" or not any("\t" in word and "\n" in word for word in words))  # such a cell looks like rows
    rows = [[words[i % len(words)], i / 4, words[i // 3 % 2]] for i in range(12)]
    assert spelled(load(table(["v", "x", "c"], *rows, quoting=quoting, delimiter=separator), jobs=jobs)) == rows


def test_convert_keeps_values_whole_and_gives_the_same_tree(c45py, write, spelled, folder):
    rows = [[f"id: {i}, or so", value, i * 0.1, value[::-1]] for i, value in enumerate(AWKWARD * 3)]
    write(csv=table(["id", "age (years): a|b", "x", "the. class"], *rows))
    assert c45py("convert", "t.csv").status == 0
    original, converted = (load_problem(Source(stem)).training for stem in ("t.csv", "t"))
    assert (converted.schema, spelled(converted)) == (original.schema, spelled(original))
    assert [row[1] for row in spelled(converted)] == AWKWARD * 3
    assert [c45py("tree", "-f", stem).status for stem in ("t.csv", "t")] == [0, 0]
    assert c45py("export", "-f", "t", "--to", "json") == c45py("export", "-f", "t.csv", "--to", "json")


def test_convert_writes_numbers_and_ignored_columns_as_they_were(c45py, write, folder):
    write(csv='c;id;x;k\ny;A 1; "123456789,5" ;u\n;B;2;u\nn;C|3;5,;u\nn;;NA;\n', tsv="x\tk\tc\n-1e3\tnew\tn\n")
    status, out, _ = c45py("convert", "t.csv", "--target", "c", "--ignore", "id", "--test", "t.tsv", "-o", "s")
    assert status == 0 and "Wrote 3 cases to s.data\nWrote 1 case to s.test\n" in out
    assert (folder / "s.data").read_text() == "A 1,123456789.5,u,y\nC\\|3,5,u,n\n?,?,?,n\n"
    assert (folder / "s.test").read_text() == "?,-1e3,?,n\n"
    names = "| class column: c\nn, y.\n\nid: ignore.\nx: continuous.\nk: discrete 1.\n"
    assert (folder / "s.names").read_text() == names


def test_convert_replaces_files_only_by_force(c45py, write, folder):
    write(csv=column(1, 2), data="mine")
    status, _, err = c45py("convert", "t.csv")
    assert status == 1 and "t.data: already exists; give --force" in err
    assert (folder / "t.data").read_text() == "mine" and not (folder / "t.names").exists()
    assert c45py("convert", "t.csv", "--force").status == 0
    assert (folder / "t.data").read_text() == "1,y\n2,n\n"
