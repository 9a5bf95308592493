"""What a basket file holds besides its items, judged from its first lines: a header, ids, counts and padding."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.text import shown

BASKET_WORDS = "basket|bill|cart|invoice|order|purchase|receipt|sale|session|ticket|trans|transaction|txn|visit"
BASKET_NAME = rf"(?i)tid|(.*[\W_])?({BASKET_WORDS})s?[\W_]?(id|no|nr|num|number|code|key)?\W*"
BUYER_NAME = r"(?i)id|(.*[\W_])?(client|customer|member|user)[\W_]?(id|no|nr|num|number|code|key)?\W*"
ITEM_NAME = r"(?i)(article|description|goods|item|itemset|product|sku|stock)s?[\W_]?(id|no|code|name|desc\w*|list)?\W*"
COUNT_NAME = r"(?i)items?\(s\)|count|size|n|no\.?|nr\.?|#|date"

# How a one-hot table spells present and absent, in lower case.
FLAGS = (("1", "0"), ("1.0", "0.0"), ("true", "false"), ("t", "f"), ("yes", "no"), ("y", "n"), ("x", ""))
# What programs write for an empty cell. The second kind could as well be items.
MISSING = frozenset({"na", "nan", "n/a", "#n/a", "null", "<na>", "none", "?"})
FILLERS = frozenset({"0", "0.0", "-", "."})

MOST_TITLE_LINES = 5
MOST_LEADING_COLUMNS = 3
# How many lines must agree before a first column is taken for ids: plain ones, any with a digit, or rising items.
LINES_FOR_PLAIN_IDS, LINES_FOR_ANY_IDS, LINES_FOR_RISING_ITEMS = 3, 20, 12
LINES_FOR_COUNTING = 5
# The shape of `17`, `T100:` or `2024-01-10 08:30`.
PLAIN_ID = rf"(?i)(t|tid|id|inv|{BASKET_WORDS})?[\W_]*0([\W_T]+0)*[:.)Z]?"

AS_TABLE = f"read the file as a table (-f FILE), and not with {setting('baskets')}"
AS_LONG_TABLE = f"if a row is one item of a basket, name those columns with {setting('basket')} and {setting('item')}"

Lines: TypeAlias = Sequence[Sequence[str]]


class BasketLayout(NamedTuple):
    lines: int = 0
    """Those before the first basket."""
    columns: int = 0
    """The cells before each line's first item."""
    padding: frozenset[str] = frozenset()
    """Cells that are no items, in lower case."""


def basket_layout(
    sample: Mapping[int, Sequence[str]], file: str, seeks_header: bool, columns: int | None, note: NoteObserver
) -> BasketLayout:
    """`sample` has the cells of the first lines, by their numbers. If the `columns` are given, none are sought."""
    numbers, lines = list(sample), list(sample.values())
    if seeks_header and _is_one_hot(lines):
        raise InputError(f"{file}: this is a one-hot table, with a column for each item; {AS_TABLE}")
    top = _header_end(lines) if seeks_header else 0
    header, lines = lines[top - 1] if top else [], lines[top:]
    if not lines:
        return BasketLayout(columns=columns or 0)
    if columns is None and _is_long(header, lines):
        raise InputError(
            f"{file}:{numbers[top - 1]}: this is the header of a table; {AS_LONG_TABLE}, "
            f"and if it is a whole basket, give {setting('skip_columns')}"
        )
    named = item_columns(header)
    first = header.index(named[0]) if named else 0
    if named and (others := [name for name in header[first:] if name not in named]):
        raise InputError(f"{file}:{numbers[top - 1]}: the column {shown(others[0])} holds no items; {AS_TABLE}")
    if top:
        note(
            f"{file}:{numbers[top - 1]}: this line is read as a header{', and skipped with those above' * (top > 1)}; "
            f"if it is a basket, give {setting('skip_lines', '0')}"
        )
    place = f"{file}:{numbers[top]}"
    if padding := padding_in(lines):
        word = next(cell for line in lines for cell in line if cell.lower() in padding)
        note(f"{file}: {shown(word)} is read as an empty cell")
        lines = [[cell for cell in line if cell.lower() not in padding] for line in lines]
    if columns is None and (columns := first or _leading_columns([line for line in lines if line], header, place)):
        cells = " and ".join(map(shown, lines[0][:columns]))
        note(
            f"{place}: the lines start with ids or counts, such as {cells}, which are skipped; "
            f"if they are items, give {setting('skip_columns', '0')}"
        )
    return BasketLayout(numbers[top - 1] if top else 0, columns or 0, padding)


def item_columns(names: Sequence[str]) -> list[str]:
    """Those such as `Item1, Item2, ...`, if there are several."""
    numbered = [name for name in names if name[-1:].isdecimal() and re.fullmatch(ITEM_NAME, name.rstrip("0123456789"))]
    return numbered if numbered[1:] else []


def _are_numbered(names: Sequence[str]) -> bool:
    """Whether they only count columns, as `V1, V2` and `0, 1, 2` do."""
    first = re.fullmatch(r"(\D*)0*([01])", names[0]) if len(names) > 1 else None
    return first is not None and all(
        re.fullmatch(f"{re.escape(first[1])}0*{number}", name) for number, name in enumerate(names, int(first[2]))
    )


def long_column_names(names: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs of a basket's column and an item's that the names suggest, likeliest first."""
    keys = [name for pattern in (BASKET_NAME, BUYER_NAME) for name in names if re.fullmatch(pattern, name)]
    items = [name for name in names if re.fullmatch(ITEM_NAME, name)]
    return [(key, items[0]) for key in keys if items]


def is_key_name(name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in (BASKET_NAME, BUYER_NAME, COUNT_NAME))


def _shape(cell: str) -> str:
    return re.sub("[0-9]+", "0", cell)


def _is_one_hot(lines: Lines) -> bool:
    """Whether names stand over flags, perhaps beside a column of ids."""
    if len(lines) < 3 or not any(len(set(line)) < len(line) or len(line) == len(lines[0]) > 1 for line in lines[1:]):
        return False
    end = -1 if len(lines[0]) > 3 and all(len(line) == len(lines[0]) for line in lines) else None
    names, cells = set(map(str.lower, lines[0])), {cell.lower() for line in lines[1:] for cell in line[1:end]}
    return any(cells <= set(pair) and names.isdisjoint(pair) for pair in FLAGS) and bool(cells)


def _header_end(lines: Lines) -> int:
    """How many lines there are up to the first basket."""
    for number, line in enumerate(lines[: min(MOST_TITLE_LINES, len(lines) - 1)], 1):
        if _is_header(line, lines[number:]):
            return number
    # A header in any words shows by standing over a column of ids.
    first = next((number for number, line in enumerate(lines) if re.fullmatch(PLAIN_ID, _shape(line[0]))), 0)
    below = lines[first:]
    if not 0 < first <= MOST_TITLE_LINES or len(below) < LINES_FOR_COUNTING or not _stand_apart(below):
        return 0
    return first * {cell for line in below for cell in line}.isdisjoint(lines[first - 1])


def _is_header(line: Sequence[str], below: Lines) -> bool:
    names = item_columns(line) or [name for name in line if not is_key_name(name)]
    if item_columns(line) or _are_numbered(names):
        return _shape(names[0]) not in _shapes(cell for each in below for cell in each[1:]) and (
            names[0].isdecimal() or not any(each[0] in names for each in below)
        )
    # Besides the ids and the items, a long table may have any columns.
    is_named = all(re.fullmatch(ITEM_NAME, name) for name in names) or bool(long_column_names(line))
    return is_named and {cell for each in below for cell in each}.isdisjoint(line)


def _is_long(header: Sequence[str], lines: Lines) -> bool:
    is_singular = any(not re.search("(?i)s$|list|set", item) for _, item in long_column_names(header))
    return is_singular and max(map(len, lines)) <= len(header)


def _shapes(cells: Iterable[str]) -> set[str]:
    return set(_shape("\n".join(set(cells))).split("\n"))


def padding_in(lines: Lines) -> frozenset[str]:
    """The marks that only ever end a line, or that fill lines out to one length."""
    is_even = len(lines) > 1 and len(set(map(len, lines))) == 1
    found = {cell.lower() for cell in {cell for line in lines for cell in line}} & (MISSING | FILLERS)
    padding = set()
    for mark in found:
        pairs = {(cell.lower() == mark, after.lower() == mark) for line in lines for cell, after in pairwise(line)}
        only_ends, repeats = (True, False) not in pairs, (True, True) in pairs
        if (only_ends or is_even) if mark in MISSING else (only_ends and is_even and repeats):
            padding.add(mark)
    return frozenset(padding)


def _leading_columns(lines: Lines, header: Sequence[str], place: str) -> int:
    for column in range(MOST_LEADING_COLUMNS):
        rest = [line[column:] for line in lines]
        if not all(rest) or all(len(line) == 1 for line in rest):
            return column
        firsts = [line[0] for line in rest]
        is_named = column < len(header) - 1 and is_key_name(header[column])
        is_distinct, is_apart = len(set(firsts)) == len(firsts), _stand_apart(rest)
        is_plain = is_apart and all(re.fullmatch(PLAIN_ID, shape) for shape in _shapes(firsts))
        may_be_counts = is_named or is_apart or (len(rest) >= LINES_FOR_COUNTING and len(set(firsts)) > 1)
        may_be_ids = is_named or (is_apart and len(rest) >= (LINES_FOR_PLAIN_IDS if is_plain else LINES_FOR_ANY_IDS))
        if (may_be_ids and is_distinct) or (may_be_counts and all(line[0] == str(len(line) - 1) for line in rest)):
            continue
        if not (is_named or (is_plain and len(rest) >= LINES_FOR_PLAIN_IDS) or _rise(firsts)):
            return column
        long = f"{AS_LONG_TABLE}; " * (not is_distinct and len(set(map(len, rest))) == 1)
        raise InputError(
            f"{place}: {shown(firsts[0])} and the cells below it may not be items; {long}"
            f"to leave them out, give {setting('skip_columns', str(column + 1))}, "
            f"and if they are items, {setting('skip_columns', str(column))}"
        )
    return MOST_LEADING_COLUMNS


def _stand_apart(lines: Lines) -> bool:
    """Whether the first cells all have digits, in a form that the last cells seldom have."""
    if not all(re.search("[0-9]", line[0]) for line in lines):
        return False
    shapes, lasts = _shapes(line[0] for line in lines), [line[-1] for line in lines if line[1:]]
    return 10 * sum(_shape(cell) in shapes for cell in lasts) < len(lasts)


def _rise(cells: Sequence[str]) -> bool:
    """Whether they are numbers that go up from line to line, for longer than items would."""
    if len(cells) < LINES_FOR_COUNTING or not all(re.fullmatch("[0-9]{1,18}", cell) for cell in cells):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(cells)}
    return steps == {1} or (min(steps) > 0 and len(cells) >= LINES_FOR_RISING_ITEMS)
