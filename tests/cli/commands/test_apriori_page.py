"""The page that `c45py apriori` chooses when it is given no thresholds, and its picture."""

import json
import random
from itertools import combinations

import pytest
from scipy.stats import chi2_contingency


def shop(count, seed=0):
    """Noise, a pair that is common, a pair that is rare, a kit of five, and a bag with nearly everything."""
    draw, baskets = random.Random(seed), []
    for _ in range(count):
        basket = {f"n{item}" for item in range(12) if draw.random() < 0.2}
        for items, share in ("bread butter", 0.3), ("gin tonic", 0.015), ("k1 k2 k3 k4 k5", 0.05):
            is_wanted = draw.random() < share
            basket |= {item for item in items.split() if draw.random() < (0.85 if is_wanted else share / 10)}
        baskets.append(basket | {"bag" if draw.random() < 0.97 else "box"})
    return baskets


SHOP = shop(2000)


@pytest.fixture
def page(c45py):
    def run(baskets, *options):
        text = "\n".join(" ".join(sorted(basket)) for basket in baskets)
        status, out, err = c45py("apriori", "--baskets", "-", *options, "--format", "json", stdin=text)
        assert status == 0, err
        return json.loads(out)["rules"], err

    return run


def itemset(rule):
    return frozenset(rule["lhs"] + rule["rhs"])


@pytest.mark.parametrize("sort", ["confidence", "lift", "leverage", "support", "conviction"])
def test_each_itemset_gives_one_rule_and_each_item_earns_its_place(page, sort):
    rules, err = page(SHOP, "--sort", sort, "--top", 20)
    assert len(set(map(itemset, rules))) == len(rules) >= 10
    assert "1 item in over 90% of the baskets is set aside: `bag`" in err
    for rule in rules:
        assert rule["lift"] >= 1.1
        for item in rule["lhs"]:
            others = [basket for basket in SHOP if basket >= set(rule["lhs"]) - {item}]
            table = [
                [sum((item in b) == has and (rule["rhs"][0] in b) == gets for b in others) for gets in (1, 0)]
                for has in (1, 0)
            ]
            assert table[0][0] * table[1][1] > table[0][1] * table[1][0]
            assert chi2_contingency(table, correction=False, lambda_="log-likelihood").pvalue < 0.0501


def test_the_search_suits_the_sort(page):
    assert itemset(page(SHOP, "--sort", "leverage")[0][0]) == {"bread", "butter"}
    assert itemset(page(SHOP, "--sort", "support")[0][0]) == {"bread", "butter"}
    assert itemset(page(SHOP, "--sort", "lift")[0][0]) == {"gin", "tonic"}


def test_the_page_has_the_best_leverages_of_any_support(page):
    def share(*items):
        return sum(basket.issuperset(items) for basket in SHOP) / len(SHOP)

    pairs = combinations(sorted(set().union(*SHOP)), 2)
    best = sorted((share(a, b) - share(a) * share(b) for a, b in pairs), reverse=True)
    rules, _ = page(SHOP, "--sort", "leverage", "--max-length", 2, "--top", 5)
    assert [rule["leverage"] for rule in rules] == pytest.approx(best[:5], abs=1e-8)


def test_independent_items_give_no_rules(page):
    rules, err = page(
        [{item for item in basket if item[0] == "n" or item == "bag"} for basket in SHOP], "--sort", "lift"
    )
    assert (rules, "better than chance" in err) == ([], True)


def test_explicit_thresholds_list_everything(page):
    rules, err = page(SHOP, "--support", "2%", "--confidence", "50%")
    assert (err, len(set(map(itemset, rules))) < len(rules), min(rule["lift"] for rule in rules) < 1) == (
        "",
        True,
        True,
    )
    assert all(rule in rules for rule in page(SHOP)[0] if rule["support"] >= 0.02)


def test_a_named_item_is_not_set_aside(page):
    baskets = [{"a", "bag"}] * 600 + [{"b", "bag"}] * 340 + [{"b"}] * 60
    assert page(baskets, "--rhs", "bag")[0][0]["lhs"] == ["a"]


@pytest.mark.parametrize("options", [(), ("--itemsets", "all")])
def test_constant_columns_are_set_aside(c45py, write, options):
    draw = random.Random(0)
    rows = [[f"c{n}" for n in range(32)], *(["same"] * 26 + draw.choices("abc", k=6) for _ in range(100))]
    status, out, err = c45py(
        "apriori", "-f", write(csv="\n".join(map(",".join, rows))) + ".csv", *options, "--format", "csv"
    )
    assert (status, out.count("\n"), "same" in out) == (0, 11, False)
    assert "26 items in every basket are set aside: `c0=same`, " in err


@pytest.mark.parametrize(
    ("options", "texts"),
    [
        ((), ["2 rules", "support", "confidence", "lift", "$5 &lt;off&gt;", "tea"]),
        (("--itemsets", "all"), ["5 itemsets", "$5 &lt;off&gt;, tea"]),
        (("--min-lift", 9), ["0 rules"]),
    ],
)
def test_the_picture_names_its_items_and_leaves_the_output_alone(c45py, folder, options, texts):
    command = ("apriori", "--baskets", "-", "--min-count", 2, *options, "--format", "csv")
    baskets = "$5 <off>,tea\n" * 3 + "jam,tea\n" * 2 + "gin\n"
    assert c45py(*command, "--plot", "p.svg", stdin=baskets) == c45py(*command, stdin=baskets)
    assert [text for text in texts if text not in (folder / "p.svg").read_text()] == []
