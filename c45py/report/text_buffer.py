"""Text put together by a kernel, from numbered pieces and from float32 figures as printf writes them."""

from collections.abc import Sequence
from itertools import accumulate

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.core.buffers import grown
from c45py.core.text import as_bytes

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Bytes,
        Double,
        Doubles,
        Int,
        Longs,
        Text,
        Word,
        fabs,
        get_word,
        put_word,
        trunc,
    )
else:
    from c45py.core.machine import Bytes, Double, Doubles, Int, Longs, Text, Word, fabs, get_word, put_word, trunc

WORD = cython.declare(Int, 8)
ROOM_FOR_A_FIGURE = cython.declare(Int, 24)


@cython.final
@cython.cclass
class TextBuffer:
    """Pieces are copied a word at a time. What overshoots one is written over by the next."""

    def __init__(self, pieces: Sequence[str]) -> None:
        encoded = list(map(as_bytes, pieces))
        self.pieces: Text = memoryview(b"".join(encoded) + bytes(WORD))
        self.starts: Longs = view(np.array([0, *accumulate(map(len, encoded))], np.int64))
        self.powers: Doubles = view(np.array([10**exponent for exponent in range(10)], np.float64))
        self.text: Bytes = scratch(4096, np.uint8)
        self.size = 0

    @cython.cfunc
    def take(self) -> bytes:
        """All that has been put since the last time."""
        text = bytes(memoryview(self.text)[: self.size])
        self.size = 0
        return text

    @cython.cfunc
    @cython.exceptval(check=False)
    def width(self, piece: Int) -> Int:
        return self.starts[piece + 1] - self.starts[piece]

    @cython.cfunc
    def put(self, piece: Int) -> cython.void:
        width: Int = self.width(piece)
        self._reserve(width)
        done: Int = 0
        while done < width:
            put_word(self.text, self.size + done, get_word(self.pieces, self.starts[piece] + done))
            done += WORD
        self.size += width

    @cython.cfunc
    def repeat(self, piece: Int, times: Int) -> cython.void:
        """Put a piece that is no longer than a word."""
        width: Int = self.width(piece)
        self._reserve(width * times)
        word: Word = get_word(self.pieces, self.starts[piece])
        start: Int = self.size
        i: Int
        for i in range(times):
            put_word(self.text, start + i * width, word)
        self.size += width * times

    @cython.cfunc
    def put_bytes(self, text: bytes) -> cython.void:
        self._reserve(len(text))
        i: Int
        for i in range(len(text)):
            self.text[self.size + i] = text[i]
        self.size += len(text)

    @cython.cfunc
    def put_tenths(self, figure: Double) -> cython.void:
        """`%.1f`."""
        if 0 < figure < 1e9:
            self._put_decimal(_rounded(figure * 10), 1)
        else:
            self.put_bytes(b"%.1f" % figure)

    @cython.cfunc
    def put_general(self, figure: Double) -> cython.void:
        """`%g`: six digits, less the zeros that end them."""
        size: Double = fabs(figure)
        if not 1e-4 <= size < 999999.5:
            self.put_bytes(b"%g" % figure)
            return
        decimals: Int = 0
        while size * self.powers[decimals] < 100_000:
            decimals += 1
        units: Int = _rounded(size * self.powers[decimals])
        while decimals and units % 10 == 0:
            units, decimals = units // 10, decimals - 1
        self._put_decimal(-units if figure < 0 else units, decimals)

    @cython.cfunc
    @cython.inline
    def _reserve(self, room: Int) -> cython.void:
        if self.size + room + WORD > len(self.text):
            self.text = grown(self.text, self.size + room + WORD)

    @cython.cfunc
    @cython.inline
    def _put_decimal(self, units: Int, decimals: Int) -> cython.void:
        """Put a whole number with a point before its last `decimals` digits."""
        self._reserve(ROOM_FOR_A_FIGURE)
        self.text[self.size] = ord("-")
        start: Int = self.size + (units < 0)
        rest: Word = -units if units < 0 else units
        digits: Int = decimals + 1
        while digits < len(self.powers) and rest >= self.powers[digits]:
            digits += 1
        self.size = start + digits + (decimals > 0)
        self.text[start + digits - decimals] = ord(".")
        i: Int
        for i in range(digits):
            self.text[self.size - 1 - i - (i >= decimals > 0)] = ord("0") + rest % 10
            rest //= 10


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _rounded(figure: Double) -> Int:
    """To the nearest, and a half to the even one.

    A float32 times a power of ten up to 10^12 is exact in a double, so this is the only rounding, as in printf.
    """
    whole: Int = trunc(figure)
    return whole + (figure - whole > 0.5) + ((figure - whole == 0.5) & whole)
