"""The random numbers of glibc's `random()`, which release 8 draws."""

import cython
import numpy as np

from c45py.core.arrays import view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Longs, trunc
else:
    from c45py.core.machine import Double, Doubles, Int, Ints, Longs, trunc

# Each number is the sum of those 31 and 3 before it.
LONG_LAG = cython.declare(Int, 31)
SHORT_LAG = cython.declare(Int, 3)
LOW_32_BITS = cython.declare(Int, 0xFFFFFFFF)
DISCARDED = 310


@cython.final
@cython.cclass
class RandomStream:
    recent: Longs
    oldest: Int

    def __init__(self, seed: int = 0) -> None:
        """Seed 0 gives release 8's stream."""
        seeds = [(seed + 1) * pow(16807, i, 2**31 - 1) % (2**31 - 1) for i in range(LONG_LAG)]
        self.recent = view(np.array(seeds, np.int64))
        self.oldest = SHORT_LAG
        for _ in range(DISCARDED):
            self.draw()

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def draw(self) -> Double:
        """The next number, from 0 up to but not including 1."""
        later: Int = (self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG
        number: Int = (self.recent[self.oldest] + self.recent[later]) & LOW_32_BITS
        self.recent[self.oldest] = number
        self.oldest = (self.oldest + 1) % LONG_LAG
        return (number >> 1) / 2147483648.0

    def fill(self, numbers: Doubles) -> None:
        i: Int
        for i in range(len(numbers)):
            numbers[i] = self.draw()

    def shuffle(self, order: Ints) -> None:
        count: Int = len(order)
        i: Int
        for i in range(count):
            other: Int = trunc(i + (count - i) * self.draw())
            order[i], order[other] = order[other], order[i]
