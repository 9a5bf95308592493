"""The search and the rules, against brute force."""

import random
from array import array
from collections import Counter
from fractions import Fraction
from itertools import accumulate, chain, combinations
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.baskets import Baskets
from c45py.itemsets import wide
from c45py.itemsets.association import Rules
from c45py.itemsets.counts import Counts
from c45py.itemsets.frequent import find_itemsets
from c45py.itemsets.levels import apriori_levels
from c45py.itemsets.rows import unpacked
from c45py.itemsets.settings import UNBOUNDED, AssociationSettings, ItemsetSearch, Listing

ITEMS = 8
item_sets = st.frozensets(st.integers(0, ITEMS - 1))
small_files = st.lists(st.one_of(item_sets, item_sets.map(frozenset(range(ITEMS)).difference)), min_size=1, max_size=25)
lengths = st.sampled_from([UNBOUNDED, UNBOUNDED, 1, 2, 3, 4])


def packed(rows, item_count=ITEMS):
    starts = array("i", [0, *accumulate(map(len, rows))])
    return Baskets(list(map(str, range(item_count))), memoryview(array("i", chain(*rows))), memoryview(starts))


def subsets(items, longest=UNBOUNDED):
    return chain.from_iterable(combinations(sorted(items), n + 1) for n in range(min(len(items), longest)))


def frequent_sets(rows, min_count, longest=UNBOUNDED):
    counts = Counter(chain.from_iterable(subsets(row, longest) for row in rows))
    return {items: count for items, count in counts.items() if count >= min_count}


def expected_itemsets(rows, search):
    frequent = frequent_sets(rows, search.min_count, search.max_length + 1)
    listed = {items: count for items, count in frequent.items() if len(items) <= search.max_length}
    for items, count in frequent.items() if search.listing is not Listing.ALL else ():
        for subset in combinations(items, len(items) - 1):
            if search.listing is Listing.MAXIMAL or frequent.get(subset) == count:
                listed.pop(subset, None)
    return sorted(listed.items())


def rule_rows(rules):
    for batch in rules.batches():
        cells = iter(batch.cells)
        for count, left_count, right_count, left_size, size in zip(*[cells] * 5, strict=True):
            items = tuple(next(cells) for _ in range(size))
            yield items[:left_size], items[left_size:], count, left_count, right_count


def expected_rules(rows, search, settings):
    counts = frequent_sets(rows, search.min_count, search.max_length)

    def confidence(left, right):
        return Fraction(counts[tuple(sorted(left + right))], counts[left])

    for items, count in counts.items():
        for right in subsets(items, min(settings.max_rhs, len(items) - 1)):
            left = tuple(item for item in items if item not in right)
            sure = confidence(left, right)
            shorter = subsets(left, len(left) - 1)
            if (
                (settings.lhs is None or settings.lhs.issuperset(left))
                and (settings.rhs is None or settings.rhs.issuperset(right))
                and sure >= settings.confidence
                and sure * len(rows) / counts[right] >= settings.lift
                and (settings.keep_redundant or all(confidence(part, right) < sure for part in shorter))
            ):
                yield left, right, count, counts[left], counts[right]


@pytest.mark.parametrize("listing", Listing)
@given(small_files, st.integers(1, 5), lengths)
def test_itemsets_wherever_the_narrow_search_takes_over(listing, rows, min_count, max_length):
    search = ItemsetSearch(min_count, listing, max_length)
    expected = expected_itemsets(rows, search)
    for tail in 0, 3, 64:
        with patch.object(wide, "LONGEST_NARROW_TAIL", tail):
            assert sorted(unpacked(find_itemsets(packed(rows), search).batches())) == expected


@pytest.mark.parametrize("listing", Listing)
@pytest.mark.parametrize(("min_count", "max_length"), [(1, UNBOUNDED), (2, UNBOUNDED), (2, 2), (3, 3)])
def test_itemsets_with_more_items_than_a_word_has_bits(listing, min_count, max_length):
    # Rare items come last in the search only if others are commoner, so the shared ones are made the rarest.
    draw = random.Random(min_count).sample
    rows = [{*draw(range(90), 4), *draw(range(90, 93), 2)} for _ in range(90)]
    rows += [{item} for item in range(90)] * 70 + [{93, *row} for row in rows[:3]] * 2
    search = ItemsetSearch(min_count, listing, max_length)
    found = find_itemsets(packed(rows, 94), search)
    assert sorted(unpacked(found.batches())) == expected_itemsets(rows, search)


def test_long_baskets_that_overlap():
    rows = [range(300), range(100, 400), range(200, 500), range(500)]
    baskets = packed(rows, 500)

    def listed(listing, min_count):
        found = unpacked(find_itemsets(baskets, ItemsetSearch(min_count, listing)).batches())
        return sorted((items[0], len(items), count) for items, count in found)

    assert listed(Listing.MAXIMAL, 2) == [(0, 300, 2), (100, 300, 2), (200, 300, 2)]
    assert listed(Listing.CLOSED, 3) == [(100, 200, 3), (200, 100, 4), (200, 200, 3)]
    assert find_itemsets(baskets, ItemsetSearch(4, max_length=2)).found == 100 + 100 * 99 // 2


shares = st.fractions(0, 1, max_denominator=6)
sides = st.none() | item_sets
rule_settings = st.builds(
    AssociationSettings,
    shares,
    shares.map(lambda share: 1.5 * share).map(Fraction),
    st.integers(1, 4),
    sides,
    sides,
    st.booleans(),
    st.none(),
    st.just(False),
)


@given(small_files, rule_settings)
def test_the_most_confident_rule_of_each_itemset_whose_items_all_help(rows, settings):
    search, settings = ItemsetSearch(1), settings._replace(keep_redundant=False)
    best = {}
    for left, right, count, left_count, right_count in expected_rules(rows, search, settings):
        if left[1:] or count * len(rows) > left_count * right_count:
            best[frozenset(left + right)] = min(left_count, best.get(frozenset(left + right), left_count))
    found = rule_rows(Rules(packed(rows), search, settings._replace(best_by="confidence")))
    assert Counter((frozenset(left + right), left_count) for left, right, _, left_count, _ in found) == Counter(
        best.items()
    )


@given(small_files, st.integers(1, 4), lengths, rule_settings)
def test_rules(rows, min_count, max_length, settings):
    search = ItemsetSearch(min_count, max_length=max_length)
    assert sorted(rule_rows(Rules(packed(rows), search, settings))) == sorted(expected_rules(rows, search, settings))


@given(small_files, shares, st.integers(1, 3))
def test_rules_without_the_redundant(rows, confidence, max_rhs):
    search, settings = ItemsetSearch(2), AssociationSettings(confidence, max_rhs=max_rhs, keep_redundant=False)
    assert sorted(rule_rows(Rules(packed(rows), search, settings))) == sorted(expected_rules(rows, search, settings))


def test_a_right_side_bounds_the_search_itself():
    baskets = packed([range(40), range(40), [0, 40], [0, 40]], 41)
    rules = Rules(baskets, ItemsetSearch(2), AssociationSettings(rhs=frozenset([40])))
    assert list(rule_rows(rules)) == [((0,), (40,), 2, 4, 2)]


def test_counts_are_keyed_again_if_two_itemsets_share_a_key():
    class Unlucky(random.Random):
        draws = 0

        def randbytes(self, n):
            self.draws += 1
            return bytes(n) if self.draws == 1 else super().randbytes(n)

    unlucky = Unlucky(0)
    Counts(find_itemsets(packed([range(3)]), ItemsetSearch(1)), ITEMS, unlucky)
    assert unlucky.draws == 2


@given(small_files, st.integers(1, 5))
def test_levels_are_those_of_the_textbook_algorithm(rows, min_count):
    frequent = frequent_sets(rows, min_count)
    expected, joined = [], [(item,) for item in range(ITEMS)]
    while joined:
        kept = [c for c in joined if len(c) == 1 or all(s in frequent for s in combinations(c, len(c) - 1))]
        counts = {c: sum(row.issuperset(c) for row in rows) for c in kept}
        level = [c for c in kept if counts[c] >= min_count]
        shown = [(c, counts.get(c)) for c in joined] if len(joined) <= 50 else []
        expected.append((len(joined[0]), len(joined), len(joined) - len(kept), len(level), shown))
        joined = [a + b[-1:] for a, b in combinations(level, 2) if a[:-1] == b[:-1]]
    assert list(apriori_levels(packed(rows), ItemsetSearch(min_count))) == expected
