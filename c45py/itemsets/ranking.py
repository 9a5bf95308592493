"""Putting rows in order, best first, and keeping only the best few if that is all that is wanted."""

from collections.abc import Iterable, Iterator

import cython

from c45py.core.buffers import grown, zeros
from c45py.core.run import Progress, ProgressObserver
from c45py.itemsets.rows import MEASURES, ItemsetBatch

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Ints
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE, measure

ROWS_PER_BATCH = 1 << 13


def ranked(
    batches: Iterable[ItemsetBatch], by: str, total: int, top: int, progress: ProgressObserver
) -> Iterator[ItemsetBatch]:
    """The best `top` rows. Only a few more than those are ever held."""
    ranking = TopRows(MEASURES.index(by), total)
    for batch in batches:
        if ranking.add(batch.cells, batch.rows) > 2 * top:
            ranking.keep_best(top)
        progress(Progress("Sorting", 0))
    held = min(ranking.sort(), top)
    return (ranking.batch(start, min(start + ROWS_PER_BATCH, held)) for start in range(0, held, ROWS_PER_BATCH))


@cython.final
@cython.cclass
class TopRows:
    which: Int
    total: Int
    cells: Ints
    filled: Int
    rows: Ints  # where each starts in `cells`
    scores: Doubles
    held: Int
    worst: Double  # no row with a lower score can be among the best
    spare_rows: Ints
    spare_scores: Doubles

    def __init__(self, which: int, total: int) -> None:
        self.which, self.total = which, total
        self.cells, self.rows, self.scores = zeros(1, "i"), zeros(1, "i"), zeros(1, "d")
        self.filled = self.held = 0
        self.worst = float("-inf")

    def add(self, cells: Ints, rows: Int) -> int:
        """Take in a batch, and say how many rows are held."""
        if self.filled + len(cells) > len(self.cells):
            self.cells = grown(self.cells, self.filled + len(cells))
        if self.held + rows > len(self.rows):
            self.rows, self.scores = grown(self.rows, self.held + rows), grown(self.scores, self.held + rows)
        row: Int = 0
        i: Int
        while row < len(cells):
            size: Int = ITEMS + cells[row + SIZE]
            score: Double = measure(
                self.which, cells[row + COUNT], cells[row + LEFT_COUNT], cells[row + RIGHT_COUNT], self.total
            )
            if score >= self.worst:
                self.rows[self.held], self.scores[self.held] = self.filled, score
                self.held += 1
                for i in range(size):
                    self.cells[self.filled + i] = cells[row + i]
                self.filled += size
            row += size
        return self.held

    def keep_best(self, top: Int) -> None:
        self.sort()
        best = self.batch(0, top)
        self.worst = self.scores[top - 1]
        self.filled = self.held = 0
        self.add(best.cells, best.rows)

    def sort(self) -> int:
        """Sort the rows, and say how many they are."""
        self.spare_rows, self.spare_scores = zeros(self.held // 2, "i"), zeros(self.held // 2, "d")
        with cython.nogil:
            self._merge_sort(0, self.held)
        return self.held

    def batch(self, start: Int, stop: Int) -> ItemsetBatch:
        filled: Int = 0
        rank: Int
        i: Int
        for rank in range(start, stop):
            filled += ITEMS + self.cells[self.rows[rank] + SIZE]
        cells: Ints = zeros(filled, "i")
        filled = 0
        for rank in range(start, stop):
            row: Int = self.rows[rank]
            for i in range(row, row + ITEMS + self.cells[row + SIZE]):
                cells[filled] = self.cells[i]
                filled += 1
        return ItemsetBatch(memoryview(cells), stop - start)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _merge_sort(self, start: Int, stop: Int) -> cython.void:
        half: Int = (stop - start) // 2
        if not half:
            return
        self._merge_sort(start, start + half)
        self._merge_sort(start + half, stop)
        first: Int
        for first in range(half):
            self.spare_rows[first], self.spare_scores[first] = self.rows[start + first], self.scores[start + first]
        first = 0
        second: Int = start + half
        while first < half:
            if second < stop and self._precedes(second, first):
                self.rows[start], self.scores[start] = self.rows[second], self.scores[second]
                second += 1
            else:
                self.rows[start], self.scores[start] = self.spare_rows[first], self.spare_scores[first]
                first += 1
            start += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _precedes(self, rank: Int, spare: Int) -> Flag:
        """Ties go to the higher count, then the higher confidence, the shorter row, and the earlier items."""
        if self.scores[rank] != self.spare_scores[spare]:
            return self.scores[rank] > self.spare_scores[spare]
        row: Int = self.rows[rank]
        other: Int = self.spare_rows[spare]
        lead: Int = (
            self.cells[row + COUNT] - self.cells[other + COUNT]
            or self.cells[other + LEFT_COUNT] - self.cells[row + LEFT_COUNT]
            or self.cells[other + SIZE] - self.cells[row + SIZE]
            or self.cells[row + LEFT_SIZE] - self.cells[other + LEFT_SIZE]
        )
        i: Int = ITEMS
        while not lead and i < ITEMS + self.cells[row + SIZE]:
            lead = self.cells[other + i] - self.cells[row + i]
            i += 1
        return lead > 0
