"""What a table's cells mean, where that differs from a data file's."""

import math
import re
from collections.abc import Iterable
from functools import cached_property

from c45py.files.cells import (
    DECIMAL,
    UNKNOWN,
    UNKNOWN_MARKS,
    CollectedColumn,
    NominalColumn,
    NumberColumn,
    Topic,
)

MOST_VALUES = 32_767
"""The most that a saved model can hold. A column with more is free text, or names its rows."""
NO_VALUE_MARKS = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})
"""What other programs write for an unknown value. Among words the case matters: `Na` is sodium."""


def plainest(text: str) -> str:
    """`1.0` as `1`, and `TRUE` as `true`: a table's values change so on their way through other programs."""
    if text.lower() in ("true", "false"):
        return text.lower()
    return text.partition(".")[0] if text.endswith("0") and re.fullmatch(r"-?[0-9]+\.0+", text) else text


def all_numbers(values: Iterable[str]) -> bool:
    return all(re.fullmatch(DECIMAL, value) for value in values)


def in_order(values: Iterable[str]) -> tuple[str, ...]:
    """A column's values as a schema lists them: by size if all are numbers, and otherwise by code point.

    >>> in_order(["10", "9"]), in_order(["10", "9", "b", "C"])
    (('9', '10'), ('10', '9', 'C', 'b'))
    """
    ordered = sorted(values)
    return tuple(sorted(ordered, key=float) if all_numbers(ordered) else ordered)


class KnownColumn(NominalColumn):
    """A column whose values a schema lists."""

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {plainest(value): value for value in self.values}

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text not in self.codes:
            if text in NO_VALUE_MARKS:
                return math.nan, Topic.TAKEN_AS_UNKNOWN
            text = self.spellings.get(plainest(text), text)
        return super().meaning(text)


class TextColumn(CollectedColumn):
    """A column whose values are collected, until there are too many."""

    marks = NO_VALUE_MARKS

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text in UNKNOWN_MARKS:
            return UNKNOWN
        if text in self.marks:
            return math.nan, Topic.TAKEN_AS_UNKNOWN
        self.skipped = len(self.codes) > MOST_VALUES
        return self.collect(text)


class UndecidedColumn(TextColumn):
    """A column that may prove to hold numbers or words. In the matrix they look alike, but only words are tallied."""

    takes_numbers = True

    def __init__(self, name: str, place: int, decimal_mark: str) -> None:
        super().__init__(name, place)
        self.numbers = NumberColumn(name, place, decimal_mark)

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text[:1] in "+-.,0123456789" and "x" not in text.lower():  # a table's 0x1F is a code
            value, topic = self.numbers.meaning(text)
            if topic is not Topic.FAULT:
                return value, topic
        return super().meaning(text)
