"""Rows of itemsets or rules as bytes, in whichever layout a report or an export describes."""

import re
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import cython

from c45py.core.buffers import Buffer, zeros
from c45py.core.workers import streamed_map
from c45py.itemsets.result import MiningResult
from c45py.itemsets.rows import MEASURES, ItemsetBatch

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Longs, fabs, trunc
    from cython.cimports.c45py.core.text_buffer import Pieces, TextBuffer
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure
else:
    from c45py.core.machine import Double, Doubles, Int, Ints, Longs, fabs, trunc
    from c45py.core.text_buffer import Pieces, TextBuffer
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure

# What a column holds, if not one of the MEASURES.
LHS = cython.declare(Int, -1)
RHS = cython.declare(Int, -2)
INFINITY = cython.declare(Double, float("inf"))
REMEMBERED = cython.declare(Int, 1024)  # a power of two
USUAL_FIGURE_SIZE = 11
NEEDS_QUOTES = re.compile(r'[,"\r\n]| -> ')


class OutputColumn(NamedTuple):
    before: str
    """The text that leads up to it."""
    name: str
    """A measure, "lhs" or "rhs". An itemset's items are its "lhs"."""
    decimals: int = 0
    width: int = 0
    scale: int = 1


class LineLayout(NamedTuple):
    columns: Sequence[OutputColumn]
    end: str
    spelling: Callable[[str], str]
    """Of an item."""
    between_items: str
    infinity: str


def lines(result: MiningResult, layout: LineLayout) -> Iterator[Buffer]:
    """The result's rows as chunks of text."""
    names = {item: layout.spelling(result.baskets.names[item]) for item in result.items}
    return streamed_map(LineWriter(layout, names, result.baskets.total).write, result.batches, result.search.jobs)


def delimited(name: str) -> str:
    """An item as it stands in a list with commas: in quotes, as in CSV, if it would otherwise not be whole."""
    return '"' + name.replace('"', '""') + '"' if NEEDS_QUOTES.search(name) else name


@cython.final
@cython.cclass
class LineWriter:
    """A figure is padded on the left to its width. With none, it loses its trailing zeros instead."""

    first_items: Pieces
    later_items: Pieces  # with the separator before them
    leads: Pieces  # of each column, and then the end
    infinities: Pieces
    kinds: Ints
    decimals: Ints
    widths: Ints
    scales: Doubles
    total: Int
    item_size: Int

    def __init__(self, layout: LineLayout, names: Mapping[int, str], total: int) -> None:
        columns, items = layout.columns, [names.get(item, "") for item in range(max(names, default=0) + 1)]
        self.first_items, self.later_items = Pieces(items), Pieces([layout.between_items + item for item in items])
        self.leads = Pieces([*(column.before for column in columns), layout.end])
        self.infinities = Pieces([layout.infinity.rjust(column.width) for column in columns])
        kinds = {"lhs": LHS, "rhs": RHS} | {name: number for number, name in enumerate(MEASURES)}
        self.kinds = memoryview(array("i", [kinds[column.name] for column in columns]))
        self.decimals = memoryview(array("i", [column.decimals for column in columns]))
        self.widths = memoryview(array("i", [column.width for column in columns]))
        self.scales = memoryview(array("d", [column.scale * 10**column.decimals for column in columns]))
        self.total, self.item_size = total, len(layout.between_items) + len(self.first_items.text) // max(len(names), 1)

    def write(self, batch: ItemsetBatch) -> Buffer:
        """Rows with the same count often have the same figure, and copying one is quicker than spelling it."""
        cells: Ints = batch.cells
        fixed_size = len(self.leads.text) + USUAL_FIGURE_SIZE * len(self.kinds)
        text: TextBuffer = TextBuffer(batch.rows * fixed_size + (len(cells) - batch.rows * ITEMS) * self.item_size)
        figures: Doubles = zeros(REMEMBERED * len(self.kinds), "d")
        spans: Longs = zeros(2 * len(figures), "q")
        row: Int = 0
        column: Int
        with cython.nogil:
            while row < len(cells):
                for column in range(len(self.kinds)):
                    kind: Int = self.kinds[column]
                    if kind < 0:
                        self._put_items(text, column, cells, row)
                        continue
                    count: Int = cells[row + COUNT]
                    figure: Double = measure(kind, count, cells[row + LEFT_COUNT], cells[row + RIGHT_COUNT], self.total)
                    slot: Int = column * REMEMBERED + (count & REMEMBERED - 1)
                    if figure and figure == figures[slot]:
                        text.put_again(spans[2 * slot], spans[2 * slot + 1])
                    else:
                        figures[slot], spans[2 * slot] = figure, text.size
                        self._put_figure(text, column, figure)
                        spans[2 * slot + 1] = text.size
                text.put(self.leads, len(self.kinds))
                row += ITEMS + cells[row + SIZE]
        return text.take()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _put_items(self, text: TextBuffer, column: Int, cells: Ints, row: Int) -> Int:
        is_left: Int = self.kinds[column] == LHS
        first: Int = row + ITEMS + (0 if is_left else cells[row + LEFT_SIZE])
        i: Int
        text.put(self.leads, column)
        text.put(self.first_items, cells[first])
        for i in range(first + 1, row + ITEMS + cells[row + (LEFT_SIZE if is_left else SIZE)]):
            text.put(self.later_items, cells[i])
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _put_figure(self, text: TextBuffer, column: Int, figure: Double) -> Int:
        text.put(self.leads, column)
        if figure == INFINITY:
            return text.put(self.infinities, column)
        units: Int = trunc(fabs(figure) * self.scales[column] + 0.5)
        decimals: Int = self.decimals[column]
        fewest: Int = decimals if self.widths[column] else min(decimals, 1)
        return text.put_decimal(-units if figure < 0 else units, decimals, fewest, self.widths[column])
