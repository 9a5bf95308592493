"""What a table's cells mean, where that differs from a data file's."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from c45py.core.errors import setting
from c45py.core.schema import Attribute
from c45py.files.cells import (
    DECIMAL,
    UNKNOWN,
    WRITE_UNKNOWN,
    CellStatus,
    CollectedColumn,
    Form,
    NominalColumn,
    NumberColumn,
    Quoted,
)
from c45py.files.forms import numbers_in
from c45py.files.tables.spellings import NO_NUMBER_WORDS, NO_VALUE_MARKS, TRUTH_NUMBERS, aliases, match_key, recoded

MOST_VALUES = 1 << 15
"""A column with more is free text, or names its rows."""
SWAPPED_MARKS = str.maketrans(".,", ",.")
GROUPED = r"[+-]?[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?"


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


PLAIN_NUMBERS = NumberFormat()


class TableNumberColumn(NumberColumn):
    takes_bounds = False
    """Whether `3+` is unknown, as in new cases, and not a fault."""

    def __init__(self, name: str, place: int, numbers: NumberFormat) -> None:
        super().__init__(name, place)
        self.numbers = numbers

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if self.is_unknown(text):
            return UNKNOWN
        if text.lower() in NO_NUMBER_WORDS:
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        if self.takes_bounds and re.fullmatch(r"[0-9]+\+", text):
            return math.nan, CellStatus.UNDECLARED
        return super().meaning(text)

    def plain_texts(self, texts: Sequence[str]) -> list[str]:
        """Known cells as a data file has them."""
        return list(map(self.numbers.plain, texts))

    def number(self, text: str) -> float:
        return TRUTH_NUMBERS.get(text.lower(), super().number(self.numbers.plain(text)))

    def complaint(self, text: str) -> str:
        if (
            not (self.numbers.stated or self.form)
            and re.fullmatch(r"[+-]?[0-9]*([.,][0-9]+)+", text)
            and math.isnan(self.number(text))
        ):
            return f"{super().complaint(text).partition(';')[0]}; name the decimal mark with {setting('decimal')}"
        mend = f"correct it, or give {setting('unknown', text[:40])} if it means unknown"
        return super().complaint(text).replace(WRITE_UNKNOWN, mend)


class MisfitCell(Exception):
    """A cell that shows a column not to have the form that was guessed."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text


class FormedColumn(TableNumberColumn):
    """A column of amounts, dates or times."""

    takes_numbers = False
    form: Form
    is_guess = False

    def __init__(self, attribute: Attribute, place: int, form: Form) -> None:
        super().__init__(attribute.name, place, PLAIN_NUMBERS)
        self.attribute, self.form, self.origin = attribute, form, attribute.origin

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        value, status = super().meaning(text)
        if status is CellStatus.FAULT and self.is_guess:
            raise MisfitCell(self.name, text)
        return value, status

    def number(self, text: str) -> float:
        return float(numbers_in([text], self.form)[0])


class KnownColumn(NominalColumn):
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


class TextColumn(CollectedColumn):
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

    def __init__(self, name: str, place: int, numbers: NumberFormat) -> None:
        super().__init__(name, place)
        self.numeric = TableNumberColumn(name, place, numbers)

    def number(self, text: str) -> float:
        is_possible = text[:1] in "+-.,0123456789" and "x" not in text.lower()  # a table's 0x1F is a code
        return self.numeric.number(text) if is_possible else math.nan

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if text.lower() in ("-nan", "+nan"):
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        if math.isnan(number := self.number(text)) or (meaning := self.held(number))[1] is CellStatus.FAULT:
            return super().meaning(text)
        if meaning != UNKNOWN and re.fullmatch("0[0-9]+", text):
            self.has_leading_zeros = True
        return meaning
