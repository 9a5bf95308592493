"""Choosing the thresholds for a page of results: they fall step by step until it is full, as in Weka's Apriori."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from c45py.core.baskets import Baskets
from c45py.core.run import Progress, ProgressObserver, Run, ignore
from c45py.core.text import counted, first_few, shown
from c45py.itemsets.association import Rules
from c45py.itemsets.frequent import Itemsets, find_itemsets
from c45py.itemsets.prepare import item_counts
from c45py.itemsets.ranking import ranked
from c45py.itemsets.rows import MEASURES, ItemsetBatch, rows_of
from c45py.itemsets.settings import UNBOUNDED, AssociationSettings, ItemsetSearch, TooManyItemsetsError, count_for

# In hundredths of a per cent.
SUPPORTS = (*range(10_000, 0, -500), 200, 100, 50, 20, 10, 5, 2, 1)
CONFIDENCES = [Fraction(tenths, 10) for tenths in range(9, 0, -1)]
# One basket shows nothing, and among a great many a handful are chance.
FEWEST_BASKETS = 2
FEWEST_BASKETS_UNDER_ONE_PER_CENT = 10
MOST_ITEMSETS_TO_TRY = 500_000
MOST_ITEMS_TO_SCAN = 4_000_000_000  # a few seconds' work

# For a page that is asked for with no threshold at all.
LEAST_LIFT = Fraction(11, 10)
LONGEST_RULE = 4
FEW_BASKETS = 200
"""Among so few, even a strong rule may fail a test of significance."""
MOST_ITEMS_NAMED = 5


class Page(NamedTuple):
    support: Fraction
    search: ItemsetSearch
    rules: AssociationSettings | None
    found: Itemsets | Rules | None
    """What that support gives, if it was searched."""


def fill_page(
    baskets: Baskets,
    search: ItemsetSearch,
    rules: AssociationSettings | None,
    size: int,
    sort: str,
    has_confidence: bool,
    run: Run,
) -> Page:
    """The highest thresholds that give the best `size` rows, or else the lowest that were tried."""
    if rules and has_confidence:
        return _lower_support(baskets, search, rules, size, sort, run.progress)
    if rules:
        # Only a page by confidence is the better for a high one.
        rules = rules._replace(confidence=CONFIDENCES[0 if sort == "confidence" else -1])
    search, rules = _selective(baskets, search, rules, sort, run)
    page = _lower_both(baskets, search, rules, size, sort, run.progress)
    if rules and rules.significant and baskets.total <= FEW_BASKETS and not _fills(page.found, size):
        page = _lower_both(baskets, search, rules._replace(significant=False), size, sort, run.progress)
    if rules and rules.best_by and not _fills(page.found, 1):
        run.note("no rule that was tried is better than chance")
    return page


def _selective(
    baskets: Baskets, search: ItemsetSearch, rules: AssociationSettings | None, sort: str, run: Run
) -> tuple[ItemsetSearch, AssociationSettings | None]:
    """Settings that keep what says nothing off the page."""
    counts = {item: count for item, count in enumerate(item_counts(baskets)) if item not in search.excluded}
    common = {item for item, count in counts.items() if count == baskets.total}
    if len(common) == len(counts):  # the baskets are all alike, so there is nothing to choose
        return search, rules
    if rules:
        # No rule to or from an item that is in nearly every basket can have much lift.
        usual = {item for item, count in counts.items() if count * LEAST_LIFT > baskets.total}
        named = {*(rules.lhs or ()), *(rules.rhs or ())}
        lift = rules.lift or (Fraction(1) if usual.issuperset(rules.rhs or counts) else LEAST_LIFT)
        common |= usual - named if lift >= LEAST_LIFT else set()
        rules = rules._replace(lift=lift, keep_redundant=False, best_by=sort, significant=True)
        search = search._replace(max_length=LONGEST_RULE) if search.max_length == UNBOUNDED else search
    if common:
        share = "every basket" if all(counts[item] == baskets.total for item in common) else "over 90% of the baskets"
        names = [shown(baskets.names[item]) for item in sorted(common)]
        listed = first_few(names, MOST_ITEMS_NAMED)
        run.note(f"{counted(len(names), 'item')} in {share} {'are' if names[1:] else 'is'} set aside: {listed}")
    return search._replace(excluded=search.excluded | common), rules


def _lower_both(
    baskets: Baskets,
    search: ItemsetSearch,
    rules: AssociationSettings | None,
    size: int,
    sort: str,
    progress: ProgressObserver,
) -> Page:
    """Support falls first, and then confidence."""
    page = _lower_support(baskets, search, rules, size, sort, progress)
    if not isinstance(found := page.found, Rules):
        return page
    for confidence in CONFIDENCES:
        if confidence < found.settings.confidence and not _fills(found, size):
            found.settings = found.settings._replace(confidence=confidence)
    return page._replace(rules=found.settings)


def _lower_support(
    baskets: Baskets,
    search: ItemsetSearch,
    rules: AssociationSettings | None,
    size: int,
    sort: str,
    progress: ProgressObserver,
) -> Page:
    steps = _steps(baskets.total)
    counts = sorted(count for item, count in enumerate(item_counts(baskets)) if item not in search.excluded)
    most = min(counts[-2 if rules else -1 :], default=0)  # that any row could count
    page = Page(list(steps.values())[-1], search, rules, None)
    for (min_count, support), lower in zip(steps.items(), [*list(steps)[1:], 0], strict=True):
        if min_count > most:
            continue
        progress(Progress(f"Trying a support of {float(support):.2%}", 0))
        # Once there is something to show, a step that explodes is simply not taken.
        has_rows = page.found.itemsets.longest > 1 if isinstance(page.found, Rules) else page.found is not None
        limit = min(search.limit, _budget(baskets, support, size)) if has_rows else search.limit
        step = search._replace(min_count=min_count, limit=limit)
        try:
            found = Rules(baskets, step, rules) if rules else find_itemsets(baskets, step)
        except TooManyItemsetsError:
            if has_rows:
                break
            raise
        page = Page(support, search, rules, found)
        # The highest lifts and convictions are those of rare items.
        goes_on = sort in ("lift", "conviction") and lower >= FEWEST_BASKETS_UNDER_ONE_PER_CENT
        if goes_on or not _fills(found, size):
            continue
        if sort != "leverage" or _least_leverage(found.batches(), size, baskets.total) >= _bound(support):
            break
    return page


def _bound(support: Fraction) -> Fraction:
    """The most leverage that a rule of lower support can have."""
    share = min(support, Fraction(1, 2))
    return share * (1 - share)


def _least_leverage(batches: Iterable[ItemsetBatch], size: int, total: int) -> float:
    """Among the best so many rules."""
    *_, last = rows_of(ranked(batches, "leverage", total, size, ignore), total)
    return last.measures[MEASURES.index("leverage")]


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


def _fills(found: Itemsets | Rules | None, size: int) -> bool:
    return found is not None and any(rows >= size for rows in accumulate(batch.rows for batch in found.batches()))
