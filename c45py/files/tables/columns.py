"""What a table's cells mean, where that differs from a data file's."""

import math
import re
from collections.abc import Container, Iterable
from functools import cached_property
from typing import NamedTuple

from c45py.core.errors import setting
from c45py.files.cells import (
    DECIMAL,
    UNKNOWN,
    CellStatus,
    CollectedColumn,
    Column,
    NominalColumn,
    NumberColumn,
    Quoted,
    is_unknown,
)
from c45py.files.tables.spellings import NO_NUMBER_WORDS, NO_VALUE_MARKS, TRUTH_NUMBERS, aliases, match_key, recoded

MOST_VALUES = 1 << 15
"""A column with more is free text, or names its rows."""
SWAPPED_MARKS = str.maketrans(".,", ",.")
GROUPED = r"[+-]?[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?"


def with_unknown_words(columns: list[Column], words: Iterable[str]) -> list[Column]:
    lowered = frozenset(word.lower() for word in words)
    for column in columns:
        if isinstance(column, TableColumn):
            column.unknown_words = lowered
    return columns


def all_numbers(values: Iterable[str]) -> bool:
    return all(re.fullmatch(DECIMAL, value) for value in values)


def in_order(values: Iterable[str]) -> tuple[str, ...]:
    """A column's values as a schema lists them: by size if all are numbers, and otherwise by code point.

    >>> in_order(["10", "9"]), in_order(["10", "9", "b", "C"])
    (('9', '10'), ('10', '9', 'C', 'b'))
    """
    ordered = sorted(map(str, values))
    return tuple(sorted(ordered, key=float) if all_numbers(ordered) else ordered)


class NumberFormat(NamedTuple):
    mark: str = "."
    stated: bool = False
    """Only if the user has stated the mark can the other be taken to group thousands."""

    def plain(self, text: str) -> str:
        """A number as C would read it."""
        text = text.translate(SWAPPED_MARKS) if self.mark == "," else text
        return text.replace(",", "") if self.stated and re.fullmatch(GROUPED, text) else text


class TableColumn(Column):
    unknown_words: Container[str] = ()
    """What the user has said means unknown, in lower case."""

    def is_unknown(self, text: str) -> bool:
        return is_unknown(text) or text.lower() in self.unknown_words


class TableNumberColumn(NumberColumn, TableColumn):
    takes_bounds = False
    """Whether `3+` is unknown, as in new cases, and not a fault."""

    def __init__(self, name: str, place: int, form: NumberFormat) -> None:
        super().__init__(name, place)
        self.form = form

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if self.is_unknown(text):
            return UNKNOWN
        if text.lower() in NO_NUMBER_WORDS:
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        if self.takes_bounds and re.fullmatch(r"[0-9]+\+", text):
            return math.nan, CellStatus.UNDECLARED
        return super().meaning(text)

    def plain(self, text: str) -> str:
        """A number as a data file has it."""
        return self.form.plain(text)

    def number(self, text: str) -> float:
        return TRUTH_NUMBERS.get(text.lower(), super().number(self.form.plain(text)))

    def complaint(self, text: str) -> str:
        if not self.form.stated and re.fullmatch(r"[+-]?[0-9]*([.,][0-9]+)+", text) and math.isnan(self.number(text)):
            return f"{super().complaint(text).partition(';')[0]}; name the decimal mark with {setting('decimal')}"
        return super().complaint(text)


class KnownColumn(NominalColumn, TableColumn):
    """A column whose values a schema lists."""

    encoding: str | None = None
    """That of the table from which they came."""

    @cached_property
    def aliases(self) -> dict[str, str]:
        return aliases(self.values)

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if self.is_unknown(text):
            return UNKNOWN
        text = text if text in self.codes else recoded(text, self.encoding)
        if text not in self.codes and text in NO_VALUE_MARKS:
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        return super().meaning(text if text in self.codes else self.aliases.get(match_key(text.strip()), text))


class TextColumn(CollectedColumn, TableColumn):
    """A column whose values are collected, until there are too many."""

    marks = NO_VALUE_MARKS

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if self.is_unknown(text):
            return UNKNOWN
        if text in self.marks and not isinstance(text, Quoted):
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        self.skipped = len(self.codes) > MOST_VALUES
        return self.collect(text)


class UndecidedColumn(TextColumn):
    """A column that may prove to hold numbers or words. In the matrix they look alike, but only words are tallied."""

    takes_numbers = True
    has_leading_zeros = False

    def __init__(self, name: str, place: int, form: NumberFormat) -> None:
        super().__init__(name, place)
        self.numbers = TableNumberColumn(name, place, form)

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if text[:1] in "+-.,0123456789" and "x" not in text.lower():  # a table's 0x1F is a code
            value, status = self.numbers.meaning(text)
            if status is not CellStatus.FAULT:
                if re.fullmatch("0[0-9]+", text):
                    self.has_leading_zeros = True
                return value, status
        return super().meaning(text)
