"""Baskets, and what is known of the table that they came from."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from c45py.core.baskets import Baskets

if TYPE_CHECKING:
    from c45py.core.cases import Cases


class BasketInput(NamedTuple):
    baskets: Baskets
    cases: "Cases | None" = None
    """If the baskets are their values."""
    attributes: Mapping[str, range] = {}
    """The items of each attribute, and of the class."""
    classes: range = range(0)
