"""`c45py version-space`, on the textbook's examples and on what users get wrong."""

import csv
import json
import re
import shutil
import subprocess

import pytest

SHAPES = "yes, no.\ncolour: red, blue, orange, yellow, green.\nsize: continuous.\n"
SHAPE_CASES = "red,2,yes\norange,3.1,yes\nblue,2.5,no\nred,7,no\n"
COLOURS = "warm colour: red, orange.\nbright: warm colour, yellow.\n"


@pytest.fixture
def learn(c45py):
    def as_json(stem, *options):
        outcome = c45py("version-space", "-f", stem, "--format", "json", *options)
        assert (outcome.status, outcome.err) == (0, "")
        return json.loads(outcome.out)

    return as_json


def squeezed(text):
    return " ".join(text.split())


def test_the_loans_give_the_textbooks_boundaries_step_by_step(c45py):
    assert squeezed("""
        Case 1, positive: (high, high, yes)   S (high, high, yes)   G (?, ?, ?)
        Case 2, negative: (low, high, no)     S (high, high, yes)   G (high, ?, ?) (?, ?, yes)
        Case 3, positive: (low, high, yes)    S (?, high, yes)      G (?, ?, yes)
        Case 4, negative: (high, low, yes)    S (?, high, yes)      G (?, high, yes)
        Case 5, negative: (low, low, yes)     S (?, high, yes)      G (?, high, yes)
        S, the most specific boundary: (?, high, yes)
        G, the most general boundary: (?, high, yes)
        S and G have met: 1 hypothesis is left
    """) in squeezed(c45py("version-space", "-f", "data/loan", "-v").out)


def test_enjoysport_gives_mitchells_boundaries_query_and_verdicts(learn):
    result = learn("data/enjoysport", "-v", "-u", "--query")
    general = [{"sky": "sunny"}, {"temperature": "warm"}]
    assert [step["G"] for step in result["steps"]] == [[{}], [{}], [*general, {"forecast": "same"}], general]
    assert [len(step["S"][0]) for step in result["steps"]] == [6, 5, 5, 3]
    assert result["S"] == [{"sky": "sunny", "temperature": "warm", "wind": "strong"}]
    assert (result["G"], result["count"], result["met"], result["collapsed"]) == (general, 6, False, None)
    assert list(result["query"]["case"].values()) == ["sunny", "warm", "normal", "light", "warm", "same"]
    assert result["query"]["covered_by"] == 3
    assert result["test"]["positives"] == {"positive": 1, "negative": 0, "undecided": 1}
    assert result["test"]["negatives"] == {"positive": 0, "negative": 1, "undecided": 1}


def test_the_report_has_the_count_the_query_and_the_matrix(c45py):
    report = squeezed(c45py("version-space", "-f", "data/enjoysport", "-u", "--query").out)
    assert "have not met: 6 hypotheses" in report
    assert "(sunny, warm, normal, light, warm, same) 3 of the 6" in report
    assert "1 0 1 positive cases 0 1 1 negative cases Errors 0 (0.0%), undecided 2 (50.0%)" in report


def test_the_batch_searches_show_their_levels(c45py):
    def trace(*options):
        return squeezed(c45py("version-space", "-f", "data/loan", "-v", "--search", *options).out)

    assert "Level 1 open (?, high, ?) (?, ?, yes) closed none Level 2 open none closed (?, high, yes)" in trace("egs")
    assert "Level 0 open (high, high, yes) closed none Level 1 open none closed (?, high, yes)" in trace("esg")
    assert squeezed("""
        Level 0 open (?, ?, ?) score 2 closed none
        Level 1 open (?, high, ?) score 4 (high, ?, ?) score 3 closed none
        Level 2 open (?, high, yes) score 5 (high, high, ?) score 4 closed none
        Level 3 open none closed (?, high, yes) score 5 (high, high, ?) score 4
        Best hypothesis: (?, high, yes) Score 5 of 5 (100.0%)
    """) in trace("hgs", "--beam", 2)


def test_a_collapse_names_its_case_and_line_and_the_beams_survive_it(c45py, write, learn):
    stem = write(
        names="y, n.\nv: a, b.\nw: a, b.", data="| a note\na,a,y\na,a,y\nb,b,n\nb,a,n\nb,b,n\n\nb,b,y\na,b,y\n"
    )
    outcome = c45py("version-space", "-f", stem)
    assert outcome.status == 0
    assert "collapsed at case 6 (t.data, line 8)" in outcome.out
    assert "must cover case 3 (t.data, line 4)" in outcome.out
    assert "--search hgs" in outcome.out
    result = learn(stem)
    assert (result["S"], result["G"], result["count"], result["collapsed"]["line"]) == ([], [], 0, 8)
    assert learn(stem, "--search", "hgs")["G"] == learn(stem, "--search", "hsg")["S"] == [{"v": "a"}]
    assert "collapsed at case 6, line 8" in c45py("version-space", "-f", stem, "--format", "csv").err


def test_intervals_are_closed_in_s_and_open_in_g(c45py, write, learn):
    stem = write(names="y, n.\nx: continuous.", data="0.1,n\n0.3,y\n0.5,y\n0.9,n", test="0.4,y\n0.2,y\n0.9,n\n?,n")
    result = learn(stem, "-u")
    assert result["S"] == [{"x": {"at_least": 0.3, "at_most": 0.5}}]
    assert result["G"] == [{"x": {"above": 0.1, "below": 0.9}}]
    assert result["test"]["positives"] == {"positive": 1, "negative": 0, "undecided": 1}
    assert result["test"]["negatives"]["negative"] == 2
    assert re.search(r"\(\[0.3, 0.5\]\).*\(\(0.1, 0.9\)\)", c45py("version-space", "-f", stem).out, re.DOTALL)


def test_groups_and_sets_say_what_single_values_cannot(write, learn):
    stem = write(names=SHAPES, data=SHAPE_CASES, groups=COLOURS)
    assert learn(stem)["collapsed"]["case"] == 3
    grouped, in_sets = learn(stem, "--hierarchy", "t.groups"), learn(stem, "--disjunctions")
    assert (grouped["S"][0]["colour"], grouped["G"][0]["colour"]) == ("warm colour", "bright")
    assert in_sets["S"][0]["colour"] == ["red", "orange"]
    assert in_sets["G"] == [{"colour": ["red", "orange", "yellow", "green"], "size": {"below": 7}}]


@pytest.mark.parametrize(
    "groups",
    [
        "\ufeff" + COLOURS.replace("\n", "\r\n"),
        "| colours\nbright: yellow,\n  warm  colour\n\nwarm colour: orange, red, red | no period",
        COLOURS + "any: bright, blue, green.\nlone: blue.",
    ],
)
def test_a_hierarchy_may_be_written_in_many_ways(write, learn, groups):
    stem = write(names=SHAPES, data=SHAPE_CASES, groups=groups, clean=COLOURS)
    assert learn(stem, "--hierarchy", "t.groups") == learn(stem, "--hierarchy", "t.clean")


@pytest.mark.parametrize(
    ("groups", "complaint"),
    [
        ("", "1: there are no groups"),
        ("warm: red,\n Orange.", "2: `Orange` is no group or value; did you mean `orange`?"),
        ("warm: red, orange.\nwarm: red.", "2: `warm` is a group already"),
        ("a: red, b.\nb: blue, a.", "1: `a` is inside itself"),
        ("warm: red, orange.\nprimary: red, blue.", "2: `red` is in both `warm` and `primary`"),
        ("red: red, orange.", "1: `red` is a value"),
        ("odd: red, big.", "1: no one attribute has all the values of `odd`"),
        ("# colours\nwarm: red, orange.", "1: `# colours` is not a group"),
        ("warm: red, orange,\ncool: blue.", "1: `warm` needs a list of members that ends with a period"),
        ("warm:", "1: `warm` needs a list"),
        (COLOURS.encode("utf-16"), "1: this is not UTF-8 text"),
    ],
)
def test_a_bad_hierarchy_is_refused_at_its_line(c45py, write, groups, complaint):
    stem = write(names="y, n.\ncolour: red, orange, blue.\nsize: big, small.", data="red,big,y", groups=groups)
    outcome = c45py("version-space", "-f", stem, "--hierarchy", "t.groups")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith(f"t.groups:{complaint}")


def test_a_table_need_not_show_every_value_of_a_hierarchy(c45py, write):
    write(csv="colour,liked\nred,yes\norange,yes\nblue,no\nred,yes\n", groups="warm: red, orange, pink.")
    outcome = c45py("version-space", "-f", "t.csv", "--positive", "yes", "--hierarchy", "t.groups", "--format", "csv")
    assert outcome.out == "boundary,colour\nS,warm\nG,warm\n"
    assert "no case has the value `pink`" in outcome.err


@pytest.fixture
def pairs(write):
    """Each negative differs from the positive in its own pair of attributes, which doubles G."""
    names = "y, n.\n" + "".join(f"x{n}: a, b.\n" for n in range(16))
    rows = ["a," * 16 + "y", *("a," * 2 * n + "b,b," + "a," * (14 - 2 * n) + "n" for n in range(8))]
    return write(names=names, data="\n".join(rows))


@pytest.mark.parametrize("search", ["candidate-elimination", "gs", "egs"])
def test_a_g_past_the_limit_is_refused_until_that_is_raised(c45py, learn, pairs, search):
    outcome = c45py("version-space", "-f", pairs, "--search", search, "--limit", 255)
    assert (outcome.status, outcome.out) == (1, "")
    assert "limit of 255 hypotheses; raise it with --limit" in outcome.err
    assert len(learn(pairs, "--search", search, "--limit", 256)["G"]) == 256


def test_a_large_space_is_counted_but_not_drawn(c45py, learn, pairs, monkeypatch):
    assert learn(pairs)["count"] == 3**8
    assert "\tx0 = a and x2 = a and x4 = a" in c45py("version-space", "-f", pairs).out
    outcome = c45py("version-space", "-f", pairs, "--format", "dot")
    assert f"{3**8 - 257} others" in outcome.out
    assert "only S and G are drawn" in outcome.err
    monkeypatch.setattr("c45py.concepts.version_space.BOXES_PER_HYPOTHESIS", 0)
    assert learn(pairs)["count"] is None
    assert "needs a higher --limit" in c45py("version-space", "-f", pairs).out


def test_the_drawing_is_mitchells_lattice(c45py):
    graph = c45py("version-space", "-f", "data/enjoysport", "--format", "dot").out
    assert (graph.count("[label="), graph.count("->"), graph.count("<b>G</b>"), graph.count("<b>S</b>")) == (6, 7, 2, 1)


def test_names_stay_text_in_every_format(c45py, write, learn):
    name, value = 'a"<b>\\N&', "=1+1"
    stem = write(names=f'y, n.\na"<b>\\\\N&: {value}, other.', data=f"{value},y\nother,n")
    assert learn(stem)["S"] == [{name: value}]
    rows = list(csv.reader(c45py("version-space", "-f", stem, "--format", "csv").out.splitlines()))
    assert rows[:2] == [["boundary", name], ["S", f"'{value}"]]


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_a_value_as_it_is(c45py, write):
    stem = write(names='y, n.\nv: a"<b>\\\\N&, other.', data='a"<b>\\\\N&,y\nother,n')
    graph = c45py("version-space", "-f", stem, "--format", "dot").out
    picture = subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True, text=True, check=True).stdout
    assert "(a&quot;&lt;b&gt;\\N&amp;)" in picture


def test_attributes_that_say_nothing_are_left_free(write, learn):
    stem = write(names="y, n.\nid: ignore.\nx: continuous.\nv: discrete 5.", data="1,?,?,y\n2,?,?,y")
    for search in ("sg", "esg", "hsg"):
        assert learn(stem, "--search", search)["S"] == [{}]
    for search in ("gs", "egs", "hgs"):
        assert learn(stem, "--search", search)["G"] == [{}]
    assert learn(stem, "--query")["query"] is None


def test_what_cannot_be_done_is_said(c45py, write):
    stem = write(names=f"y, n.\nv: {', '.join(f'v{n}' for n in range(1001))}.", data="v0,n")
    for options, status, complaint in [
        ([], 1, "no case is of class `y`"),
        (["--positive", "N"], 2, "the classes are y, n"),
        (["--positive", "n", "--disjunctions"], 1, "at most 1000"),
        (["--query", "--search", "sg"], 2, "--query needs both boundaries"),
    ]:
        outcome = c45py("version-space", "-f", stem, *options)
        assert (outcome.status, outcome.out, complaint in outcome.err) == (status, "", True)


@pytest.mark.parametrize("pair", ["yes no", "TRUE FALSE", "1 0", "+ -", "Positive Negative"])
def test_the_concept_is_the_affirmative_class(c45py, write, pair):
    affirmative, other = pair.split()
    rows = f"a,{affirmative}\nb,{other}\n"
    write(csv="v,c\n" + rows, names=f"{other}, {affirmative}.\nv: a, b.", data=rows)
    for stem in "t", "t.csv":
        assert (
            c45py("version-space", "-f", stem).out == c45py("version-space", "-f", stem, "--positive", affirmative).out
        )


def test_a_table_with_no_affirmative_class_needs_one_named(c45py, write):
    write(csv="v,c\na,good\nb,bad\n")
    outcome = c45py("version-space", "-f", "t.csv")
    assert outcome.status == 1 and "--positive: bad, good" in outcome.err
