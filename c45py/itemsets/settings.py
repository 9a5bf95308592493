"""What to search for."""

from enum import Enum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from c45py.core.errors import InputError, setting

DEFAULT_LIMIT = 50_000_000
HELD_LIMIT = 20_000_000
"""For closed and maximal itemsets, which are found and held one by one and not as prefixes with perfect extensions."""
UNBOUNDED = 2**31


class Listing(Enum):
    ALL = "all"
    CLOSED = "closed"
    """Those with no superset of the same count."""
    MAXIMAL = "maximal"
    """Those with no frequent superset."""


class ItemsetSearch(NamedTuple):
    min_count: int
    listing: Listing = Listing.ALL
    max_length: int = UNBOUNDED
    limit: int = DEFAULT_LIMIT
    """More itemsets than this, or more rules, are refused."""
    jobs: int = 1
    excluded: frozenset[int] = frozenset()
    """Items that no itemset may hold, as positions in `Baskets.names`."""


class AssociationSettings(NamedTuple):
    confidence: Fraction = Fraction(0)
    lift: Fraction = Fraction(0)
    max_rhs: int = 1
    lhs: frozenset[int] | None = None
    """The only items that may stand on the left, as positions in `Baskets.names`."""
    rhs: frozenset[int] | None = None
    keep_redundant: bool = True
    best_by: str | None = None
    """With a measure, an itemset gives only its best rule by that, and each item on the left must raise confidence."""
    significant: bool = False
    """Whether that rise, and the rule as a whole, must also be more than chance would give."""


def count_for(support: Fraction, total: int) -> int:
    """The fewest baskets that make up this share."""
    return max(ceil(support * total), 1)


class TooManyItemsetsError(InputError):
    def __init__(self, search: ItemsetSearch) -> None:
        kinds = {Listing.ALL: "closed|maximal", Listing.CLOSED: "maximal"}.get(search.listing)
        fewer = f", {setting('itemsets', kinds)}," if kinds else ""
        super().__init__(
            f"more than {search.limit:,} itemsets are frequent; bound them with a higher {setting('support')} or "
            f"{setting('min_count')}{fewer} or a lower {setting('max_length')}, or else raise {setting('limit')}"
        )


class TooManyRulesError(InputError):
    def __init__(self, limit: int) -> None:
        higher = ", ".join(map(setting, ("support", "min_count", "confidence")))
        super().__init__(
            f"more than {limit:,} rules hold; bound them with a higher {higher} or {setting('min_lift')}, "
            f"a lower {setting('max_length')} or {setting('max_rhs')}, {setting('lhs')}, {setting('rhs')} or "
            f"{setting('no_redundant')}, or else raise {setting('limit')}"
        )
