"""A whole job: settling the thresholds, finding the itemsets or rules, and putting them in order."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from c45py.core.baskets import Baskets
from c45py.core.run import QUIET, Run
from c45py.itemsets.association import Rules
from c45py.itemsets.frequent import Itemsets, find_itemsets
from c45py.itemsets.page import fill_page
from c45py.itemsets.ranking import ranked
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import UNBOUNDED, AssociationSettings, ItemsetSearch, count_for

PAGE = 10
DEFAULT_CONFIDENCE = Fraction(4, 5)
# A list that somebody might read comes best first. A longer one streams in the order of the search.
MOST_ROWS_SORTED_UNASKED = 10_000


class Request(NamedTuple):
    search: ItemsetSearch
    """With a `min_count` of 0 if the user gave none."""
    rules: AssociationSettings | None = None
    """None to list itemsets."""
    support: Fraction | None = None
    confidence: Fraction | None = None
    sort: str | None = None
    top: int | None = None


class MiningResult(NamedTuple):
    baskets: Baskets
    search: ItemsetSearch
    rules: AssociationSettings | None
    support: Fraction | None
    """The threshold, unless it was given as a count."""
    automatic: bool
    """Whether the thresholds were lowered until they filled a page."""
    sort: str | None
    top: int | None
    items: list[int]
    """Those that the rows may hold."""
    batches: Iterator[ItemsetBatch]


def mine(baskets: Baskets, request: Request, run: Run = QUIET) -> MiningResult:
    """If the job is too big, it is refused here and not while the batches are read."""
    search, rules, support, confidence, sort, top = request
    if rules:
        rules = rules._replace(confidence=DEFAULT_CONFIDENCE if confidence is None else confidence)
    automatic = support is None and not search.min_count
    usual_sort, found, progress = "confidence" if rules else "support", None, run.progress
    if automatic:
        top, sort = top or PAGE, sort or usual_sort
        support, search, rules, found = fill_page(baskets, search, rules, top, sort, confidence is not None, run)
    if support is not None:
        search = search._replace(min_count=count_for(support, baskets.total))

    if rules:
        found = found if isinstance(found, Rules) else Rules(baskets, search, rules, progress)
        if not top or rules.max_rhs > 1:  # a few rules an itemset, of which only the best are kept, are safe
            found.check_limit(search.limit, progress)
        items, batches = found.itemsets.numbers, found.batches()
    else:
        itemsets = found if isinstance(found, Itemsets) else find_itemsets(baskets, search, progress=progress)
        items, batches = itemsets.numbers, itemsets.batches()

    if not sort:
        is_short, batches = _peek(batches)
        sort = usual_sort if is_short or top else None
    if sort:
        batches = ranked(batches, sort, baskets.total, top or UNBOUNDED, progress)
    return MiningResult(baskets, search, rules, support, automatic, sort, top, items, batches)


def _peek(batches: Iterator[ItemsetBatch]) -> tuple[bool, Iterator[ItemsetBatch]]:
    """Whether the list is short enough to sort unasked, and the whole list again."""
    seen, rows = [], 0
    for batch in batches:
        seen.append(batch)
        rows += batch.rows
        if rows > MOST_ROWS_SORTED_UNASKED:
            break
    return rows <= MOST_ROWS_SORTED_UNASKED, chain(seen, batches)
