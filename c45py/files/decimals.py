"""Decimal text to float32, with the bits that `strtod` and then rounding give."""

import cython
import numpy as np

from c45py.core.arrays import view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Int, Single, Text, Word, f32, get_word, trailing_zeros, trunc
else:
    from c45py.core.machine import Double, Int, Single, Text, Word, f32, get_word, trailing_zeros, trunc

POWERS_OF_TEN = np.array([float(10**power) for power in range(65)])


@cython.final
@cython.cclass
class Decimals:
    """Reads the numbers in `text`, which must have eight spare bytes at its end."""

    def __init__(self, mark: str) -> None:
        self.text: Text = memoryview(b"")
        self.mark = ord(mark)
        self.powers = view(POWERS_OF_TEN)
        self.digits = self.value = 0.0
        self.point = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read(self, start: Int) -> Int:
        """Set `value` and return where the number ends, or return `start` if it is none that this can settle."""
        negative: Int = self.text[start] == ord("-")
        first: Int = start + (negative | (self.text[start] == ord("+")))
        at: Int = self._digits(first, self.mark)
        if at - first == (self.point < at):
            return start
        places: Int = max(at - self.point - 1, 0)
        if at - first > 15 or self.text[at] | 0x20 == ord("e"):
            return self._finish(start, at, places, negative)
        # Both operands are exact, so the quotient is the nearest double.
        self.value = f32((1 - 2 * negative) * trunc(self.digits) / self.powers[places])
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _digits(self, at: Int, mark: Int) -> Int:
        """Read digits and one `mark`, up to seven bytes at a time, and return where they end.

        Sets `digits` to the whole number that they spell, and `point` to the mark's place, or else to that end.
        """
        each_byte: Word = 0x0101010101010101
        last_bit: Word = 0x8000000000000000
        digits: Double = 0
        point: Int = -1
        length: Int = 7
        while length == 7:
            word: Word = get_word(self.text, at) ^ each_byte * ord("0")
            others: Word = (word + each_byte * (0x80 - 10) | word) & each_byte * 0x80 | last_bit
            length = trailing_zeros(others) >> 3
            count: Int = length
            if self.text[at + length] == mark and point < 0 and length < 7:
                point = at + length
                before: Word = (others ^ others - 1) >> 8
                word = word & before | word >> 8 & ~before
                length = trailing_zeros(others & others - 1) >> 3
                count = length - 1
            number: Int = _number(word << 8 << 56 - 8 * count)
            digits = digits * self.powers[count] + number
            at += length
        self.digits, self.point = digits, at if point < 0 else point
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self, start: Int, at: Int, places: Int, minus: Int) -> Int:
        """The rest of `read`, for a number with an exponent or many digits."""
        digits: Double = self.digits
        power: Int = -places
        if self.text[at] | 0x20 == ord("e"):
            negative: Int = self.text[at + 1] == ord("-")
            first: Int = at + 1 + (negative | (self.text[at + 1] == ord("+")))
            at = self._digits(first, -1)
            if not 0 < at - first < 8:
                return start
            power += (1 - 2 * negative) * trunc(self.digits)
        size: Int = max(power, -power)
        if size >= len(self.powers):
            return start
        near: Double = digits / self.powers[size] if power < 0 else digits * self.powers[size]
        # Below 2^53 and 10^22 the operands are exact. Otherwise the digits of any finite double were rounded under
        # 100 times, by 2^−53 at most, so the true number is within 2^−45: if both ends round alike, so does it.
        slack: Double = 0 if digits < 2.0**53 and size <= 22 else 2.0**-45
        lower: Single = f32(near * (1 - slack))
        if lower != f32(near * (1 + slack)) or lower >= 2.0**128:
            return start
        self.value = f32((1 - 2 * minus) * lower + 0.0)  # adding 0 turns −0 into 0
        return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _number(word: Word) -> Int:
    """Eight digits' values, a byte each, as one number: neighbours merge into pairs, then fours, then all."""
    low_bytes: Word = 0x00FF00FF00FF00FF
    low_pairs: Word = 0x0000FFFF0000FFFF
    word = word * (10 << 8 | 1) >> 8 & low_bytes
    word = word * (100 << 16 | 1) >> 16 & low_pairs
    return (word & 0xFFFF) * 10000 + (word >> 32)
