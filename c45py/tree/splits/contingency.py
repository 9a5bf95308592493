"""A test's table of class weights by branch, and what it is worth (Quinlan 1993, chapters 2 and 3)."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Single, Singles, SingleTable, f32, trunc
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, Int, Single, Singles, SingleTable, f32, trunc

# Release 8's general slack. A gain exists if it is above -EPSILON, which NONE, as a float32, is not.
EPSILON = cython.declare(Double, 1e-3)
NONE = cython.declare(Single, f32(-1e-3))

# The greatest relative error of one rounding to float32.
ROUNDING = cython.declare(Double, 2.0**-24)


@cython.final
@cython.cclass
class Contingency:
    """Row 0 is the unknowns', and each branch has one after it. The very last is spare.

    Whoever fills it sets `branches`, `classes`, `totals`, the node's `weight`, the `known` weight and
    its `known_share`, and the `base` entropy of the known cases.
    """

    def __init__(self, most_branches: int, classes: int, logarithms: DoubleArray, by_gain: bool, shown: bool) -> None:
        self.cells: SingleTable = scratch((most_branches + 2, classes), np.float32)
        self.totals: Singles = scratch(most_branches + 2, np.float32)
        self.logarithms: Doubles = view(logarithms)
        self.by_gain, self.shows_cells = by_gain, shown
        self.branches: Int = 0
        self.classes: Int = 0
        self.weight: Single = 0
        self.known: Single = 0
        self.known_share: Single = 0
        self.base: Single = 0

    def snapshot(self, branches: int) -> list[list[float]]:
        """For a trace."""
        return np.asarray(self.cells)[: branches + 1].tolist() if self.shows_cells else []

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def x_lg_x(self, x: Single) -> Double:
        n: Int = trunc(x)
        return self.logarithms[n] if n == x and 0 <= n < len(self.logarithms) else x * lg(x)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def information(self, row: Int) -> Single:
        """The bits needed to tell the classes of all a row's cases."""
        total: Single = 0
        terms: Single = 0
        label: Int
        for label in range(self.classes):
            total = f32(total + self.cells[row, label])
            terms = f32(terms + self.x_lg_x(self.cells[row, label]))
        return f32(self.x_lg_x(total) - terms)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gain(self, min_cases: Int) -> Single:
        sizeable: Int = 0
        remaining: Single = 0
        row: Int
        for row in range(1, self.branches + 1):
            sizeable += self.totals[row] >= min_cases
        for row in range(1, self.branches + 1 if sizeable >= 2 else 0):
            remaining = f32(remaining + self.information(row))
        return self.gain_from(remaining, sizeable)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gain_from(self, remaining: Single, sizeable: Int) -> Single:
        """The gain of branches that leave this much information, of which so many have enough cases."""
        if self.known == 0 or sizeable < 2:
            return NONE
        return f32(self.known_share * f32(self.base - f32(remaining / self.known)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def split(self) -> Single:
        """The entropy of the division itself, with the unknowns as a branch."""
        total: Single = 0
        terms: Single = 0
        row: Int
        for row in range(self.branches + 1):
            total = f32(total + self.totals[row])
            terms = f32(terms + self.x_lg_x(self.totals[row]))
        return self.split_from(total, terms)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def split_from(self, total: Single, terms: Single) -> Single:
        return f32(f32(self.x_lg_x(total) - terms) / self.weight)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def worth(self, split: Single, gain: Single, floor: Single) -> Single:
        """The gain ratio, if the gain reaches the floor; or with -g, the gain."""
        if self.by_gain:
            return gain if gain > -EPSILON and split > 0 else NONE
        return f32(gain / split) if gain >= floor - EPSILON and split > EPSILON else NONE
