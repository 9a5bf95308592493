"""Deciding what a column is, from what it was found to hold."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import SingleArray
from c45py.core.errors import InputError
from c45py.core.events import NoteObserver
from c45py.core.text import shown
from c45py.files.cells import CollectedColumn
from c45py.files.tables.columns import MOST_VALUES, all_numbers

# With fewer rows than this, it is no wonder if every value differs.
FEWEST_IDS = 5
# A few rows that were entered twice do not make a column of names any more useful.
ID_SHARE = 0.95
MOST_UNREMARKED_VALUES = 50
# Categories are few, and measurements many.
MOST_CATEGORIES = 10
MOST_STRAY_WORDS = 3
STRAY_SHARE = 0.05
MOST_ODD_CLASSES = 20
FEWEST_CASES_A_CLASS = 5

# A number with a currency, a percent sign, grouped digits, the other decimal mark, or a typeset sign.
DRESSED_NUMBER = (
    r"[-+−(]?[$€£¥]?\s?[-−]?"
    r"(\d{1,3}((,\d{2,3})*,\d{3}|(\.\d{3})+|([\s'’]\d{3})+)|\d+)([.,]\d+)?"
    r"\s?[%$€£¥]?[-)]?"
)


class Census(NamedTuple):
    """How many of a column's cells were numbers, and how many were words."""

    path: str
    column: CollectedColumn
    numbers: int
    words: int

    def first_word(self) -> tuple[str, str]:
        """Its place, and itself as a message shows it."""
        word, line = next(iter(self.column.first_lines.items()))
        return f"{self.path}:{line}", shown(word)


def refuse_dressed_numbers(census: Census) -> None:
    """Such as `1,234` may be read in more ways than one, and as words they would mislead."""
    sample = list(islice(census.column.first_lines.items(), 100))
    dressed = [(word, line) for word, line in sample if len(word) < 40 and re.fullmatch(DRESSED_NUMBER, word)]
    if 2 * len(dressed) > len(sample):
        word, line = dressed[0]
        raise InputError(
            f"{census.path}:{line}: {shown(word)} in {shown(census.column.name)} is not a plain number; "
            "write numbers like -1234.5, with no units or grouping and one decimal mark throughout, "
            + _or_options(census)
        )


def judge_mixture(census: Census, cells: SingleArray, note: NoteObserver) -> None:
    """Refuse a column of numbers with stray words. Any other mixture is nominal."""
    place, word = census.first_word()
    name, kinds_of_word = shown(census.column.name), len(census.column.codes)
    rare = census.words < census.numbers and census.words <= max(1, STRAY_SHARE * (census.words + census.numbers))
    if rare or (
        kinds_of_word <= MOST_STRAY_WORDS and len(np.unique(cells[~np.isnan(cells)])) > MOST_CATEGORIES + kinds_of_word
    ):
        raise InputError(
            f"{place}: {word} is not a number, as {census.numbers} other values of {name} are; "
            f"correct it, empty the cell if the value is unknown, {_or_options(census)}"
        )
    if census.numbers >= census.words:
        note(f"{place}: {name} has words such as {word} among its numbers, and is read as nominal")


def why_useless(census: Census) -> str | None:
    """The reason to ignore a column of words, if there is one."""
    distinct = len(census.column.codes)
    if distinct > MOST_VALUES:
        return f"has over {MOST_VALUES:,} different values"
    if distinct < max(FEWEST_IDS, ID_SHARE * census.words):
        return None
    return "differs in every row" if distinct == census.words else "differs in nearly every row"


def doubt_variety(census: Census, note: NoteObserver) -> None:
    """Point out a column of words, such as dates or names, most of which are met only once or twice."""
    distinct = len(census.column.codes)
    if distinct > max(MOST_UNREMARKED_VALUES, census.words / 2):
        note(
            f"{census.path}: {shown(census.column.name)} has {distinct:,} different values in {census.words:,} rows, "
            "and is read as nominal; if it holds dates or names, give it to --ignore"
        )


def check_classes(census: Census) -> None:
    """Refuse a class column that plainly holds something else."""
    column = census.column
    cause = None
    if len(column.codes) > MOST_ODD_CLASSES:
        if all_numbers(words := [word.replace(",", ".") for word in column.codes]):
            whole = all(float(word).is_integer() for word in words)
            common = len(words) * FEWEST_CASES_A_CLASS <= census.words
            cause = None if whole and common else "holds measurements (for which there is `c45py regress`)"
        cause = cause or why_useless(census)
    if cause:
        raise InputError(
            f"{census.path}: the class column {shown(column.name)} {cause}; "
            "name another with --target, or insist with --nominal"
        )


def is_named_like_a_value(census: Census) -> bool:
    name = re.sub(r" \(\d+\)\Z", "", census.column.name)  # equal cells were told apart as names
    return name == "?" or (all_numbers([name.replace(",", ".")]) if census.numbers else name in census.column.codes)


def codes_classes(cells: SingleArray) -> bool:
    """Whether a column of numbers looks like class codes: a few whole numbers, each used often."""
    distinct = np.unique(cells[~np.isnan(cells)])
    few = 2 <= len(distinct) <= min(MOST_CATEGORIES, len(cells) / FEWEST_CASES_A_CLASS)
    return few and bool(np.all((distinct == np.round(distinct)) & (np.abs(distinct) < 100)))


def _or_options(census: Census) -> str:
    return f"or name {shown(census.column.name)} in --nominal or --ignore"
