"""The options for itemsets and association rules, and which of them go together."""

import re
from collections.abc import Container
from fractions import Fraction
from math import inf, isfinite
from typing import Any

from c45py.core.errors import InputError, setting
from c45py.core.options import Settings, names_option, option
from c45py.itemsets.rows import MEASURES
from c45py.itemsets.settings import Listing

NUMBER = r"(?a)(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d\d?)?"
MOST_DIGITS = 18
MOST_BINS = 1000
FOR_CASES = (
    *("target", "classes", "nominal", "continuous", "ignore", "decimal", "date_format"),
    *("bins", "binning", "class_rules", "absent"),
)
FOR_BASKET_FILES = ("skip_lines", "skip_columns")
# An option, and those that make no sense beside it.
CONFLICTS = {
    "baskets": ("file", *FOR_CASES),
    "basket": (*FOR_CASES, *FOR_BASKET_FILES),
    "support": ("min_count",),
    "itemsets": ("confidence", "min_lift", "max_rhs", "lhs", "rhs", "class_rules", "no_redundant"),
}


def exact_number(value: Any) -> Fraction:
    """A decimal is never rounded to binary, and a float is the plain fraction that it stands for, such as 7/25."""
    if isinstance(value, float) and isfinite(value) and value >= 0:
        plain = Fraction(value).limit_denominator(10**9)
        return plain if float(plain) == value else Fraction(str(value))
    if isinstance(value, Fraction) and value >= 0:
        return value
    if not re.fullmatch(NUMBER, text := str(value).strip()):
        raise ValueError(f"{value!r} is not a number from 0 up, such as 0.4")
    return Fraction(text)


def share(value: Any) -> Fraction:
    is_percent = isinstance(value, str) and value.rstrip().endswith("%")
    number = exact_number(value.rstrip()[:-1]) / 100 if is_percent else exact_number(value)
    if number > 1:
        raise ValueError(f"{value} is more than the whole; write a share as 40% or 0.4")
    return number


def _for_kernel(number: Fraction) -> Fraction:
    """A support is only ever multiplied in Python, and needs no such limit."""
    if max(number.as_integer_ratio()) > 10**MOST_DIGITS:
        raise ValueError(f"this number has more than {MOST_DIGITS} digits")
    return number


def _count(text: str, default: int | None = None, least: int = 1) -> Any:
    return option(default, range=(least, inf), help=text)


class AprioriSettings(Settings):
    basket: tuple[str, ...] = names_option(
        metavar="COLUMNS", help="In a table with a row for each item bought, what names its basket."
    )
    item: tuple[str, ...] = names_option(metavar="COLUMNS", help="In such a table, what names the item.")
    absent: bool = option(False, help="In a table of 0 and 1, make the absences items too.")
    skip_lines: int | None = _count("A basket file's lines before its baskets.  [default: as found]", least=0)
    skip_columns: int | None = _count("Its cells before each line's items.  [default: as found]", least=0)
    exclude: tuple[str, ...] = names_option(metavar="ITEMS", help="Leave out these items or attributes.")
    bins: int | None = option(
        None,
        range=(1, MOST_BINS),
        help="Intervals for a continuous attribute.  [default: 3; by entropy, as many as pay]",
    )
    binning: str = option(
        "frequency",
        choices=("frequency", "width", "entropy"),
        help="Equal frequency, equal width, or entropy against the class.",
    )
    support: Fraction | None = option(
        None, "-s", parse=share, metavar="SHARE", help="The least share of the baskets: 40% or 0.4."
    )
    min_count: int | None = _count("The least support, as a number of baskets.")
    confidence: Fraction | None = option(
        None,
        "-c",
        parse=lambda value: _for_kernel(share(value)),
        metavar="SHARE",
        help="A rule's least confidence.  [default: 80%]",
    )
    min_lift: Fraction | None = option(
        None, parse=lambda value: _for_kernel(exact_number(value)), metavar="NUMBER", help="A rule's least lift."
    )
    max_length: int | None = _count("The most items in an itemset or a whole rule.")
    itemsets: str | None = option(
        None, choices=tuple(each.value for each in Listing), help="List these frequent itemsets instead of rules."
    )
    max_rhs: int = _count("The most items on the right.", 1)
    lhs: tuple[str, ...] = names_option(metavar="ITEMS", help="Allow only these items or attributes on the left.")
    rhs: tuple[str, ...] = names_option(metavar="ITEMS", help="Allow only these items or attributes on the right.")
    class_rules: bool = option(False, help="Find only rules with the class on the right.")
    no_redundant: bool = option(False, help="Drop a rule if part of its left side is as confident.")
    sort: str | None = option(
        None, choices=MEASURES, help="List the highest first.  [default: confidence or support, up to 10,000 rows]"
    )
    top: int | None = _count("List only the best N.")
    limit: int | None = _count(
        "Refuse more itemsets or rules than this.  [default: 50 million; closed or maximal, 20 million]"
    )

    def check(self, given: Container[str]) -> None:
        """Refuse options that do not go together. `given` has the names of all that the user gave."""
        for name, others in CONFLICTS.items():
            for other in others:
                if name in given and other in given:
                    raise InputError(f"{setting(other)} cannot go with {setting(name)}")
        if bool(self.basket) != bool(self.item):
            raise InputError(f"{setting('basket')} and {setting('item')} go together; each names a column")
        for name in FOR_BASKET_FILES:
            if name in given and "baskets" not in given:
                raise InputError(f"{setting(name)} needs {setting('baskets')}")
        if self.itemsets and self.sort not in (None, "count", "support"):
            raise InputError(f"Itemsets have no {self.sort}; give {setting('sort', 'support')}")

    @property
    def needs_class(self) -> bool:
        return self.class_rules or self.binning == "entropy"
