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

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read(self, start: Int) -> Int:
        """Set `value` and return where the number ends, or return `start` if it is none that this can settle."""
        negative: Int = self.text[start] == ord("-")
        first: Int = start + (negative | (self.text[start] == ord("+")))
        self.digits = 0
        at: Int = self._append_digits(first)
        whole: Int = at - first
        places: Int = 0
        if self.text[at] == self.mark:
            places = self._append_digits(at + 1) - (at + 1)
            at += places + 1
        if not whole + places:
            return start
        sign: Double = 1 - 2 * negative
        if whole + places > 15 or self.text[at] | 0x20 == ord("e"):
            return self._finish(start, at, places, sign)
        # Both operands are exact, so the quotient is the nearest double. Adding 0 turns −0 into 0.
        self.value = f32(sign * self.digits / self.powers[places] + 0.0)
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _append_digits(self, at: Int) -> Int:
        """Add a run of digits to the right of `digits`, up to seven at a time, and return where it ends."""
        each_byte: Word = 0x0101010101010101
        low_bytes: Word = 0x00FF00FF00FF00FF
        low_pairs: Word = 0x0000FFFF0000FFFF
        last_bit: Word = 0x8000000000000000
        count: Int = 7
        while count == 7:
            word: Word = get_word(self.text, at) ^ each_byte * ord("0")
            over_nine: Word = (word + each_byte * (0x80 - 10) | word) & each_byte * 0x80
            count = trailing_zeros(over_nine | last_bit) >> 3
            # With zeros in front, neighbouring digits merge into pairs, then fours, then one number.
            word = word << 8 << 56 - 8 * count
            word = word * 10 + (word >> 8 & low_bytes) & low_bytes
            word = word * 100 + (word >> 16) & low_pairs
            number: Int = (word & 0xFFFF) * 10000 + (word >> 32)
            self.digits = self.digits * self.powers[count] + number
            at += count
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self, start: Int, at: Int, places: Int, sign: Double) -> Int:
        """The rest of `read`, for a number with an exponent or many digits."""
        digits: Double = self.digits
        power: Int = -places
        if self.text[at] | 0x20 == ord("e"):
            negative: Int = self.text[at + 1] == ord("-")
            first: Int = at + 1 + (negative | (self.text[at + 1] == ord("+")))
            self.digits = 0
            at = self._append_digits(first)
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
        self.value = f32(sign * lower + 0.0)
        return at
