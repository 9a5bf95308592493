"""Reading the values of `c45py apriori`'s options."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import click

from c45py.core.errors import InputError

_NUMBER = re.compile(r"(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d\d?)?", re.ASCII)
MOST_DIGITS = 18


class Positive(click.IntRange):
    """A bound. One too large for a kernel binds nothing, and neither does the largest that fits."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number: int = super().convert(value, param, ctx)
        return min(number, 10**MOST_DIGITS)


class ExactNumber(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in later clicks
    """A decimal number that is never rounded to binary."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Fraction:
        number = self.parse(value.strip(), param, ctx)
        # A support is only ever multiplied in Python; the other thresholds go to a kernel.
        if max(number.as_integer_ratio()) > 10**MOST_DIGITS and not (param and param.name == "support"):
            self.fail(f"{value!r} has more than {MOST_DIGITS} digits.", param, ctx)
        return number

    def parse(self, text: str, param: click.Parameter | None, ctx: click.Context | None) -> Fraction:
        if not _NUMBER.fullmatch(text):
            self.fail(f"{text!r} is not a number from 0 up, such as 0.4.", param, ctx)
        return Fraction(text)


class Share(ExactNumber):
    name = "share"

    def parse(self, text: str, param: click.Parameter | None, ctx: click.Context | None) -> Fraction:
        share = super().parse(text.removesuffix("%").rstrip(), param, ctx) / (100 if text.endswith("%") else 1)
        if share > 1:
            self.fail(f"{text} is more than the whole; write a share as 40% or 0.4.", param, ctx)
        return share


def chosen_items(
    option: str, values: Sequence[str], names: Sequence[str], attributes: Mapping[str, range]
) -> frozenset[int] | None:
    """The items that `--lhs` or `--rhs` names: each value is an item, an attribute, or several between commas."""
    if not values:
        return None
    meanings = {**attributes, **{name: range(number, number + 1) for number, name in enumerate(names)}}
    items: set[int] = set()
    for value in values:
        for name in [value] if value in meanings else map(str.strip, value.split(",")):
            if name not in meanings:
                from difflib import get_close_matches

                nearest = get_close_matches(name, meanings, 1, 0.5)
                hint = f"; did you mean {nearest[0]!r}?" if nearest else "; --itemsets all --max-length 1 lists items"
                raise InputError(f"{option}: the input has no item {name!r}{hint}")
            items.update(meanings[name])
    return frozenset(items)
