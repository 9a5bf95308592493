"""`c45py tree` on worked examples, and on each input where it departs from release 8."""

import re

import numpy as np
import pytest

from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from c45py.tree.soft import soften

ONE_NUMBER = "y, n.\nx: continuous.\n"


def rows(*pairs):
    return "".join(f"{value},{label}\n" for value, label in pairs)


def test_labor_neg_gives_the_published_figures(c45py):
    outcome = c45py("tree", "-f", "data/labor-neg", "-u")
    assert "  11    4(23.5%)      7    3(17.6%)    (17.4%)   <<" in outcome.out
    assert (outcome.status, outcome.err) == (0, "")


def test_id3_on_the_loans(c45py):
    report = c45py("tree", "-f", "data/loan", "-g", "-m1", "-v2").out
    assert re.findall(r"Att (\w+)\tinf \S+ gain (\S+)", report)[:3] == [
        ("debts", "0.020"),
        ("income", "0.420"),
        ("married", "0.171"),
    ]
    assert re.findall(r"best attribute (\w+)", report) == ["income", "married"]


def test_options_are_echoed_in_order_and_the_last_wins(c45py):
    report = c45py("tree", "-m9", "-us", "--min-cases=3", "-f", "data/iris", "-c", "7.5").out
    assert report.split("Options:\n")[1].split("\n\n")[0].split("\n") == [
        "\tSensible test requires 2 branches with >=9 cases",
        "\tTrees evaluated on unseen cases",
        "\tTests on discrete attribute groups",
        "\tSensible test requires 2 branches with >=3 cases",
        "\tFile stem <data/iris>",
        "\tPruning confidence level 7.5%",
    ]
    assert report.split("Read")[1] == c45py("tree", "-usm3", "-c7.5", "-fdata/iris").out.split("Read")[1]


def test_batch_undoes_only_earlier_windowing(c45py):
    assert "Trial" not in c45py("tree", "-f", "data/iris", "-t3", "-b").out
    assert "Trial 9" in c45py("tree", "-f", "data/iris", "-b", "-w20").out


@pytest.mark.parametrize("option", ["-mx", "-m0", "-c0", "-c101", "-cnan", "-t0", "-w-1", "-v-1", "-j0", "-z"])
def test_a_bad_option_is_bad_usage(c45py, folder, option):
    assert c45py("tree", "-f", "data/loan", option).status == 2
    assert not (folder / "data/loan.tree").exists()


def test_verbosity_stops_at_3(c45py):
    third, ninth = (c45py("tree", "-f", "data/loan", f"-v{level}").out.split("Read")[1] for level in (3, 9))
    assert third == ninth


def test_no_cases_is_an_error(c45py, write):
    outcome = c45py("tree", "-f", write(names=ONE_NUMBER, data="| nothing\n"))
    assert (outcome.status, outcome.out) == (1, "")
    assert "no cases" in outcome.err


def test_a_window_larger_than_the_data_is_all_of_it(c45py):
    assert re.search(r"\n  1 +\d+ +112 +0 ", c45py("tree", "-f", "data/iris", "-t1", "-w5000").out)


def test_an_attribute_narrower_than_the_tolerance_is_split(c45py, write):
    data = rows(*((f"{i}e-7", "y" if i <= 10 else "n") for i in range(1, 21)))
    assert "x <= 1e-06 : y (10.0)\nx > 1e-06 : n (10.0)" in c45py("tree", "-f", write(names=ONE_NUMBER, data=data)).out


def test_neighbours_within_the_tolerance_are_not_split(c45py, write):
    data = rows(*[(0, "y")] * 5, *[(5e-6, "n")] * 5, (1, "n"))
    assert "Decision Tree:\n n (11.0/5.0)" in c45py("tree", "-f", write(names=ONE_NUMBER, data=data)).out


def test_a_cut_of_zero_has_no_sign(c45py, write):
    data = rows(*[("-0.0", "y")] * 4, *[(1, "n")] * 4)
    assert "x <= 0 : y" in c45py("tree", "-f", write(names=ONE_NUMBER, data=data)).out


@pytest.mark.parametrize(
    ("low", "high"), [(16777218, 16777220), (2e38, 3e38), (-3e38, -2e38)], ids=["rounds up", "overflows", "downwards"]
)
def test_a_midpoint_outside_its_neighbours_cuts_at_the_lower(c45py, write, low, high):
    data = rows(*[(low, "y")] * 4, *[(high, "n")] * 4)
    assert f"x <= {low:g} : y (4.0)" in c45py("tree", "-f", write(names=ONE_NUMBER, data=data)).out


def test_a_threshold_with_no_known_case_stays_hard():
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ("y", "n"))
    values, labels = np.arange(8, dtype=np.float32)[:, None], np.arange(8, dtype=np.int32) // 4
    hard = learn_trees(Cases(schema, values, labels), TreeSettings()).tree
    soft = soften(hard, Cases(schema, values * np.nan, labels), Run())
    assert (soft.lower[0], soft.cut[0], soft.upper[0]) == (3, 3, 3)


def test_a_group_with_no_weighty_class_merges_with_none():
    # Each of 20 classes reaches value 0 of the second attribute with a weight of about 0.05.
    spread = [(np.nan, 0, label) for label in range(20)]
    rare = [(0, 1, 0)] * 3 + [(0, 2, 1)] * 3
    table = np.array(spread + rare + [(1, np.nan, 2)] * 120, np.float32)
    attributes = Attribute("u", Kind.NOMINAL, ("a", "b")), Attribute("v", Kind.NOMINAL, ("p", "q", "r"))
    cases = Cases(Schema(attributes, tuple(map(str, range(20)))), table[:, :2].copy(), table[:, 2].astype(np.int32))
    events = []
    learn_trees(cases, TreeSettings(gain=True, groups=True), Run(trace=events.append, verbosity=3))
    tables = [
        event.table for event in events if getattr(event, "gain_ratio", None) is not None and hasattr(event, "table")
    ]
    assert any(sum(table[1]) > 0.5 and max(table[1]) < 0.1 for table in tables)
    assert not [event for event in events if getattr(event, "final", True) is False]


@pytest.mark.parametrize("options", [[], ["-s"]])
def test_a_value_first_met_in_the_test_data_has_no_branch(c45py, write, options):
    data = "a,y\n" * 3 + "b,n\n" * 4 + "c,n\n" * 4
    report = c45py("tree", "-u", *options, "-f", write(names="y, n.\nv: discrete 9.", data=data, test="d,n\n")).out
    assert re.search(r"test data.*0\( 0.0%\) +\d    0\( 0.0%\)", report, re.DOTALL)


def test_a_trace_label_ends_between_characters(c45py, write):
    stem = write(names="ééé1, aééé.\nv: éééé, b.", data="éééé,ééé1\nb,aééé\n" * 2)
    report = c45py("tree", "-v3", "-f", stem).out
    assert "\t\t\t  ééé  aéé\n" in report
    assert "\t\t[ééé :" in report


def test_too_many_values_to_group_are_refused(c45py, write):
    stem = write(names="y, n.\nv: discrete 3000.", data=rows(*((f"v{i}", "yn"[i % 2]) for i in range(2001))))
    outcome = c45py("tree", "-s", "-f", stem)
    assert outcome.status == 1
    assert "2,001 values" in outcome.err


def test_too_many_cases_are_refused():
    count = 2**29 + 1
    values, labels = np.broadcast_to(np.float32(0), (count, 1)), np.broadcast_to(np.int32(0), count)
    with pytest.raises(InputError, match="at most 536,870,912"):
        learn_trees(Cases(Schema((Attribute("x", Kind.CONTINUOUS),), ("y", "n")), values, labels), TreeSettings())


@pytest.mark.parametrize("unknowns", [0, 10])
def test_counts_past_two_to_the_24th(unknowns):
    """A float32 running sum of ones stops at 16,777,216."""
    many, few = 16_900_000, 20_000
    values = np.zeros((many + few + unknowns, 1), np.float32)
    values[:few], values[few : few + unknowns] = 1, np.nan
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ("y", "n"))
    tree = learn_trees(Cases(schema, values, (values[:, 0] == 1).astype(np.int32)), TreeSettings(), Run(2)).tree
    assert tree.weight.tolist() == pytest.approx([len(values), many + unknowns, few], abs=1)
    assert tree.class_weights()[0].tolist() == [many + unknowns, few]


def test_a_tree_thousands_of_levels_deep(c45py, write):
    data = rows(*((i, "yn"[i // 30 % 2]) for i in range(30 * 1900)))
    report = c45py("tree", "-p", "-f", write(names=ONE_NUMBER, data=data))
    assert "\t3799    0( 0.0%)   3799    0( 0.0%)" in report.out
    assert "c45py export" in report.err
