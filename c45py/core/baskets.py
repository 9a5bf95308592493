"""Baskets in memory, as the search for itemsets takes them."""

from collections.abc import Iterable
from typing import NamedTuple

from c45py.core.buffers import Buffer


class Baskets(NamedTuple):
    names: list[str]
    """The items. An itemset is always written in this order."""
    items: Buffer
    """Every basket's items in turn, as int32 positions in `names`. A basket holds an item once at most."""
    starts: Buffer
    """Where each basket starts in `items`, and lastly where they all end."""

    @property
    def total(self) -> int:
        return len(self.starts) - 1


def in_item_order(names: Iterable[str]) -> list[str]:
    """The different names: whole numbers by their size, and then the rest alphabetically."""
    distinct = set(names) - {""}
    numbers = sorted(filter(str.isdecimal, distinct))
    return sorted(numbers, key=len) + sorted(sorted(distinct.difference(numbers)), key=str.casefold)
