"""The levels through which Agrawal and Srikant's Apriori would reach the frequent itemsets.

Each level joins the frequent sets of the one before that differ only in their last item, prunes the
candidates that have an infrequent subset, and counts the rest.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.core.baskets import Baskets
from c45py.core.errors import InputError
from c45py.itemsets.frequent import find_itemsets
from c45py.itemsets.rows import unpacked
from c45py.itemsets.settings import ItemsetSearch, Listing, TooManyItemsetsError

MOST_ITEMSETS = 1_000_000
MOST_CANDIDATES_SHOWN = 50

Itemset: TypeAlias = tuple[int, ...]
Endings: TypeAlias = defaultdict[Itemset, set[int]]
"""The items with which the frequent sets of one size go on from each beginning."""


class CandidateItemset(NamedTuple):
    items: Itemset
    baskets: int | None
    """None if it was pruned, and so never counted."""


class Level(NamedTuple):
    size: int
    joined: int
    pruned: int
    frequent: int
    candidates: list[CandidateItemset]
    """Empty if they are too many to show."""


def apriori_levels(baskets: Baskets, search: ItemsetSearch) -> Iterator[Level]:
    endings = _frequent_endings(baskets, search)
    for size in range(1, search.max_length + 1):
        if size == 1:
            before: Endings = defaultdict(set, {(): set(range(len(baskets.names))) - search.excluded})
        else:
            before = endings[size - 1]
        taken = min(size, 2)  # endings that a candidate takes from one beginning
        joined = sum(comb(len(items), taken) for items in before.values())
        if not joined:
            return
        pruned = joined - _survivors(before) if size > 2 else 0
        candidates = []
        if joined <= MOST_CANDIDATES_SHOWN:
            for start in sorted(before):
                for end in combinations(sorted(before[start]), taken):
                    items = start + end
                    is_pruned = size > 2 and end[1] not in _unpruned(before, items[:-1])
                    candidates.append(CandidateItemset(items, None if is_pruned else _count(baskets, items)))
        yield Level(size, joined, pruned, sum(map(len, endings[size].values())), candidates)


def _frequent_endings(baskets: Baskets, search: ItemsetSearch) -> defaultdict[int, Endings]:
    try:
        itemsets = find_itemsets(baskets, search._replace(listing=Listing.ALL, limit=MOST_ITEMSETS))
    except TooManyItemsetsError:
        raise InputError(
            f"-v shows the levels of at most {MOST_ITEMSETS:,} frequent itemsets; leave it out, "
            "or bound them with a higher --support or --min-count, or a lower --max-length"
        ) from None
    endings: defaultdict[int, Endings] = defaultdict(lambda: defaultdict(set))
    for items, _ in unpacked(itemsets.batches()):
        endings[len(items)][items[:-1]].add(items[-1])
    return endings


def _survivors(endings: Endings) -> int:
    return sum(len(_unpruned(endings, (*start, item))) for start, items in endings.items() for item in items)


def _unpruned(endings: Endings, itemset: Itemset) -> set[int]:
    """The later items that extend a frequent set to one whose every subset is frequent."""
    items = endings[itemset[:-1]]
    for dropped in range(len(itemset) - 1):
        items = items & endings.get(itemset[:dropped] + itemset[dropped + 1 :], set())
        if not items:
            break
    return items


def _count(baskets: Baskets, itemset: Itemset) -> int:
    positions = np.flatnonzero(np.isin(baskets.items, itemset, kind="table"))
    holders = np.searchsorted(baskets.starts, positions, side="right")
    return int(np.count_nonzero(np.bincount(holders) == len(itemset)))
