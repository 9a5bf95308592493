"""Itemsets and rules on their way to the output: batches of rows, which store counts and derive measures."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cython

from c45py.core.buffers import Buffer

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Int
else:
    from c45py.core.machine import Double, Int

# A row's cells. Its items follow: the left side's and then the right's. An itemset is all left side.
COUNT, LEFT_COUNT, RIGHT_COUNT, LEFT_SIZE, SIZE, ITEMS = 0, 1, 2, 3, 4, 5

MEASURES = ("count", "support", "confidence", "lift", "leverage", "conviction")
BY_COUNT, BY_SUPPORT, BY_CONFIDENCE, BY_LIFT, BY_LEVERAGE, BY_CONVICTION = 0, 1, 2, 3, 4, 5
INFINITY = cython.declare(Double, float("inf"))


class ItemsetBatch(NamedTuple):
    cells: Buffer
    rows: int


class Row(NamedTuple):
    left: list[int]
    right: list[int]
    """Empty for an itemset."""
    measures: list[float]
    """In the order of MEASURES."""


def rows_of(batches: Iterable[ItemsetBatch], total: int, step: int = 1) -> Iterator[Row]:
    """Each row, or one in every `step`."""
    number = 0
    for batch in batches:
        cells, row = batch.cells.tolist(), 0
        while row < len(cells):
            right, end = row + ITEMS + cells[row + LEFT_SIZE], row + ITEMS + cells[row + SIZE]
            if number % step == 0:
                measures = _measures(cells[row + COUNT], cells[row + LEFT_COUNT], cells[row + RIGHT_COUNT], total)
                yield Row(cells[row + ITEMS : right], cells[right:end], measures)
            row, number = end, number + 1


def _measures(count: Int, left_count: Int, right_count: Int, total: Int) -> list[float]:
    return [measure(which, count, left_count, right_count, total) for which in range(len(MEASURES))]


def unpacked(batches: Iterable[ItemsetBatch]) -> Iterator[tuple[tuple[int, ...], int]]:
    """The items and the count of each row."""
    for batch in batches:
        cells, row = batch.cells.tolist(), 0
        while row < len(cells):
            end = row + ITEMS + cells[row + SIZE]
            yield tuple(cells[row + ITEMS : end]), cells[row + COUNT]
            row = end


def measure(which: Int, count: Int, left_count: Int, right_count: Int, total: Int) -> Double:
    """Each is one division of whole numbers, so that equal ratios give equal figures."""
    above: Double = count
    below: Double = 1
    if which == BY_SUPPORT:
        below = total
    elif which == BY_CONFIDENCE:
        below = left_count
    elif which == BY_LIFT:
        above, below = count * total, left_count * right_count
    elif which == BY_LEVERAGE:
        above, below = count * total - left_count * right_count, total * total
    elif which == BY_CONVICTION:
        above, below = left_count * (total - right_count), total * (left_count - count)
    return above / below if below else INFINITY
