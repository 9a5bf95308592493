"""What to search for."""

from enum import Enum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from c45py.core.errors import InputError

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


class AssociationSettings(NamedTuple):
    confidence: Fraction = Fraction(0)
    lift: Fraction = Fraction(0)
    max_rhs: int = 1
    lhs: frozenset[int] | None = None
    """The only items that may stand on the left, as positions in `Baskets.names`."""
    rhs: frozenset[int] | None = None
    keep_redundant: bool = True


def count_for(support: Fraction, total: int) -> int:
    """The fewest baskets that make up this share."""
    return max(ceil(support * total), 1)


class TooManyItemsetsError(InputError):
    def __init__(self, search: ItemsetSearch) -> None:
        fewer = {Listing.ALL: ", --itemsets closed or maximal,", Listing.CLOSED: ", --itemsets maximal,"}
        super().__init__(
            f"more than {search.limit:,} itemsets are frequent; bound them with a higher --support or --min-count"
            f"{fewer.get(search.listing, '')} or a lower --max-length, or else raise --limit"
        )


class TooManyRulesError(InputError):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"more than {limit:,} rules hold; bound them with a higher --support, --min-count, --confidence "
            "or --min-lift, a lower --max-length or --max-rhs, --lhs, --rhs or --no-redundant, "
            "or else raise --limit"
        )
