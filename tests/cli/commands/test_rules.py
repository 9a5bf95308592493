"""`c45py rules` on the published example, on bad input, and wherever it departs from release 8."""

import math
import re

import numpy as np
import pytest

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.rules import events
from c45py.rules.coding import log_factorials
from c45py.rules.generalising.significance import significance
from c45py.rules.learn import learn_rules
from c45py.rules.selection.search import SubsetSearch, SubsetSelector
from c45py.rules.settings import RuleSettings

NAMES = "y, n.\nx: continuous.\nv: a, b."


def rows(cut=10, flip=False):
    return "".join(f"{x},{'ab'[x % 2]},{'yn'[(x > cut) != flip]}\n" for x in range(20))


def test_labor_neg_gives_the_published_rules(c45py, folder):
    c45py("tree", "-f", "data/labor-neg")
    status, out, err = c45py("rules", "-f", "data/labor-neg", "-u")
    assert (status, err) == (0, "")
    found = re.findall(r"Rule (\d+):.*?\[([\d.]+)%\]", out, re.DOTALL)
    assert found == [("6", "93.0"), ("5", "90.6"), ("4", "87.1"), ("3", "79.4")]
    assert "Default class: good\n" in out
    assert "Tested 17, errors 3 (17.6%)   <<\n" in out
    assert (folder / "data/labor-neg.rules").read_bytes()[:2] == b"\4\0"


def test_options_are_echoed_in_order_and_the_last_wins(c45py):
    c45py("tree", "-f", "data/labor-neg")
    out = c45py("rules", "-c1", "-ua", "-F", "5", "-f", "data/labor-neg", "-c25").out
    assert "level 1%\n\tRulesets evaluated on unseen cases\n\tSimulated annealing for selecting rules\n\tSig" in out
    assert "[93.0%]" in out


@pytest.mark.parametrize("option", ["-c0", "-r0", "-r10001", "-F101", "-Fx", "-cnan", "-v-1"])
def test_a_senseless_option_is_refused(c45py, option):
    status, out, err = c45py("rules", "-f", "data/labor-neg", option)
    assert (status, out) == (2, "")
    assert option[:2] in err


def test_verbosity_above_3_is_as_3(c45py):
    c45py("tree", "-f", "data/labor-neg")
    third, fifth = (c45py("rules", "-f", "data/labor-neg", "-v", level).out for level in (3, 5))
    assert fifth.replace("level 5", "level 3") == third


def test_with_no_tree_it_names_the_command_that_makes_one(c45py):
    status, out, err = c45py("rules", "-f", "data/labor-neg")
    assert (status, out) == (1, "")
    assert "c45py tree -f data/labor-neg" in err


@pytest.mark.parametrize("verbosity", [0, 1])
@pytest.mark.parametrize(
    ("data", "sign"),
    [
        (rows(cut=5), "11 cases of class y, and the data have 6"),
        (rows().replace("10,", "9.5,"), "cuts x at 10, a value that no case has"),
        (rows(cut=8, flip=True), "a leaf with more cases"),
    ],
)
def test_a_tree_from_other_data_is_refused_and_the_old_rules_stay(c45py, write, folder, data, sign, verbosity):
    c45py("tree", "-f", write(names=NAMES, data=rows()))
    status, out, err = c45py("rules", "-f", write(data=data, rules="old"), "-v", verbosity)
    assert (status, out) == (1, "")
    assert err.startswith("t.unpruned: it was not grown from t.data")
    assert sign in err
    assert (folder / "t.rules").read_text() == "old"


def test_windowed_trees_fit_their_data(c45py):
    c45py("tree", "-f", "data/labor-neg", "-t3", "-w5")
    status, out, _ = c45py("rules", "-f", "data/labor-neg")
    assert status == 0
    assert "Composite ruleset:" in out


def test_a_truncated_tree_is_refused(c45py, write, folder):
    c45py("tree", "-f", write(names=NAMES, data=rows()))
    status, out, err = c45py("rules", "-f", write(unpruned=(folder / "t.unpruned").read_bytes()[:-3]))
    assert (status, out) == (1, "")
    assert err.startswith("t.unpruned: ")


def test_the_model_is_saved_before_the_report_starts(c45py, folder, monkeypatch):
    c45py("tree", "-f", "data/labor-neg")
    saved = []
    path = folder / "data/labor-neg.rules"
    monkeypatch.setattr("c45py.report.rules.evaluation._tables_text", lambda *_: [saved.append(path.exists()) or ""])
    c45py("rules", "-f", "data/labor-neg")
    assert saved == [True]


@pytest.mark.parametrize("options", [[], ["-s"]])
def test_conditions_on_an_attribute_with_over_127_values_match_what_they_say(c45py, write, options):
    values = [f"v{number}" for number in range(300)]
    data = "".join(
        f"{value},{'yn'[value in ('v129', 'v290')]}\n" * (60 if value in ("v129", "v290") else 4) for value in values
    )
    c45py("tree", "-f", write(names=f"y, n.\nv: {', '.join(values)}.", data=data), *options)
    out = c45py("rules", "-f", "t", "-r", "100").out
    assert "Tested 1312, errors 0 " in out


def test_minus_999_is_a_number(c45py, write):
    c45py("tree", "-f", write(names=NAMES, data="-999,a,y\n" * 9 + "5,a,n\n" * 9))
    out = c45py("rules", "-f", "t").out
    assert "x <= -999\n" in out
    assert "errors 0 " in out


def test_above_21_classes_a_note_stands_in_for_the_matrix(c45py, write):
    names = ", ".join(f"c{number}" for number in range(22)) + ".\nx: continuous."
    c45py("tree", "-f", write(names=names, data="".join(f"{x},c{x // 9}\n" for x in range(198))))
    _, out, err = c45py("rules", "-f", "t")
    assert "classified as" not in out
    assert err.count("no confusion matrix") == 1


def test_fisher_products_over_31_bits_pick_the_right_column():
    table = log_factorials(400_000).data
    assert significance(table, 200_000, 90_000, 200_000, 100_000) < 1e-30
    assert significance(table, 200_000, 100_000, 200_000, 90_000) < 1e-30
    assert math.isfinite(significance(table, 200_000, 100_000, 200_000, 100_000))


def test_a_climb_that_comes_back_to_a_subset_stops():
    class Circling:
        best_length, laps = 1.0, 0

        def choose(self, chosen): ...
        def assess(self): ...
        def climb(self, steps):
            self.laps += 1
            return True

        def chosen(self):
            return np.arange(3) == self.laps % 3

        best_chosen = chosen

    subset = Circling()
    SubsetSearch(subset, SubsetSelector(RuleSettings(), 9, None, Run(), abs), []).climb(subset.chosen(), 0)
    assert subset.laps == 3


def test_over_32767_rules_are_numbered_rightly():
    count = 33_000
    tree = Tree.blank(count + 1, 2)
    tree.kind[0], tree.branches[0], tree.first_child[0] = TestKind.VALUE, count, 1
    tree.weight[1:], tree.label[-1] = 1, 1
    schema = Schema((Attribute("v", Kind.NOMINAL, tuple(map(str, range(count)))),), ("y", "n"))
    values = np.minimum(np.arange(5 * count), count - 1).astype(np.float32)
    cases = Cases(schema, values[:, None], (values == count - 1).astype(np.int32))
    (ruleset,) = learn_rules(cases, [tree], RuleSettings(annealing=True))
    assert [(rule.number, rule.conditions[0].branch) for rule in ruleset.rules if rule.label] == [(count, count - 1)]


def test_a_tree_deeper_than_the_recursion_limit():
    depth = 1100
    tree = Tree.blank(2 * depth + 1, 2)
    tests = np.arange(0, 2 * depth, 2)
    tree.kind[tests], tree.branches[tests], tree.first_child[tests] = TestKind.THRESHOLD, 2, tests + 1
    tree.cut[tests], tree.weight[-1], tree.label[-1] = tests // 2, 1, 1
    values = np.arange(2 * depth, dtype=np.float32)
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ("y", "n"))
    heard = []
    cases = Cases(schema, values[:, None], (values >= depth).astype(np.int32))
    (ruleset,) = learn_rules(cases, [tree], RuleSettings(), Run(trace=heard.append))
    assert [[(each.test.cut, each.branch) for each in rule.conditions] for rule in ruleset.rules] == [[(depth - 1, 1)]]
    assert heard == [events.TreeStarted(0), events.RulesetMade(0, ruleset)]
