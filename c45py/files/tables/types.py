"""Inferring a column's type, from what it was found to hold."""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import SingleArray
from c45py.core.errors import FOR_NUMBERS, ContinuousTargetError, InputError, setting
from c45py.core.read_options import NO_CLASS
from c45py.core.run import NoteObserver
from c45py.core.schema import CURRENCIES, Kind
from c45py.core.text import nearest, shown
from c45py.files.cells import NO_NUMBER_MARKS, CollectedColumn, Column
from c45py.files.tables.columns import MOST_VALUES, FormedColumn, all_numbers
from c45py.files.tables.dates import are_dates
from c45py.files.tables.spellings import NO_NUMBER_WORDS, loosest, plainest
from c45py.files.tables.table import Header

# With fewer rows than this, it is no wonder if every value differs.
FEWEST_IDS = 5
# In a small table, 1, 2, 3, ... is as likely to be a dose or a day.
FEWEST_COUNTED_ROWS = 25
# A few rows that were entered twice do not make a column of names any more useful.
ID_SHARE = 0.95
MOST_UNREMARKED_VALUES = 50
# Categories are few, and measurements many.
MOST_CATEGORIES = 10
MOST_STRAY_WORDS = 3
STRAY_SHARE = 0.05
MOST_ODD_CLASSES = 20
FEWEST_CASES_A_CLASS = 5
CLASS_NAMES = ("class", "target", "label")
# `Id`, `customer_id`, `PassengerId`, `#`, `Sl.No`, `RowNumber`; but not `paid` or `No of rooms`.
ID_NAME = r"(?i:(.*[\W_])?(id|no|nr)\.?|.*#|(row|case|serial|record)[\W_]?(no|num|number)|index)|.*[a-z](Id|ID|No)"

# A number with a currency, a percent sign, grouped digits, the other decimal mark, or a typeset sign; or a dash for 0.
DRESSED_NUMBER = (
    rf"[{CURRENCIES}]\s*[-−]|[-−]\s*[{CURRENCIES}]|[-+−(]?[{CURRENCIES}]?\s*[-−(]?"
    r"(\d{1,3}((,\d{2,3})*,\d{3}|(\.\d{3})+|([\s'’]\d{3})+)|\d+)([.,]\d+)?"
    rf"\s?[%{CURRENCIES}]?[-)]?"
)


class ColumnStatistics(NamedTuple):
    """How many of a column's cells were numbers, and how many were words."""

    path: str
    column: CollectedColumn
    numbers: int
    words: int

    def first_word(self) -> tuple[str, str]:
        """Its place, and itself as a message shows it."""
        word, line = next(iter(self.column.first_lines.items()))
        return f"{self.path}:{line}", shown(word)


def refuse_dressed_numbers(statistics: ColumnStatistics, misfit: str | None) -> None:
    """Such as `1,234` may be read in more ways than one, and as words they would mislead.

    The `misfit` is a cell that lacked the form of those above it.
    """
    lines, name = statistics.column.first_lines, shown(statistics.column.name)
    words = (word for word in lines if word.lower() not in NO_NUMBER_WORDS + NO_NUMBER_MARKS)
    sample = list(islice(lines, 100))
    if 2 * sum(map(_is_dressed, sample)) <= len(sample):
        return
    word = next(filterfalse(_is_dressed, words), misfit or next(filter(_is_dressed, sample)))
    place = f"{statistics.path}:{lines[word]}" if word in lines else statistics.path
    if _is_dressed(word):
        raise InputError(
            f"{place}: {shown(word)} in {name} is not a plain number; give its numbers all one unit or none, "
            f"name their decimal mark with {setting('decimal')}, {_or_options(statistics)}"
        )
    raise InputError(
        f"{place}: {shown(word)} is not a number, as other values of {name} are; {_mend(statistics, word)}"
    )


def _is_dressed(word: str) -> bool:
    return len(word) < 40 and bool(re.fullmatch(DRESSED_NUMBER, word))


def judge_mixture(statistics: ColumnStatistics, cells: SingleArray, note: NoteObserver) -> None:
    """Refuse a column of numbers with stray words. Any other mixture is nominal."""
    place, word = statistics.first_word()
    name, kinds_of_word = shown(statistics.column.name), len(statistics.column.codes)
    rare = statistics.words < statistics.numbers and statistics.words <= max(
        1, STRAY_SHARE * (statistics.words + statistics.numbers)
    )
    if rare or (
        kinds_of_word <= MOST_STRAY_WORDS and len(np.unique(cells[~np.isnan(cells)])) > MOST_CATEGORIES + kinds_of_word
    ):
        raise InputError(
            f"{place}: {word} is not a number, as {statistics.numbers} other values of {name} are; "
            + _mend(statistics, next(iter(statistics.column.first_lines)))
        )
    if statistics.numbers >= statistics.words:
        note(f"{place}: {name} has words such as {word} among its numbers, and is read as nominal")


def why_useless(statistics: ColumnStatistics) -> str | None:
    """The reason to ignore a column of words, if there is one."""
    distinct = len(statistics.column.codes)
    if distinct > MOST_VALUES:
        return f"has over {MOST_VALUES:,} different values"
    if distinct < max(FEWEST_IDS, ID_SHARE * statistics.words):
        return None
    return "differs in every row" if distinct == statistics.words else "differs in nearly every row"


def are_whole(cells: SingleArray) -> bool:
    return not np.any(np.floor(cells) < cells)


def is_id(name: str, cells: SingleArray, stands_first: bool) -> bool:
    """Whether a column of numbers only names the rows."""
    if not re.fullmatch(ID_NAME, name):
        return stands_first and _counts_rows(cells)
    distinct = np.unique(known := cells[~np.isnan(cells)])
    if len(known) < FEWEST_IDS or not are_whole(distinct):
        return False
    # Long ids that are close together share a float32.
    step = float(np.spacing(np.abs(distinct).max()))
    most = min(len(known), (float(distinct[-1]) - float(distinct[0])) / step + 1) if step > 1 else len(known)
    return len(distinct) >= ID_SHARE * most


def _counts_rows(cells: SingleArray) -> bool:
    return (
        len(cells) >= FEWEST_COUNTED_ROWS
        and cells[0] in (0, 1)
        and cells[1] == cells[0] + 1
        and bool(np.all(np.diff(cells) == 1))
    )


def class_column(path: str, header: Header, given: str | None, ignored: Container[str], labelled: bool) -> str:
    """The one that is given, or else the last. Unless `labelled`, there is none until one is given."""
    if given:
        if given.strip() not in header.names:
            raise InputError(
                f"{path}: {setting('target')} {shown(given)} is not a column{nearest(given, header.names)}"
            )
        target = given.strip()
    elif labelled:
        target = next((name for name in reversed(header.names) if name and name not in ignored), NO_CLASS)
        _refuse_other_class(path, target, (name for name in header.names if name not in ignored))
    else:
        return NO_CLASS
    declared = header.declared.get(target)
    if not target or given == NO_CLASS or target in ignored or (declared and declared.kind is Kind.IGNORED):
        raise InputError(
            f"{path}: this command needs a class; name a column that is not ignored in {setting('target')}"
        )
    return target


def _refuse_other_class(path: str, last: str, names: Iterable[str]) -> None:
    """The last column is not taken for the class if another has the better name for it."""
    named = [name for name in names if name.lower() in CLASS_NAMES]
    if named and last not in named:
        raise InputError(
            f"{path}: the class could be {shown(named[0])} or the last column, {shown(last)}; "
            f"say which with {setting('target')}"
        )


def doubt_variety(statistics: ColumnStatistics, note: NoteObserver) -> None:
    """Point out a column of words, such as dates or names, most of which are met only once or twice."""
    distinct = len(statistics.column.codes)
    if distinct > max(MOST_UNREMARKED_VALUES, statistics.words / 2):
        note(
            f"{statistics.path}: {shown(statistics.column.name)} has {distinct:,} different values "
            f"in {statistics.words:,} rows, "
            f"and is read as nominal; if it holds names, give it to {setting('ignore')}, "
            f"and if dates, give their {setting('date_format')}"
        )


def doubt_spellings(statistics: ColumnStatistics, values: Iterable[str], note: NoteObserver) -> None:
    """Point out the first value that may be another, mistyped."""
    lines, seen = statistics.column.first_lines, dict[str, str]()
    for value in sorted(values, key=lambda value: lines.get(value, 0)):
        if plainest(other := seen.setdefault(loosest(value), value)) != plainest(value):
            note(
                f"{statistics.path}:{lines.get(value, 1)}: {shown(value)} and {shown(other)} are two values "
                f"of {shown(statistics.column.name)}; if they mean the same, spell them alike"
            )
            return


def check_classes(statistics: ColumnStatistics, date_formats: Sequence[str]) -> None:
    """Refuse a class column that plainly holds something else."""
    words = statistics.column.codes
    if len(words) <= MOST_ODD_CLASSES:
        return
    fault = f"{statistics.path}: the class column {shown(statistics.column.name)}"
    mend = f"name another with {setting('target')}, or insist with {setting('nominal')}"
    cause = why_useless(statistics)
    if are_measurements(words, statistics.words) or (cause and are_dates(words, date_formats)):
        raise ContinuousTargetError(f"{fault} holds measurements; {FOR_NUMBERS}; or {mend}")
    if cause:
        raise InputError(f"{fault} {cause}; {mend}")


def are_measurements(words: Collection[str], cases: float) -> bool:
    """Whether the distinct words are numbers, and not whole ones that are each as common as a class should be."""
    rare = len(words) * FEWEST_CASES_A_CLASS > cases
    sample = [word for word in islice(words, 1000) if word.lower() not in NO_NUMBER_WORDS]
    if all_numbers(plain := [word.replace(",", ".") for word in sample]):
        return bool(sample) and (rare or not all(float(word).is_integer() for word in plain))
    return rare and all(len(word) < 40 and re.fullmatch(DRESSED_NUMBER, word) for word in sample)


def named_like_values(columns: Iterable[Column], all_statistics: Iterable[ColumnStatistics]) -> list[bool]:
    """For each column that can show it, whether its name could be one of its cells."""
    statistics_of, alike = {each.column.name: each for each in all_statistics}, []
    for column in columns:
        name = re.sub(r" \(\d+\)\Z", "", column.name)  # equal cells were told apart as names
        is_number, statistics = all_numbers([name.replace(",", ".")]), statistics_of.get(column.name)
        if isinstance(column, FormedColumn):  # a plain number over amounts is a year, or the like
            alike.append(name == "?" or (not name.isdecimal() and not np.isnan(column.number(name))))
        elif statistics and (statistics.numbers or not why_useless(statistics)):
            alike.append(name == "?" or (is_number if statistics.numbers else name in statistics.column.codes))
    return alike


def codes_classes(cells: SingleArray) -> bool:
    """Whether a column of numbers looks like class codes: a few whole numbers, each used often."""
    distinct = np.unique(cells[~np.isnan(cells)])
    few = 2 <= len(distinct) <= min(MOST_CATEGORIES, len(cells) / FEWEST_CASES_A_CLASS)
    return few and bool(np.all((distinct == np.round(distinct)) & (np.abs(distinct) < 100)))


def _mend(statistics: ColumnStatistics, word: str) -> str:
    return f"correct it, give {setting('unknown', word[:40])} if it means unknown, {_or_options(statistics)}"


def _or_options(statistics: ColumnStatistics) -> str:
    return f"or name {shown(statistics.column.name)} in {setting('nominal')} or {setting('ignore')}"
