"""Lowering the thresholds step by step until they give a page of results, as Weka's Apriori does."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate

from c45py.core.baskets import Baskets
from c45py.core.run import Progress, ProgressObserver
from c45py.itemsets.association import Rules
from c45py.itemsets.frequent import Itemsets, find_itemsets
from c45py.itemsets.prepare import item_counts
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import AssociationSettings, ItemsetSearch, TooManyItemsetsError, count_for

# In hundredths of a per cent.
SUPPORTS = (*range(10_000, 0, -500), 200, 100, 50, 20, 10, 5, 2, 1)
CONFIDENCES = range(9000, 0, -1000)
# One basket shows nothing, and among a great many a handful are chance.
FEWEST_BASKETS = 2
FEWEST_BASKETS_UNDER_ONE_PER_CENT = 10
MOST_ITEMSETS_TO_TRY = 500_000
MOST_ITEMS_TO_SCAN = 4_000_000_000  # a few seconds' work


def fill_page(
    baskets: Baskets,
    search: ItemsetSearch,
    rules: AssociationSettings | None,
    page: int,
    lower_confidence: bool,
    progress: ProgressObserver,
) -> tuple[Fraction, AssociationSettings | None]:
    """The highest thresholds that give `page` rows, or else the lowest that were tried. Support falls first."""
    if rules and lower_confidence:
        rules = rules._replace(confidence=Fraction(CONFIDENCES[0], 10_000))
    support, found = _lower_support(baskets, search, rules, page, progress)
    if isinstance(found, Rules) and lower_confidence:
        for confidence in CONFIDENCES:
            found.settings = rules = found.settings._replace(confidence=Fraction(confidence, 10_000))
            if _fills(found.batches(), page):
                break
    return support, rules


def _lower_support(
    baskets: Baskets, search: ItemsetSearch, rules: AssociationSettings | None, page: int, progress: ProgressObserver
) -> tuple[Fraction, Itemsets | Rules | None]:
    steps = _steps(baskets.total)
    most = min(sorted(item_counts(baskets))[-2 if rules else -1 :], default=0)  # that any row could count
    found: Itemsets | Rules | None = None
    reached = list(steps.values())[-1]
    for min_count, support in steps.items():
        if min_count > most:
            continue
        progress(Progress(f"Trying a support of {float(support):.2%}", 0))
        # Once there is something to show, a step that explodes is simply not taken.
        has_rows = found.itemsets.longest > 1 if isinstance(found, Rules) else found is not None
        limit = min(search.limit, _budget(baskets, support, page)) if has_rows else search.limit
        step = search._replace(min_count=min_count, limit=limit)
        try:
            found = Rules(baskets, step, rules) if rules else find_itemsets(baskets, step)
        except TooManyItemsetsError:
            if has_rows:
                break
            raise
        reached = support
        if _fills(found.batches(), page):
            break
    return reached, found


def _budget(baskets: Baskets, support: Fraction, page: int) -> int:
    """The itemsets that a step may find. Each costs a pass over its baskets."""
    return max(min(MOST_ITEMSETS_TO_TRY, MOST_ITEMS_TO_SCAN // (support * len(baskets.items))), 10 * page)


def _steps(total: int) -> dict[int, Fraction]:
    """The counts to try, each with the highest support that asks for it."""
    steps = {total: Fraction(1)}
    for hundredths in SUPPORTS:
        support = Fraction(hundredths, 10_000)
        count = count_for(support, total)
        if count >= (FEWEST_BASKETS if hundredths >= 100 else FEWEST_BASKETS_UNDER_ONE_PER_CENT):
            steps.setdefault(count, support)
    return steps


def _fills(batches: Iterable[ItemsetBatch], page: int) -> bool:
    return any(rows >= page for rows in accumulate(batch.rows for batch in batches))
