"""Rows of itemsets or rules as bytes, in whichever layout a report or an export describes."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import cython

from c45py.core.buffers import Buffer, grown, zeros
from c45py.core.workers import streamed_map
from c45py.files.atomic import as_bytes
from c45py.itemsets.result import Result
from c45py.itemsets.rows import MEASURES, Batch

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Bytes,
        Double,
        Int,
        Ints,
        Word,
        Words,
        fabs,
        put_word,
        trailing_zeros,
        trunc,
    )
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure
else:
    from c45py.core.machine import Bytes, Double, Int, Ints, Word, Words, fabs, put_word, trailing_zeros, trunc
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure

COLUMNS = (*MEASURES, "lhs", "rhs")
LHS = cython.declare(Int, COLUMNS.index("lhs"))
RHS = cython.declare(Int, COLUMNS.index("rhs"))
MOST_DECIMALS = 8
NEEDS_QUOTES = re.compile(r'[,"\r\n]| -> ')
ROOM_FOR_A_FIGURE = 32
EIGHT_ZEROS = cython.declare(Word, 0x3030303030303030)
INFINITY = cython.declare(Double, float("inf"))


class Column(NamedTuple):
    before: str
    """The text that leads up to it."""
    name: str
    """One of COLUMNS. An itemset's items are its "lhs"."""
    decimals: int = 0
    width: int = 0
    """A figure is padded on the left to this width. With none, it loses its trailing zeros."""
    scale: int = 1


class Layout(NamedTuple):
    columns: Sequence[Column]
    end: str
    spelling: Callable[[str], str]
    """Of an item."""
    between_items: str
    infinity: str


def lines(result: Result, layout: Layout) -> Iterator[Buffer]:
    """The result's rows as chunks of text."""
    names = {item: layout.spelling(result.baskets.names[item]) for item in result.items}
    return streamed_map(LineWriter(layout, names, result.baskets.total).write, result.batches, result.search.jobs)


def delimited(name: str) -> str:
    """An item as it stands in a list with commas: in quotes, as in CSV, if it would otherwise not be whole."""
    return '"' + name.replace('"', '""') + '"' if NEEDS_QUOTES.search(name) else name


@cython.final
@cython.cclass
class LineWriter:
    """Text is kept and written a word at a time. What overshoots a piece is written over by the next."""

    total: Int
    words: Words
    first_words: Ints  # of each piece of text: the items, the columns' leads, the end, and infinity
    sizes: Ints
    first_lead: Int
    infinity: Int
    separator_size: Int
    longest_name: Int
    all_names: Int
    room_for_the_rest: Int
    columns: Ints
    decimals: Ints
    widths: Ints
    scales: Ints
    units: Ints  # of each column's last decimal in 1

    def __init__(self, layout: Layout, names: Mapping[int, str], total: int) -> None:
        leads, columns, decimals, widths, scales = zip(*layout.columns, strict=True)
        items = {item: as_bytes(name + layout.between_items) for item, name in names.items()}
        others = list(map(as_bytes, [*leads, layout.end, layout.infinity]))
        self.total = total
        self.first_lead = max(items, default=0) + 1
        self.infinity = self.first_lead + len(others) - 1
        self._store(items | dict(enumerate(others, self.first_lead)))
        self.separator_size = len(as_bytes(layout.between_items))
        self.longest_name, self.all_names = max(map(len, items.values()), default=0), sum(map(len, items.values()))
        self.room_for_the_rest = sum(map(len, others)) + sum(widths) + ROOM_FOR_A_FIGURE * len(columns)
        self.columns, self.decimals = _ints(map(COLUMNS.index, columns)), _ints(decimals)
        self.widths, self.scales, self.units = _ints(widths), _ints(scales), _ints(10**n for n in decimals)

    def _store(self, pieces: dict[int, bytes]) -> None:
        self.first_words, self.sizes = zeros(self.infinity + 1, "i"), zeros(self.infinity + 1, "i")
        words = bytearray()
        number: Int
        for number, piece in pieces.items():
            self.first_words[number], self.sizes[number] = len(words) // 8, len(piece)
            words += piece + bytes(8 - len(piece) % 8)
        self.words = memoryview(words).cast("Q")

    def write(self, batch: Batch) -> Buffer:
        cells: Ints = batch.cells
        text: Bytes = zeros(6 * len(cells), "B")
        row: Int = 0
        at: Int = 0
        with cython.nogil:
            while row < len(cells):
                room: Int = min(cells[row + SIZE] * self.longest_name, self.all_names) + self.room_for_the_rest
                if at + room > len(text):
                    with cython.gil:
                        text = grown(text, at + room)
                at = self._line(text, at, cells, row)
                row += ITEMS + cells[row + SIZE]
        return memoryview(text)[:at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _line(self, text: Bytes, at: Int, cells: Ints, row: Int) -> Int:
        middle: Int = row + ITEMS + cells[row + LEFT_SIZE]
        column: Int
        for column in range(len(self.columns)):
            at = self._piece(text, at, self.first_lead + column)
            which: Int = self.columns[column]
            if which == LHS:
                at = self._items(text, at, cells, row + ITEMS, middle)
            elif which == RHS:
                at = self._items(text, at, cells, middle, row + ITEMS + cells[row + SIZE])
            else:
                figure: Double = measure(
                    which, cells[row + COUNT], cells[row + LEFT_COUNT], cells[row + RIGHT_COUNT], self.total
                )
                end: Int = self._figure(text, at, figure * self.scales[column], column)
                at = _pad(text, at, end, self.widths[column])
        return self._piece(text, at, self.first_lead + len(self.columns))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _items(self, text: Bytes, at: Int, cells: Ints, start: Int, stop: Int) -> Int:
        i: Int
        for i in range(start, stop):
            at = self._piece(text, at, cells[i])
        return at - self.separator_size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _piece(self, text: Bytes, at: Int, piece: Int) -> Int:
        end: Int = at + self.sizes[piece]
        word: Int = self.first_words[piece]
        put_word(text, at, self.words[word])
        while at + 8 < end:
            at, word = at + 8, word + 1
            put_word(text, at, self.words[word])
        return end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _figure(self, text: Bytes, at: Int, figure: Double, column: Int) -> Int:
        if figure == INFINITY:
            return self._piece(text, at, self.infinity)
        unit: Int = self.units[column]
        whole: Int = trunc(fabs(figure))
        fraction: Int = trunc((fabs(figure) - whole) * unit + 0.5)
        if fraction == unit:
            whole, fraction = whole + 1, 0
        text[at] = ord("-")
        at = _whole_number(text, at + ((figure < 0) & (whole + fraction > 0)), whole)
        decimals: Int = self.decimals[column]
        if not decimals:
            return at
        text[at] = ord(".")
        put_word(text, at + 1, _eight_digits(fraction) >> 8 * (8 - decimals))
        while decimals > 1 and not self.widths[column] and text[at + decimals] == ord("0"):
            decimals -= 1
        return at + 1 + decimals


def _ints(numbers: Iterable[int]) -> Buffer:
    return memoryview(array("i", numbers))


FOUR_DIGITS = cython.declare(Ints, memoryview(bytearray(b"%04d" * 10_000 % tuple(range(10_000)))).cast("i"))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _eight_digits(number: Word) -> Word:
    last_four: Word = FOUR_DIGITS[number % 10_000]
    return last_four << 32 | FOUR_DIGITS[number // 10_000]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole_number(text: Bytes, at: Int, number: Int) -> Int:
    if number < 10:
        text[at] = ord("0") + number
        return at + 1
    if number >= 100_000_000:
        at = _whole_number(text, at, number // 100_000_000)
        put_word(text, at, _eight_digits(number % 100_000_000))
        return at + 8
    digits: Word = _eight_digits(number)
    leading_zeros: Int = trailing_zeros(digits ^ EIGHT_ZEROS) // 8
    put_word(text, at, digits >> 8 * leading_zeros)
    return at + 8 - leading_zeros


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pad(text: Bytes, start: Int, end: Int, width: Int) -> Int:
    """Move the figure from `start` to `end` to the right of its width, and say where it now ends."""
    shift: Int = width - (end - start)
    if shift <= 0:
        return end
    i: Int
    for i in range(end + shift - 1, start - 1, -1):
        text[i] = text[i - shift] if i - shift >= start else ord(" ")
    return end + shift
