"""Decimal text to float32, with the bits that `strtod` and then rounding give."""

import cython
import numpy as np

from c45py.core.arrays import view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Single, Text, Word, f32, get_word, trailing_zeros
else:
    from c45py.core.machine import Double, Flag, Int, Single, Text, Word, f32, get_word, trailing_zeros

POWERS_OF_TEN = np.array([float(10**power) for power in range(65)])


@cython.final
@cython.cclass
class Decimals:
    """Reads the numbers in `text`, which must have eight spare bytes at its end."""

    def __init__(self, mark: str) -> None:
        self.text: Text = memoryview(b"")
        self.mark = ord(mark)
        self.powers = view(POWERS_OF_TEN)
        self.number = 0.0
        self.point = self.length = self.count = 0

    def read(self, start: Int) -> Int:
        """Return where the number ends, or `start` if it is none that this can settle.

        Sets `number`, which rounds to the right float32. If it has over seven digits, the end is negated.
        """
        negative: Int = self.text[start] == ord("-")
        first: Int = start + (negative | (self.text[start] == ord("+")))
        self.point = -1
        number: Int = self._piece(first, self.mark)
        at: Int = first + self.length
        if self.length == 7 or self.text[at] | 0x20 == ord("e") or not self.count:
            return self._finish(start, at, number, negative)
        # Both operands are exact, so the quotient is the nearest double.
        self.number = (1 - 2 * negative) * number / self.powers[self._places(at)]
        return at

    def _piece(self, at: Int, mark: Int) -> Int:
        """The whole number that up to seven bytes of digits spell, with perhaps one `mark` among them.

        Sets `length` to the bytes taken, `count` to the digits, and `point` to the mark's place if it is met.
        """
        each_byte: Word = 0x0101010101010101
        last_bit: Word = 0x8000000000000000
        word: Word = get_word(self.text, at) ^ each_byte * ord("0")
        others: Word = (word + each_byte * (0x80 - 10) | word) & each_byte * 0x80 | last_bit
        self.count = self.length = trailing_zeros(others) >> 3
        if self.text[at + self.length] == mark and self.length < 7:
            self.point = at + self.length
            before: Word = (others ^ others - 1) >> 8
            word = word & before | word >> 8 & ~before
            self.length = trailing_zeros(others & others - 1) >> 3
            self.count = self.length - 1
        return _number(word << 8 << 56 - 8 * self.count)

    def _places(self, end: Int) -> Int:
        return end - self.point - 1 if self.point >= 0 else 0

    def _finish(self, start: Int, at: Int, digits: Double, minus: Int) -> Int:
        """The rest of `read`, for a number that may go on after its first piece."""
        if not self.count:
            return start
        while self.length == 7:
            number: Int = self._piece(at, self.mark if self.point < 0 else -1)
            digits = digits * self.powers[self.count] + number
            at += self.length
        is_long: Flag = at - start - minus - (self.point >= 0) > 7
        power: Int = -self._places(at)
        if self.text[at] | 0x20 == ord("e"):
            negative: Int = self.text[at + 1] == ord("-")
            at += 1 + (negative | (self.text[at + 1] == ord("+")))
            power += (1 - 2 * negative) * self._piece(at, -1)
            if not 0 < self.length < 7:
                return start
            at += self.length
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
        self.number = (1 - 2 * minus) * near if lower else 0.0  # never −0, even once rounded
        return -at if is_long else at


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
