"""Finding association rules."""

from collections.abc import Iterator
from math import comb
from random import Random

from c45py.core.baskets import Baskets
from c45py.core.run import Progress, ProgressObserver, ignore
from c45py.core.workers import streamed_map
from c45py.itemsets.counts import Counts
from c45py.itemsets.frequent import find_itemsets
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import AssociationSettings, ItemsetSearch, TooManyRulesError
from c45py.itemsets.splitting import RuleGenerator, sides_allowed

RULES_PER_BATCH = 1 << 14


class Rules:
    """The rules that meet some thresholds. They are made afresh, a batch at a time, whenever they are read."""

    def __init__(
        self,
        baskets: Baskets,
        search: ItemsetSearch,
        settings: AssociationSettings,
        progress: ProgressObserver = ignore,
    ) -> None:
        self.itemsets = find_itemsets(baskets, search, settings, progress)
        self.settings, self.total = settings, baskets.total
        self.counts = Counts(self.itemsets, len(baskets.names), Random(0))
        self.sides = sides_allowed(settings, len(baskets.names))
        longest = self.itemsets.longest
        self.most_per_itemset = sum(comb(longest, size) for size in range(min(settings.max_rhs, longest) + 1))

    def batches(self) -> Iterator[ItemsetBatch]:
        def split(batch: ItemsetBatch) -> ItemsetBatch:
            return RuleGenerator(self.counts, self.sides, self.total, self.settings, self.itemsets.found).rules(
                batch.cells
            )

        itemsets = self.itemsets.batches(RULES_PER_BATCH // self.most_per_itemset or 1)
        return (batch for batch in streamed_map(split, itemsets, self.itemsets.search.jobs) if batch.rows)

    def check_limit(self, limit: int, progress: ProgressObserver = ignore) -> None:
        """Refuse now, rather than after part of the rules has been written."""
        found = 0
        if self.itemsets.found * self.most_per_itemset <= limit:
            return
        for batch in self.batches():
            found += batch.rows
            progress(Progress("Counting rules", found))
            if found > limit:
                raise TooManyRulesError(limit)
