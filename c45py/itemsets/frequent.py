"""Finding the frequent itemsets of some baskets."""

from collections.abc import Iterator
from typing import NamedTuple

from c45py.core.baskets import Baskets
from c45py.core.buffers import Buffer
from c45py.core.run import Progress, ProgressObserver, ignore
from c45py.core.workers import spans, streamed_map
from c45py.itemsets.listing import Lister
from c45py.itemsets.prefix import PrefixStack
from c45py.itemsets.prepare import prepare
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import UNBOUNDED, AssociationSettings, ItemsetSearch, Listing, TooManyItemsetsError
from c45py.itemsets.wide import WideSearch

PARTS = 32


class Itemsets(NamedTuple):
    """A search's result. It is compact, and is spelled out only as it is read."""

    search: ItemsetSearch
    found: int
    """How many there are, with any closed or maximal ones that were found but are too long to list."""
    longest: int
    numbers: list[int]
    logs: list[Buffer]

    def batches(self, most_rows: int = UNBOUNDED) -> Iterator[ItemsetBatch]:
        lister = Lister(self.numbers, self.search)
        for log in self.logs:
            lister.start(log)
            while (batch := lister.batch(most_rows)).rows:
                yield batch


def find_itemsets(
    baskets: Baskets,
    search: ItemsetSearch,
    rules: AssociationSettings | None = None,
    progress: ProgressObserver = ignore,
) -> Itemsets:
    """The frequent itemsets or, given `rules`, those from which such rules could come."""
    wanted = rules.rhs if rules else None
    allowed = rules.lhs | rules.rhs if rules and rules.lhs is not None and rules.rhs is not None else None
    prepared = prepare(baskets, search, allowed, wanted)
    rarest_first = range(len(prepared.numbers))[::-1]
    # Closed and maximal sets are checked against those already found, so their search is all one part.
    part_size = len(rarest_first) // (PARTS if search.listing is Listing.ALL else 1) or 1
    done: list[int] = []

    def search_part(span: tuple[int, int]) -> PrefixStack:
        prefix = PrefixStack(search, len(rarest_first))
        searcher = WideSearch(prepared, prefix)
        for item in rarest_first[slice(*span)]:
            searcher.search(item, prepared.holders[prepared.starts[item] : prepared.starts[item + 1]])
            done.append(item)
            progress(Progress("Finding itemsets", len(done), len(rarest_first)))
        return prefix

    logs, found, longest = [], 0.0, 0
    for prefix in streamed_map(search_part, spans(len(rarest_first), part_size), search.jobs):
        found += prefix.found
        if found > search.limit:
            raise TooManyItemsetsError(search)
        logs.append(prefix.entries_so_far())
        longest = max(longest, prefix.longest)
    return Itemsets(search, round(found), min(longest, search.max_length), prepared.numbers, logs)
