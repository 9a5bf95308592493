"""Text that a kernel puts together from numbered pieces and from figures. It needs no NumPy."""

from array import array
from collections.abc import Iterable
from itertools import accumulate

import cython

from c45py.core.buffers import Buffer, grown, zeros
from c45py.core.text import as_bytes

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Bytes,
        Double,
        Flag,
        Int,
        Longs,
        LongTable,
        Text,
        Word,
        fabs,
        get_word,
        put_word,
        trailing_zeros,
        trunc,
    )
else:
    from c45py.core.machine import (
        Bytes,
        Double,
        Flag,
        Int,
        Longs,
        LongTable,
        Text,
        Word,
        fabs,
        get_word,
        put_word,
        trailing_zeros,
        trunc,
    )

MOST_DECIMALS = 8
POWERS_OF_TEN = array("q", [10**power for power in range(MOST_DECIMALS + 1)])
WORD = cython.declare(Int, 8)
ROOM_FOR_A_FIGURE = cython.declare(Int, 48)
ZEROS = cython.declare(Word, 0x3030303030303030)
SPACES = cython.declare(Word, 0x2020202020202020)
LAST_DIGIT = cython.declare(Word, 0x0100000000000000)
# Masks for the digits of a number that is being split within a word.
PAIR_OF_HUNDREDS = cython.declare(Word, 0x0000007F0000007F)
FOUR_TENS = cython.declare(Word, 0x000F000F000F000F)


@cython.final
@cython.cclass
class Pieces:
    """Texts that are known by their numbers. Threads may share them."""

    def __init__(self, pieces: Iterable[str]) -> None:
        encoded = list(map(as_bytes, pieces))
        self.text: Text = memoryview(b"".join([*encoded, bytes(WORD)]))
        self.starts: Longs = memoryview(array("q", accumulate(map(len, encoded), initial=0)))

    def width(self, piece: Int) -> Int:
        return self.starts[piece + 1] - self.starts[piece]


@cython.final
@cython.cclass
class TextBuffer:
    """Text is copied a word at a time. What overshoots one piece is written over by the next."""

    def __init__(self, room: int) -> None:
        """It grows if it needs more."""
        self.text: Bytes = zeros(room + ROOM_FOR_A_FIGURE, "B")
        self.powers: Longs = memoryview(POWERS_OF_TEN)
        self.size = 0

    def take(self) -> Buffer:
        """All that has been put since the last time. What is put next overwrites it."""
        size, self.size = self.size, 0
        return memoryview(self.text)[:size]

    def put(self, pieces: Pieces, piece: Int) -> Int:
        self._copy(pieces.text, pieces.starts[piece], pieces.starts[piece + 1])
        return 0

    def put_again(self, start: Int, stop: Int) -> Int:
        """What was put between these two sizes."""
        self._reserve(stop - start)  # first, since growing moves the source
        return self._copy(self.text, start, stop)

    def repeat(self, pieces: Pieces, piece: Int, times: Int) -> Int:
        _: Int
        for _ in range(times):
            self.put(pieces, piece)
        return 0

    def put_bytes(self, text: bytes) -> cython.void:
        self._copy(memoryview(text + bytes(WORD)), 0, len(text))

    def put_rows(self, text: bytes, starts: LongTable, stops: LongTable, width: Int) -> None:
        """A line for each row of `starts` and `stops`, with commas between its ranges of `text`."""
        source: Text = memoryview(text + bytes(WORD))
        row: Int
        column: Int
        for row in range(len(starts)):
            for column in range(width):
                self._copy(source, starts[row, column], stops[row, column])
                self.text[self.size] = ord(",") if column < width - 1 else ord("\n")
                self.size += 1

    def put_decimal(self, units: Int, decimals: Int, fewest: Int, width: Int) -> Int:
        """A whole number with a point before its last `decimals` digits. Trailing zeros go, down to `fewest` digits.

        Spaces on the left make up the `width`.
        """
        self._reserve(ROOM_FOR_A_FIGURE + width)
        scaled: Word = max(units, -units) * self.powers[WORD - decimals]
        whole: Word = scaled // 100_000_000
        fraction: Word = _eight_digits(scaled % 100_000_000)
        kept: Int = 0
        place: Int
        for place in range(8):
            kept += fraction >> 8 * place != 0
        kept = max(kept, fewest)
        is_long: Flag = whole >= 100_000_000
        leading: Word = whole << 56 if whole < 10 else _eight_digits(whole // 100_000_000 if is_long else whole)
        blanks: Int = trailing_zeros(leading | LAST_DIGIT) >> 3
        at: Int = self.size
        start: Int = at + max(0, width - (units < 0) - 8 * is_long - (8 - blanks) - kept - (kept > 0))
        while at < start:
            put_word(self.text, at, SPACES)
            at += WORD
        self.text[start] = ord("-")
        at = start + (units < 0)
        put_word(self.text, at, (leading | ZEROS) >> 8 * blanks)
        at += 8 - blanks
        if is_long:
            put_word(self.text, at, _eight_digits(whole % 100_000_000) | ZEROS)
            at += WORD
        self.text[at] = ord(".")
        put_word(self.text, at + 1, fraction | ZEROS)
        self.size = at + kept + (kept > 0)
        return 0

    def put_tenths(self, figure: Double) -> cython.void:
        """A float32 as `%.1f`."""
        if 0 < figure < 1e9:
            self.put_decimal(_rounded(figure * 10), 1, 1, 0)
        else:
            self.put_bytes(b"%.1f" % figure)

    def put_general(self, figure: Double) -> cython.void:
        """A float32 as `%g`: six digits, less the zeros that end them."""
        size: Double = fabs(figure)
        if not 0.00101 <= size < 999999.5:
            self.put_bytes(b"%g" % figure)
            return
        decimals: Int = 0
        while size * self.powers[decimals] < 100_000:
            decimals += 1
        units: Int = _rounded(size * self.powers[decimals])
        self.put_decimal(-units if figure < 0 else units, decimals, 0, 0)

    def _copy(self, source: Text, start: Int, stop: Int) -> Int:
        self._reserve(stop - start)
        at: Int = self.size
        self.size += stop - start
        put_word(self.text, at, get_word(source, start))
        while start + WORD < stop:
            start, at = start + WORD, at + WORD
            put_word(self.text, at, get_word(source, start))
        return 0

    def _reserve(self, room: Int) -> Int:
        if self.size + room + WORD > len(self.text):
            self._grow(self.size + room + WORD)
        return 0

    def _grow(self, room: Int) -> Int:
        self.text = grown(self.text, room)
        return 0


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


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _rounded(figure: Double) -> Int:
    """To the nearest, and a half to the even one.

    A float32 times a power of ten up to 10^12 is exact in a double, so this is the only rounding, as in printf.
    """
    whole: Int = trunc(figure)
    return whole + (figure - whole > 0.5) + ((figure - whole == 0.5) & whole)
