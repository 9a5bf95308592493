"""Baskets from cells as they are written: in a long table, in one with a basket a row, or in Python's lists."""

from collections.abc import Container, Iterable, Sequence
from itertools import count
from typing import Any
from unicodedata import normalize

import numpy as np

from c45py.core.arrays import AnyArray, view
from c45py.core.baskets import Baskets, in_item_order
from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.text import counted, shown
from c45py.files.basket_layout import padding_in
from c45py.files.cells import NOWHERE, UNKNOWN, UNKNOWN_MARKS, CellStatus, Column
from c45py.files.file_reading import FileReading
from c45py.files.reading import Reading
from c45py.files.source import named_columns
from c45py.files.tables.spellings import NO_VALUE_MARKS, plainest
from c45py.files.tables.table import Table
from c45py.files.tables.types import are_whole

MOST_CODES = 1 << 24  # that float32 holds exactly
NO_ITEM = -1
EMPTY_CELLS = frozenset({*UNKNOWN_MARKS, *NO_VALUE_MARKS})
SAMPLE_ROWS = 100
MOST_SHARE_DISTINCT = 0.9
MOST_ITEMS = 2**31 - 1


class CodedColumn(Column):
    """Its texts get numbers, however many they are. Columns may share their `codes`."""

    skipped = False

    def __init__(self, name: str, place: int, codes: dict[str, int], unknown: Iterable[str]) -> None:
        super().__init__(name, place)
        self.codes, self.unknown_words = codes, {word.lower() for word in unknown}

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if text in EMPTY_CELLS or (self.unknown_words and text.lower() in self.unknown_words):
            return UNKNOWN
        code = self.codes.setdefault(text, len(self.codes))
        return code, CellStatus.PLAIN if code < MOST_CODES else CellStatus.FAULT

    def complaint(self, text: str) -> str:
        return f"{shown(self.name)} has over {MOST_CODES:,} different values, which is the limit"


def long_baskets(
    table: Table, basket: Sequence[str], item: Sequence[str], unknown: Sequence[str], note: NoteObserver
) -> Baskets:
    """Rows that agree in all the `basket` columns are one basket, wherever they stand."""
    names = table.header.names
    keys, items = (
        list(dict.fromkeys(named_columns(given, names, option, table.name)))
        for given, option in ((basket, "basket"), (item, "item"))
    )
    if both := set(keys) & set(items):
        raise InputError(f"{table.name}: {shown(names[min(both)])} is both {setting('basket')} and {setting('item')}")
    texts: dict[str, int] = {}
    values, lines = _coded(table, keys, items, texts, unknown)
    has_key, has_item = ~np.isnan(values[:, : len(keys)]).any(axis=1), ~np.isnan(values[:, len(keys) :]).all(axis=1)
    kept = values[has_key & has_item]
    rows = np.zeros(len(kept), np.int64)
    for column in kept[:, : len(keys)].T:
        rows = _renumbered(rows * MOST_CODES + column.astype(np.int64))
    baskets = _from_cells(table.name, rows, kept[:, len(keys) :], list(texts))
    if len(lost := lines[has_item & ~has_key]):
        place, key = f"{table.name}:{lost[0]}", " or ".join(shown(names[key]) for key in keys)
        if baskets.total == len(kept):
            raise InputError(f"{place}: this row has no {key}; if it belongs with the row above, fill the column down")
        note(f"{place}: this row has no {key}, and is left out ({counted(len(lost), 'such row')} in all)")
    return baskets


def padded_baskets(table: Table, columns: list[int], unknown: Sequence[str]) -> Baskets:
    """Each row's cells in these columns are a basket's items."""
    texts: dict[str, int] = {}
    firsts = _first_texts(table, columns).values()
    padding = padding_in([list(filter(None, row)) for row in zip(*firsts, strict=True)])
    values, _ = _coded(table, [], columns, texts, [*unknown, *padding])
    values = values[~np.isnan(values).all(axis=1)]
    return _from_cells(table.name, np.arange(len(values)), values, list(texts))


def repeats_values(table: Table, name: str) -> bool:
    """Whether the column groups the rows: a tenth of them or more repeat the value of another."""
    values, _ = _coded(table, [table.header.names.index(name)], [], {}, ())
    known = values[~np.isnan(values)]
    return 0 < len(np.unique(known)) <= MOST_SHARE_DISTINCT * len(known)


def listed_baskets(baskets: Iterable[Any], texts: dict[str, Any]) -> Baskets:
    """From Python's collections of items. `texts` gains the item for which each name stands."""
    from c45py.files.frames.cells import text_of
    from c45py.files.frames.reading import PLACE

    cells: list[Any] = []
    sizes = []
    for number, basket in zip(count(1), baskets):
        if isinstance(basket, str | bytes) or not isinstance(basket, Iterable):
            raise InputError(f"{PLACE}:{number}: a basket must be a list, a tuple or a set of items")
        before = len(cells)
        cells.extend(basket)
        sizes.append(len(cells) - before)
    spelled = cells if set(map(type, cells)) <= {str} else list(map(text_of, cells))
    distinct = dict(zip(spelled, cells, strict=True))
    texts.update((item_name(text), cell) for text, cell in distinct.items())
    codes = np.fromiter(map(dict(zip(distinct, count())).__getitem__, spelled), np.int64, len(cells))
    return _named(PLACE, np.repeat(np.arange(len(sizes)), sizes), codes, list(distinct), len(sizes))


def item_name(text: str) -> str:
    """As a basket file would have it."""
    return normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").strip()


def grouped(names: list[str], rows: AnyArray, items: AnyArray, total: int) -> Baskets:
    """From pairs of a basket's number and an item's position in `names`, in any order and with any repeats."""
    if len(rows) > MOST_ITEMS:
        raise InputError(f"the baskets hold over {MOST_ITEMS:,} items in all, which is the limit")
    pairs = np.sort(rows.astype(np.int64) << 32 | items)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    starts = np.searchsorted(pairs, np.arange(total + 1) << 32)
    return Baskets(names, view(pairs.astype(np.int32)), view(starts.astype(np.int32)))


def _coded(
    table: Table, keys: list[int], items: list[int], texts: dict[str, int], unknown: Sequence[str]
) -> tuple[AnyArray, AnyArray]:
    """The codes of the key columns' cells and then of the items', which `texts` gains; and each row's line."""
    names = table.header.names

    def read(numeric: Container[int]) -> tuple[Reading, list[CodedColumn]]:
        columns, coded = [Column(name, NOWHERE) for name in names], []
        for place, number in enumerate([*keys, *items]):
            columns[number] = column = CodedColumn(names[number], place, {} if number in keys else texts, unknown)
            column.takes_numbers = number in numeric
            coded.append(column)
        reading = table.reading(columns, len(coded), False)
        if isinstance(reading, FileReading):  # threads would race for codes, and only wait for each other's Python
            reading.run = reading.run._replace(jobs=1)
        return reading, coded

    # Small whole numbers serve as their own codes, which spares a call to Python for each basket.
    firsts = _first_texts(table, keys)
    numeric = [key for key in keys if not unknown and all(text.isdecimal() and len(text) < 8 for text in firsts[key])]
    reading, coded = read(numeric)
    values, _, lines = reading.whole()
    if any(column.takes_numbers and (column.codes or not _are_codes(values[:, column.place])) for column in coded):
        values, _, lines = read(())[0].whole()
    return values, lines


def _first_texts(table: Table, columns: list[int]) -> dict[int, list[str]]:
    skipped = [Column(name, NOWHERE) for name in table.header.names]
    return table.reading(skipped, 0, False).first_texts(columns, SAMPLE_ROWS)


def _are_codes(numbers: AnyArray) -> bool:
    return are_whole(numbers) and not ((numbers < 0) | (numbers >= MOST_CODES)).any()


def _renumbered(keys: AnyArray) -> AnyArray:
    """From 0 with no gaps."""
    if len(keys) and keys.max() < MOST_CODES:
        numbers: AnyArray = (np.cumsum(np.bincount(keys) > 0) - 1)[keys]
        return numbers
    return np.unique(keys, return_inverse=True)[1]


def _from_cells(place: str, rows: AnyArray, cells: AnyArray, texts: list[str]) -> Baskets:
    known = ~np.isnan(cells)
    total = int(rows.max(initial=-1)) + 1
    codes = cells[known].astype(np.int64)
    # As in any table, `Tea` and `tea` are one value. It is spelled in the commoner way.
    counts, keys = np.bincount(codes, minlength=len(texts)).tolist(), [plainest(item_name(text)) for text in texts]
    spellings = {key: text for _, text, key in sorted(zip(counts, texts, keys, strict=True))}
    return _named(place, np.repeat(rows, known.sum(axis=1)), codes, [spellings[key] for key in keys], total)


def _named(place: str, rows: AnyArray, codes: AnyArray, texts: list[str], total: int) -> Baskets:
    """Items are named and ordered as a basket file's are, so that the two give the same output."""
    is_used = np.bincount(codes, minlength=len(texts)) > 0
    texts = [item_name(text) * used for text, used in zip(texts, is_used.tolist(), strict=True)]
    if not (names := in_item_order(texts)):
        raise InputError(f"{place}: there are no baskets")
    numbers = {"": NO_ITEM} | dict(zip(names, count()))
    items = np.array([numbers[text] for text in texts])[codes]
    return grouped(names, rows[items != NO_ITEM], items[items != NO_ITEM], total)
