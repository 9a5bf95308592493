import random

import pytest

import c45py as api
from c45py.core.errors import InputError

HEADER = "@relation r\n@attribute x real\n@attribute v {'it\\'s' 'b, c'\td}\n@attribute c {y,n}\n@data\n"


@pytest.fixture
def load(write):
    return lambda rows, header=HEADER: api.load(write(arff=header + rows) + ".arff")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_mixture_of_rows_gives_the_cases_and_their_weights(load, spelled, small_blocks, end):
    choose = random.Random(1).choice
    spellings = {"it's": r"'it\'s'", "b, c": '"b, c"', None: "?"}
    cases = [[choose([0, 1.5, None]), choose(["it's", "b, c", "d", None]), choose("yn")] for _ in range(300)]
    weights, rows = [choose([1, 1, 1, 0, 2.5]) for _ in cases], []
    for case, weight in zip(cases, weights, strict=True):
        cells = [str(spellings.get(cell, cell)) for cell in case]
        entries = [f"{n} {cells[n]}" for n in range(3) if case[n] != [0, "it's", "y"][n]]
        row = choose([*(mark.join(cells) for mark in (",", ", ", " ", "\t", "  ")), "{" + ", ".join(entries) + "}"])
        row += "" if weight == 1 else choose([",", ", ", " "]) + f"{{{weight}}}"
        rows.append(row + choose(["", "", " % {1}, a", end]))
    found = load(end.join(rows))
    assert spelled(found) == cases
    assert found.weights.tolist() == weights


def test_rows_with_no_weights_have_none(load):
    assert load("1,d,y\n{0 2}\n3,d,n,{1}\n").weights is None


def test_a_weight_counts_as_so_many_copies(load):
    assert list(api.fit(load("1,d,y\n1,d,n,{3}\n1,d,y\n")).predict([[1, "d"]])) == ["n"]


def test_commas_allow_blanks_and_braces_in_a_bare_value(load, spelled):
    header = "@relation r\n@attribute s string\n@attribute c string\n@data\n"
    assert spelled(load("so so,{a}\nb c\n", header)) == [["so so", "{a}"], ["b", "c"]]
    assert spelled(load("'Lee, A' y\n'Kim, B' n\n", header)) == [["Lee, A", "y"], ["Kim, B", "n"]]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("{3 y}", "`3` cannot be the next index in this sparse row; they rise from 0 to 2"),
        ("{1 d, 0 2}", "`0` cannot be the next index"),
        ("{x 1}", "`x` cannot be the next index"),
        ("{0 1, 2}", "a sparse row needs an index and a value"),
        ("{1 e}", "`e` is not a declared value"),
        ("1 d", "this row has 2 values where 3 are expected"),
        *((f"1,d,y,{{{weight}}}", f"`{weight}` cannot be a row's weight") for weight in ("-1", "?", "nan", "1e99")),
    ],
)
def test_a_bad_row_is_refused_at_its_line(load, small_blocks, row, words):
    with pytest.raises(InputError) as caught:
        load("1,d,y\r\n\n" * 20 + "% a comment\n2 d n\n" + row)
    assert str(caught.value).startswith(f"t.arff:48: {words}")


def test_convert_spells_out_sparse_rows_and_loses_no_weights(c45py, write, folder):
    write(arff=HEADER.rstrip() + " {0 2}\n{1 d, 2 n}\n")
    assert c45py("convert", "t.arff").status == 0
    assert (folder / "t.data").read_text() == "2,it's,y\n0,d,n\n"
    write("u", arff=HEADER + "{0 2}, {3}\n")
    assert "weights" in c45py("convert", "u.arff").err


@pytest.mark.parametrize("line", ["cluster -k 2", "apriori", "version-space --positive y", "learn knn"])
def test_weights_are_never_passed_over(c45py, write, line):
    write(arff=HEADER + "1,d,y,{3}\n2,d,n\n3,'b, c',n\n")
    outcome = c45py(*line.split(), "-f", "t.arff")
    assert outcome.status == 1 and "the cases have weights" in outcome.err
