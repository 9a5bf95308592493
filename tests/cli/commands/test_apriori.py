"""`c45py apriori` from the outside."""

import csv
import io
import json
import random
import subprocess
import sys

import pytest

from c45py.core import workers

TEN = ("--baskets", "data/baskets.txt")
FORTY_ITEMS = " ".join(f"i{n}" for n in range(40))


@pytest.fixture
def apriori(c45py):
    """The JSON of a run, on these baskets if there are any."""

    def run(*options, baskets=""):
        source = ("--baskets", "-") if baskets else ()
        outcome = c45py("apriori", *source, *options, "--format", "json", stdin=baskets)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return run


def arrows(result):
    return [f"{' '.join(rule['lhs'])} -> {' '.join(rule['rhs'])}" for rule in result["rules"]]


def noisy_baskets(count, items, size):
    draw = random.Random(0).sample
    return "\n".join(" ".join(map(str, draw(range(items), size))) for _ in range(count))


def test_the_ten_baskets_report(c45py):
    status, out, err = c45py("apriori", *TEN, "--support", "40%", "-v")
    assert (status, err) == (0, "")
    assert [" ".join(line.split()) for line in out[out.index("Read") :].splitlines() if line] == [
        "Read 10 baskets (4 items) from data/baskets.txt",
        "Level 1: 4 candidates, 4 frequent",
        *("Count Outcome Candidate", "----- ------- ---------"),
        *("7 frequent bread", "5 frequent coffee", "6 frequent milk", "7 frequent sugar"),
        "Level 2: 6 candidates joined, 0 pruned, 3 frequent",
        *("Count Outcome Candidate", "----- ------- ---------"),
        *("3 infrequent bread, coffee", "5 frequent bread, milk", "5 frequent bread, sugar"),
        *("2 infrequent coffee, milk", "3 infrequent coffee, sugar", "4 frequent milk, sugar"),
        "Level 3: 1 candidate joined, 0 pruned, 0 frequent",
        *("Count Outcome Candidate", "----- ------- ---------"),
        "3 infrequent bread, milk, sugar",
        *("Rules, by confidence:", "Minimum support 40% (4 baskets)", "Minimum confidence 80%"),
        "Count Support Confidence Lift Leverage Conviction Rule",
        "----- ------- ---------- ---- -------- ---------- ----",
        "5 50.0% 83.3% 1.19 0.080 1.80 milk -> bread",
        "1 rule",
    ]


def test_the_ten_baskets_as_csv(c45py):
    assert c45py("apriori", *TEN, "--min-count", 4, "--confidence", "0.7", "--format", "csv").out == (
        "lhs,rhs,count,support,confidence,lift,leverage,conviction\n"
        '"{milk}","{bread}",5,0.5,0.83333333,1.19047619,0.08,1.8\n'
        '"{bread}","{milk}",5,0.5,0.71428571,1.19047619,0.08,1.4\n'
        '"{bread}","{sugar}",5,0.5,0.71428571,1.02040816,0.01,1.05\n'
        '"{sugar}","{bread}",5,0.5,0.71428571,1.02040816,0.01,1.05\n'
    )


@pytest.mark.parametrize(("support", "listed"), [("28%", 4), ("0.28", 4), ("0.28000000000000000000001", 1)])
def test_support_is_compared_exactly(apriori, support, listed):
    result = apriori("--itemsets", "all", "--support", support, baskets="A B\n" * 7 + "C\n" * 18)
    assert len(result["itemsets"]) == listed


@pytest.mark.parametrize(
    ("threshold", "holds"),
    [
        (("--confidence", "28%"), True),
        (("--confidence", "0.280000000000000001"), False),
        (("--confidence", "0.279999999999999999"), True),
        (("--confidence", "0", "--min-lift", "1.12"), True),
        (("--confidence", "0", "--min-lift", "1.12000000000000001"), False),
    ],
)
def test_confidence_and_lift_are_compared_exactly(apriori, threshold, holds):
    baskets = "A B\n" * 7 + "A\n" * 18 + "C\n" * 3
    assert ("A -> B" in arrows(apriori("--min-count", 1, *threshold, baskets=baskets))) == holds


def test_a_right_side(apriori):
    result = apriori("--rhs", "eggs", "--confidence", "50%", baskets="eggs bacon\n" * 2 + "bacon soup")
    assert arrows(result) == ["bacon -> eggs"]
    assert result["rules"][0]["confidence"] == pytest.approx(2 / 3)


def test_the_measures(apriori):
    text = noisy_baskets(300, 12, 4) + "\n0 rare" * 3
    rows = [set(line.split()) for line in text.splitlines()]
    rules = apriori("--min-count", 3, "--confidence", 0, "--max-length", 3, "--max-rhs", 2, baskets=text)["rules"]
    assert len(rules) > 500
    for rule in rules:
        sides = rule["lhs"] + rule["rhs"], rule["lhs"], rule["rhs"]
        both, left, right = (sum(row.issuperset(items) for row in rows) / len(rows) for items in sides)
        conviction = (1 - right) / (1 - both / left) if both < left else None
        expected = [both * len(rows), both, both / left, both / left / right, both - left * right, conviction]
        assert list(rule.values())[2:] == pytest.approx(expected, abs=6e-9)


@pytest.mark.parametrize("by", ["count", "support", "confidence", "lift", "leverage", "conviction"])
def test_sort_and_top(apriori, by):
    options, text = ("--min-count", 2, "--confidence", "40%", "--sort", by), noisy_baskets(60, 10, 5)
    rules = apriori(*options, baskets=text)["rules"]
    scores = [float("inf") if rule[by] is None else rule[by] for rule in rules]
    assert scores == sorted(scores, reverse=True)
    assert apriori(*options, "--top", 7, baskets=text)["rules"] == rules[:7]


@pytest.mark.parametrize("what", [("--itemsets", "all"), ("--confidence", "60%")])
def test_a_long_list_is_the_same_on_any_threads_and_sorted(c45py, monkeypatch, what):
    monkeypatch.setattr(workers, "SECONDS_BEFORE_WORKERS", 0)
    options, text = ("apriori", "--baskets", "-", "--min-count", 2, *what, "--format", "csv"), noisy_baskets(40, 18, 11)
    streamed = c45py(*options, "-j", 1, stdin=text).out
    assert streamed.count("\n") > 10_001
    assert c45py(*options, "-j", 3, stdin=text).out == streamed
    ranked = c45py(*options, "--sort", "count", stdin=text).out.splitlines()
    assert sorted(ranked) == sorted(streamed.splitlines())
    assert c45py(*options, "--top", 500, "--sort", "count", stdin=text).out.splitlines() == ranked[:501]


@pytest.mark.parametrize(
    ("source", "rows"), [(TEN, 2), (("-f", "data/labor-neg"), 10), (("-f", "data/iris", "--class-rules"), 10)]
)
def test_with_no_thresholds_it_chooses_a_page_and_says_how(c45py, source, rows):
    status, page, note = c45py("apriori", *source, "--format", "csv")
    assert (status, page.count("\n")) == (0, 1 + rows)
    thresholds = note[note.index("--support") :].split()
    assert set(page.splitlines()) < set(c45py("apriori", *source, *thresholds, "--format", "csv").out.splitlines())
    assert " ".join(thresholds) in c45py("apriori", *source).out


def test_a_page_stops_short_of_a_support_that_explodes(apriori):
    result = apriori("--confidence", "90%", baskets="a b\n" * 8 + f"{FORTY_ITEMS}\n" * 2)
    assert (arrows(result), result["min_count"]) == (["a -> b", "b -> a"], 3)


@pytest.mark.parametrize("output_format", ["text", "csv", "json"])
@pytest.mark.parametrize("options", [(), ("--support", "1"), ("--min-count", 1, "--itemsets", "all")])
def test_an_explosion_is_refused_before_any_output(c45py, options, output_format):
    status, out, err = c45py("apriori", "--baskets", "-", *options, "--format", output_format, stdin=FORTY_ITEMS)
    assert (status, out) == (1, "")
    assert all(option in err for option in ("--support", "--max-length", "--itemsets", "--limit"))


def test_the_options_in_the_refusal_bound_it(apriori):
    def listed(*options):
        return len(apriori("--min-count", 1, "--itemsets", *options, baskets=FORTY_ITEMS)["itemsets"])

    assert (listed("all", "--max-length", 2), listed("closed"), listed("maximal")) == (820, 1, 1)


@pytest.mark.parametrize(("what", "rows"), [(("--itemsets", "all"), 31), (("--max-rhs", 4), 180)])
def test_the_limit_is_exact(c45py, what, rows):
    options = ("apriori", "--baskets", "-", "--min-count", 1, *what, "--format", "csv", "--limit")
    assert c45py(*options, rows, stdin="a b c d e").out.count("\n") == rows + 1
    status, out, err = c45py(*options, rows - 1, stdin="a b c d e")
    assert (status, out, err.startswith(f"more than {rows - 1} ")) == (1, "", True)


def test_huge_bounds_bind_nothing(apriori):
    huge = [word for option in ("--max-length", "--max-rhs", "--top", "--limit") for word in (option, 10**30)]
    assert len(apriori(*TEN, "--min-count", 4, "--confidence", 0, *huge)["rules"]) == 6
    assert apriori(*TEN, "--min-count", 10**30, "--rhs", "milk")["rules"] == []


def test_levels_have_a_limit_too(c45py):
    status, _, err = c45py("apriori", "--baskets", "-", "--itemsets", "closed", "-s", 1, "-v", stdin=FORTY_ITEMS)
    assert (status, "-v shows the levels of at most" in err) == (1, True)


def test_nothing_found_is_still_a_whole_document(c45py, apriori):
    assert apriori(*TEN, "--support", "100%")["rules"] == []
    assert c45py("apriori", *TEN, "-s", 1, "--itemsets", "all", "--format", "csv").out == "items,count,support\n"
    assert c45py("apriori", *TEN, "--support", "100%").out.endswith("\n0 rules\n")


def test_awkward_items_stay_text(c45py, apriori):
    items = ["=1+1", "a,b", "back\\slash", "long " * 50 + "é", 'say "hi"', "{x}"]
    text = ",".join('"' + item.replace('"', '""') + '"' for item in items)
    options = ("--itemsets", "maximal", "--min-count", 1)
    assert apriori(*options, baskets=text)["itemsets"] == [{"items": items, "count": 1, "support": 1}]
    _, (cell, *_) = csv.reader(
        io.StringIO(c45py("apriori", "--baskets", "-", *options, "--format", "csv", stdin=text).out)
    )
    assert (cell[0], next(csv.reader([cell[1:-1]])), cell[-1]) == ("{", items, "}")


def test_values_and_the_class_are_items_and_unknowns_are_not(apriori, write):
    stem = write(
        names="y, n.\nv: a, b.\nid: ignore.\nx: continuous.", data="a,1,1,y\n?,2,2,y\nb,3,?,n\na,4,4,y\na,5,5,y"
    )
    result = apriori("-f", stem, "--itemsets", "all", "--max-length", 1, "--min-count", 1, "--bins", 2)
    counts = {row["items"][0]: row["count"] for row in result["itemsets"]}
    assert counts == {"v=a": 3, "v=b": 1, "x<=2": 2, "x>2": 2, "class=y": 4, "class=n": 1}


def test_class_rules_and_whole_attributes(apriori):
    options = ("-f", "data/loan", "--min-count", 2, "--confidence", 1)
    everything = arrows(apriori(*options))
    assert arrows(apriori(*options, "--class-rules")) == [rule for rule in everything if "-> class=" in rule]
    assert arrows(apriori(*options, "--class-rules", "--lhs", "income,debts=high")) == ["income=low -> class=bad"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ((*TEN, "--support", "40"), 2, "write a share as 40% or 0.4"),
        ((*TEN, "--support", "nan"), 2, "not a number"),
        ((*TEN, "--min-lift", "1e99"), 2, "more than 18 digits"),
        ((*TEN, "--support", "1%", "--min-count", 2), 2, "--min-count cannot go with --support"),
        ((*TEN, "--class-rules"), 2, "--class-rules cannot go with --baskets"),
        ((*TEN, "--itemsets", "all", "--rhs", "milk"), 2, "--rhs cannot go with --itemsets"),
        ((*TEN, "--itemsets", "all", "--sort", "lift"), 2, "Itemsets have no lift"),
        ((*TEN, "--separator", "::"), 2, "one ASCII character"),
        (("-f", "data/loan", "--separator", ","), 2, "--separator needs --baskets"),
        ((*TEN, "--rhs", "Milk"), 1, "no item 'Milk'; did you mean 'milk'?"),
        (("-f", "data/loan", "--class-rules", "--rhs", "debts"), 1, "only classes"),
        (("--baskets", "absent"), 1, "absent: No such file"),
    ],
)
def test_mistakes_are_named(c45py, options, status, message):
    outcome = c45py("apriori", *options)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


@pytest.mark.parametrize("output_format", ["csv", "json"])
def test_baskets_are_mined_without_the_cost_of_importing_numpy(folder, output_format):
    command = [sys.executable, "-X", "importtime", "-m", "c45py", "apriori", *TEN, "--format", output_format]
    assert "numpy" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
