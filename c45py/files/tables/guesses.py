"""Guessing from some of a column's words that it holds amounts, dates or times. Reading it all tests the guess."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.dates import DAY, parts_of
from c45py.core.errors import InputError, setting
from c45py.core.schema import Attribute, Kind
from c45py.core.text import shown
from c45py.files.cells import NO_NUMBER_MARKS, Column
from c45py.files.tables import dates
from c45py.files.tables.amounts import AmountColumn, amount_attribute, shows_marks
from c45py.files.tables.columns import FormedColumn, NumberFormat, UndecidedColumn, all_numbers
from c45py.files.tables.spellings import NO_NUMBER_WORDS
from c45py.files.tables.types import MOST_CATEGORIES, MOST_STRAY_WORDS, STRAY_SHARE, ColumnStatistics

FIRST_DAYS = 100
UNDECODED_AMOUNT = r"(?=.*\d)[-+()\d., ]*(?:[\udc80\udca0\udca3\udca5][-+()\d., %]*)+"


class Evidence(NamedTuple):
    """What has been seen of a column."""

    words: list[str]
    marks: str
    """The decimal marks that it may have."""
    has_plain: bool
    """Whether it has plain numbers too."""
    stated: Sequence[str]
    """The date formats that the user gave."""


class Guess(NamedTuple):
    attribute: Attribute
    evidence: Evidence
    is_final: bool = False
    """Whether a cell that does not fit is a fault, and no reason to guess again."""

    def column(self, place: int) -> FormedColumn:
        column = (AmountColumn if self.attribute.unit else dates.DateColumn)(self.attribute, place)
        column.is_guess = not self.is_final
        if column.is_guess and self.attribute.date_format:
            column.form = dates.strict_form(self.attribute.date_format, self.evidence.stated)
        elif column.is_guess:
            is_settled = len(self.evidence.marks) == 1 or shows_marks(self.evidence.words)
            column.form = column.form._replace(is_strict=True, mark=column.form.mark * is_settled)
        return column

    def revised(self, misfit: str) -> "Guess | None":
        found = guess(self.attribute.name, self.evidence._replace(words=[*self.evidence.words, misfit]))
        return None if misfit in self.evidence.words else found


def evidence_of(words: Sequence[str], numbers: AnyArray, table: NumberFormat, stated: Sequence[str]) -> Evidence:
    """From a column's words, and its plain numbers."""
    is_settled = table.stated or bool(np.any(np.floor(numbers) < numbers))
    marks = table.mark if is_settled else ".," if table.mark == "." else ",."
    known = [word for word in words if word.lower() not in NO_NUMBER_WORDS + NO_NUMBER_MARKS]
    return Evidence(known, marks, len(numbers) > 0, stated)


def first_guess(column: Column, texts: Sequence[str], table: NumberFormat, stated: Sequence[str]) -> Guess | None:
    """From a column's first cells. Plain numbers are dates only by a stated format, such as `%Y%m%d`."""
    known = [text for text in dict.fromkeys(texts) if not column.is_unknown(text)]
    if compact := [each for each in stated if parts_of(each).is_compact]:
        evidence = evidence_of(known, np.empty(0), table, compact)
        if evidence.words and all_numbers(evidence.words) and (found := _date_guess(column.name, evidence)):
            return found
    if not isinstance(column, UndecidedColumn) or all_numbers(known):
        return None
    numbers = np.array([column.number(text) for text in known])
    words = [text for text, number in zip(known, numbers.tolist(), strict=True) if number != number]
    return guess(column.name, evidence_of(words, numbers[~np.isnan(numbers)], table, stated))


def guess(name: str, evidence: Evidence) -> Guess | None:
    if not evidence.words:
        return None
    if amount := amount_attribute(name, evidence.words, evidence.marks, evidence.has_plain):
        return Guess(amount, evidence)
    return None if evidence.has_plain else _date_guess(name, evidence)


def _date_guess(name: str, evidence: Evidence) -> Guess | None:
    words, stated = evidence.words, evidence.stated
    if not stated and not dates.formats_of(words[0]):
        return None
    for date_format in dates.candidates(words, stated):
        # A few values such as `12:30` are as likely to be labels, such as those of sittings.
        is_label = date_format == "%H:%M" and date_format not in stated and len(words) <= MOST_CATEGORIES
        # A stated format takes ISO's dates too, but a column of nothing else keeps its own.
        if not is_label and dates.fit(words, date_format, ()).any() and dates.fit(words, date_format, stated).all():
            return Guess(Attribute(name, Kind.CONTINUOUS, date_format=date_format), evidence)
    return None


def refuse_stray_words(statistics: ColumnStatistics, stated: Sequence[str]) -> None:
    """A column of dates with a few other words would be of no use as a nominal one."""
    column = statistics.column
    words = [word for word in column.first_lines if word.lower() not in NO_NUMBER_WORDS + NO_NUMBER_MARKS]
    if len(words) <= MOST_CATEGORIES or not (stated or any(map(dates.formats_of, words[: MOST_STRAY_WORDS + 1]))):
        return
    fits = {date_format: dates.fit(words, date_format, stated) for date_format in dates.candidates(words, stated)}
    best = max(fits, key=lambda date_format: fits[date_format].sum())
    strays = [word for word, is_fit in zip(words, fits[best].tolist(), strict=True) if not is_fit]
    # Other dates, in another form or out of range, are stray however many they are.
    others = [word for word in strays if not (parts_of(best).date and dates.formats_of(word))]
    if 0 < 2 * len(strays) <= len(words) and len(others) <= max(MOST_STRAY_WORDS, STRAY_SHARE * len(words)):
        complaint = dates.DateColumn(Attribute(column.name, Kind.CONTINUOUS, date_format=best), 0).complaint(strays[0])
        raise InputError(
            f"{statistics.path}:{column.first_lines[strays[0]]}: {complaint}; "
            f"or name {shown(column.name)} in {setting('nominal')} or {setting('ignore')}"
        )


def refuse_undecoded_amounts(statistics: ColumnStatistics) -> None:
    """Excel's plain CSV is in cp1252, whose currency signs and hard space would turn amounts into words."""
    words = list(islice(statistics.column.first_lines, MOST_CATEGORIES))
    if 2 * len(amounts := [word for word in words if re.fullmatch(UNDECODED_AMOUNT, word)]) > len(words):
        line = statistics.column.first_lines[amounts[0]]
        raise InputError(
            f"{statistics.path}:{line}: {shown(amounts[0])} seems to be an amount, "
            f"but is not UTF-8 text; give the file's encoding, such as {setting('encoding', 'cp1252')}"
        )


def refuse_ambiguous(path: str, found: Guess, cells: AnyArray, origin: float) -> None:
    """Dates whose day and month could be swapped, or are in the other order than the user has said."""
    date_format = found.attribute.date_format
    if (
        not date_format
        or dates.is_stated(date_format, found.evidence.stated)
        or not (parts := parts_of(date_format)).date
    ):
        return
    name, example = shown(found.attribute.name), shown(found.evidence.words[0])
    if {parts_of(each).fields for each in dates.other_orders(date_format)} & {
        parts_of(each).fields for each in found.evidence.stated
    }:
        raise InputError(
            f"{path}: the dates in {name} do not all have the {setting('date_format')} that was given; "
            f"correct them, or add {setting('date_format', parts.date)}, which they do have"
        )
    for sample in (cells[:: len(cells) // FIRST_DAYS + 1], cells):  # a sample usually settles it
        numbers = sample[~np.isnan(sample)].astype(np.float64) + origin
        if not (rivals := dates.rival_formats(date_format, np.unique(np.floor(numbers * parts.seconds / DAY)))):
            return
    choices = " or ".join(setting("date_format", each) for each in sorted([parts.date, *rivals]))
    raise InputError(
        f"{path}: the dates in {name}, such as {example}, "
        f"can be read in more ways than one; give {choices}, or name it in {setting('nominal')} or {setting('ignore')}"
    )
