"""Rows of itemsets or rules as bytes, in whichever layout a report or an export describes."""

import re
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import cython

from c45py.core.buffers import Buffer, zeros
from c45py.core.text import as_bytes
from c45py.core.workers import streamed_map
from c45py.itemsets.result import Result
from c45py.itemsets.rows import Batch
from c45py.report.itemsets.figures import FigureWriter

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Int, Ints, Text, get_word, put_word
    from cython.cimports.c45py.itemsets.rows import ITEMS, LEFT_SIZE, SIZE
    from cython.cimports.c45py.report.itemsets.figures import FIGURE_SIZE, FIGURE_START, SLOT_SIZE
else:
    from c45py.core.machine import Bytes, Int, Ints, Text, get_word, put_word
    from c45py.itemsets.rows import ITEMS, LEFT_SIZE, SIZE
    from c45py.report.itemsets.figures import FIGURE_SIZE, FIGURE_START, SLOT_SIZE

LHS = cython.declare(Int, 0)
RHS = cython.declare(Int, 1)
FIGURE = cython.declare(Int, 2)
OVERSHOOT = 8
NEEDS_QUOTES = re.compile(r'[,"\r\n]| -> ')


class Column(NamedTuple):
    before: str
    """The text that leads up to it."""
    name: str
    """A measure, "lhs" or "rhs". An itemset's items are its "lhs"."""
    decimals: int = 0
    width: int = 0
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
    """Text is copied eight bytes at a time. What overshoots one piece is written over by the next."""

    pieces: Text  # each item with its separator; then each column's lead, and the end
    starts: Ints
    sizes: Ints
    first_lead: Int
    separator_size: Int
    leads_size: Int
    kinds: Ints
    figures: list[FigureWriter]

    def __init__(self, layout: Layout, names: Mapping[int, str], total: int) -> None:
        leads = [*(column.before for column in layout.columns), layout.end]
        self.first_lead = max(names, default=0) + 1
        items = {item: name + layout.between_items for item, name in names.items()}
        self._store(items | dict(enumerate(leads, self.first_lead)))
        self.separator_size, self.leads_size = len(as_bytes(layout.between_items)), len(as_bytes("".join(leads)))
        kinds = [{"lhs": LHS, "rhs": RHS}.get(column.name, FIGURE) for column in layout.columns]
        self.kinds = memoryview(array("i", kinds))
        self.figures = [
            FigureWriter(column.name, total, column.decimals, column.width, column.scale, layout.infinity)
            for column, kind in zip(layout.columns, kinds, strict=True)
            if kind == FIGURE
        ]

    def _store(self, pieces: dict[int, str]) -> None:
        self.starts, self.sizes = zeros(max(pieces) + 1, "i"), zeros(max(pieces) + 1, "i")
        text = bytearray()
        number: Int
        for number, piece in pieces.items():
            self.starts[number] = len(text)
            text += as_bytes(piece)
            self.sizes[number] = len(text) - self.starts[number]
        self.pieces = memoryview(text + bytes(OVERSHOOT))

    def write(self, batch: Batch) -> Buffer:
        step = SLOT_SIZE * len(self.figures)
        slots = zeros(batch.rows * step + OVERSHOOT, "B")
        for number, figure in enumerate(self.figures):
            figure.write(batch.cells, slots, SLOT_SIZE * number, step)
        text = zeros(self._size(batch.cells, slots) + OVERSHOOT, "B")
        return text[: self._lines(batch.cells, slots, text)]

    def _size(self, cells: Ints, slots: Text) -> Int:
        """Of the text, or a little over."""
        size: Int = 0
        row: Int = 0
        i: Int
        with cython.nogil:
            for i in range(len(slots) // SLOT_SIZE):
                size += slots[SLOT_SIZE * i + FIGURE_SIZE]
            while row < len(cells):
                first: Int = row + ITEMS
                row = first + cells[row + SIZE]
                size += self.leads_size
                for i in range(first, row):
                    size += self.sizes[cells[i]]
        return size

    def _lines(self, cells: Ints, slots: Text, text: Bytes) -> Int:
        pieces: Text = self.pieces
        starts: Ints = self.starts
        sizes: Ints = self.sizes
        row: Int = 0
        slot: Int = 0
        at: Int = 0
        lead: Int
        i: Int
        with cython.nogil:
            while row < len(cells):
                left: Int = row + ITEMS
                right: Int = left + cells[row + LEFT_SIZE]
                row = left + cells[row + SIZE]
                for lead in range(self.first_lead, len(sizes) - 1):
                    at = _copy(pieces, starts[lead], sizes[lead], text, at)
                    kind: Int = self.kinds[lead - self.first_lead]
                    if kind == FIGURE:
                        at = _copy(slots, slot + slots[slot + FIGURE_START], slots[slot + FIGURE_SIZE], text, at)
                        slot += SLOT_SIZE
                        continue
                    for i in range(left if kind == LHS else right, right if kind == LHS else row):
                        at = _copy(pieces, starts[cells[i]], sizes[cells[i]], text, at)
                    at -= self.separator_size
                at = _copy(pieces, starts[len(sizes) - 1], sizes[len(sizes) - 1], text, at)
        return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(source: Text, start: Int, size: Int, text: Bytes, at: Int) -> Int:
    put_word(text, at, get_word(source, start))
    done: Int = 8
    while done < size:
        put_word(text, at + done, get_word(source, start + done))
        done += 8
    return at + size
