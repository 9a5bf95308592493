"""Writing one measure for a whole batch of rows.

Each figure has a slot with its decimal point at a fixed place, so no row has to wait for the one before.
"""

import cython

from c45py.core.buffers import zeros
from c45py.itemsets.rows import MEASURES

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Bytes,
        Double,
        Doubles,
        Int,
        Ints,
        Word,
        fabs,
        get_word,
        put_word,
        trailing_zeros,
        trunc,
    )
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, RIGHT_COUNT, SIZE, measure
else:
    from c45py.core.machine import (
        Bytes,
        Double,
        Doubles,
        Int,
        Ints,
        Word,
        fabs,
        get_word,
        put_word,
        trailing_zeros,
        trunc,
    )
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, RIGHT_COUNT, SIZE, measure

MOST_DECIMALS = 8
# A slot has 16 bytes before the point and 8 after it, and ends with where its figure starts and how long that is.
SLOT_SIZE, FIGURE_START, FIGURE_SIZE = 32, 30, 31
POINT = cython.declare(Int, 16)
REMEMBERED = cython.declare(Int, 2048)

INFINITY = cython.declare(Double, float("inf"))
ZEROS = cython.declare(Word, 0x3030303030303030)
SPACES = cython.declare(Word, 0x2020202020202020)
# Masks for the digits of a number that is being split within a word.
PAIR_OF_HUNDREDS = cython.declare(Word, 0x0000007F0000007F)
FOUR_TENS = cython.declare(Word, 0x000F000F000F000F)
LAST_DIGIT = cython.declare(Word, 0x0100000000000000)


@cython.final
@cython.cclass
class FigureWriter:
    """A figure is padded on the left to its width. With none, it loses its trailing zeros instead."""

    which: Int
    total: Int
    decimals: Int
    width: Int
    scale: Double
    last_place: Int
    infinity: Word
    infinity_size: Int

    def __init__(self, name: str, total: int, decimals: int, width: int, scale: int, infinity: str) -> None:
        self.which, self.total, self.decimals, self.width = MEASURES.index(name), total, decimals, width
        self.scale, self.last_place = scale * 10**decimals, 10 ** (MOST_DECIMALS - decimals)
        self.infinity, self.infinity_size = int.from_bytes(infinity.rjust(8).encode(), "little"), len(infinity)

    def write(self, cells: Ints, slots: Bytes, slot: Int, step: Int) -> None:
        """Put each row's figure in a slot, `step` bytes after the last.

        Rows with the same count often have the same figure, and copying one is quicker than writing it.
        """
        recent: Doubles = zeros(REMEMBERED, "d")
        recent_slots: Ints = zeros(REMEMBERED, "i")
        row: Int = 0
        i: Int
        with cython.nogil:
            while row < len(cells):
                count: Int = cells[row + COUNT]
                figure: Double = measure(
                    self.which, count, cells[row + LEFT_COUNT], cells[row + RIGHT_COUNT], self.total
                )
                twin: Int = count & (REMEMBERED - 1)
                if figure and figure == recent[twin]:
                    source: Int = recent_slots[twin]
                    for i in range(4):
                        put_word(slots, slot + 8 * i, get_word(slots, source + 8 * i))
                else:
                    recent[twin], recent_slots[twin] = figure, slot
                    self._write(figure, slots, slot)
                row += ITEMS + cells[row + SIZE]
                slot += step

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _write(self, figure: Double, slots: Bytes, slot: Int) -> cython.void:
        before: Int = self.infinity_size
        after: Int = 0
        put_word(slots, slot, SPACES)
        if figure == INFINITY:
            put_word(slots, slot + 8, self.infinity)
        else:
            units: Word = trunc(fabs(figure) * self.scale + 0.5) * self.last_place
            before = _write_whole(slots, slot, units // 100_000_000, (figure < 0) & (units > 0))
            after = self._write_decimals(slots, slot, units % 100_000_000) if self.decimals else 0
        size: Int = max(before + after, self.width)
        slots[slot + FIGURE_START], slots[slot + FIGURE_SIZE] = POINT + after - size, size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _write_decimals(self, slots: Bytes, slot: Int, number: Word) -> Int:
        """Write the point and eight decimals, and say how many of those bytes to keep."""
        digits: Word = _eight_digits(number)
        slots[slot + POINT] = ord(".")
        put_word(slots, slot + POINT + 1, digits | ZEROS)
        if self.width:
            return 1 + self.decimals
        kept: Int = 2
        place: Int
        for place in range(1, 8):
            kept += digits >> 8 * place != 0
        return kept


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_whole(slots: Bytes, slot: Int, number: Word, minus: Word) -> Int:
    """Write a whole number up to the point, and say how long it is. Only leverage, which is small, has a sign."""
    size: Int = 8
    if number >= 100_000_000:
        put_word(slots, slot + 8, _eight_digits(number % 100_000_000) | ZEROS)
        slot, number, size = slot - 8, number // 100_000_000, 16
    digits: Word = _eight_digits(number)
    blanks: Int = trailing_zeros(digits | LAST_DIGIT) // 8
    text: Word = digits | SPACES | ZEROS >> 8 * blanks << 8 * blanks
    put_word(slots, slot + 8, text | minus * ord("-") << 48)
    return size - blanks + minus


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _eight_digits(number: Word) -> Word:
    """A digit in each byte, the first lowest. All the parts are divided at once, by multiplying and shifting."""
    fours: Word = number // 10_000 | number % 10_000 << 32
    hundreds: Word = fours * 10486 >> 20 & PAIR_OF_HUNDREDS
    twos: Word = hundreds | (fours - 100 * hundreds) << 16
    tens: Word = twos * 103 >> 10 & FOUR_TENS
    return tens | (twos - 10 * tens) << 8
