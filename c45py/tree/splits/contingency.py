"""A test's table of class weights by branch, with its gain and gain ratio (Quinlan 1993, chapters 2 and 3)."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Singles,
        SingleTable,
        f32,
        trunc,
    )
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, SingleTable, f32, trunc

# Release 8's general slack. A gain exists if it is above -EPSILON, which NONE, as a float32, is not.
EPSILON = cython.declare(Double, 1e-3)
NONE = cython.declare(Single, f32(-1e-3))

# The greatest relative error of one rounding to float32.
ROUNDING = cython.declare(Double, 2.0**-24)


@cython.final
@cython.cclass
class Contingency:
    """Row 0 is the unknowns', and each branch has one after it. The very last is spare."""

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

    def set_shape(self, branches: Int, classes: Int) -> cython.void:
        self.branches, self.classes = branches, classes

    def set_weights(self, weight: Single, unknown: Single, known_share: Single) -> cython.void:
        """Of the node, and of its cases that lack the value."""
        self.weight, self.totals[0], self.known, self.known_share = weight, unknown, f32(weight - unknown), known_share

    def set_row(self, row: Int, weights: Singles, places: Ints, total: Single) -> cython.void:
        """Each class's weight stands at its place in `weights`."""
        self.totals[row] = total
        label: Int
        for label in range(self.classes):
            self.cells[row, label] = weights[places[label]]

    def take_rows(
        self, starts: Ints, offset: Int, stride: Int, counts: Ints, sums: Doubles, counted: Flag
    ) -> cython.void:
        """Move each row out of `counts` or `sums`, from `offset + starts[row]` on, its classes `stride` apart."""
        row: Int
        label: Int
        for row in range(self.branches + 1):
            total: Single = 0
            for label in range(self.classes):
                cell: Int = offset + starts[row] + label * stride
                self.cells[row, label] = f32(counts[cell] if counted else sums[cell])
                total = f32(total + self.cells[row, label])
                counts[cell], sums[cell] = 0, 0
            self.totals[row] = total

    def add_rows(self, x: Int, y: Int, target: Int) -> cython.void:
        self.totals[target] = f32(self.totals[x] + self.totals[y])
        label: Int
        for label in range(self.classes):
            self.cells[target, label] = f32(self.cells[x, label] + self.cells[y, label])

    def copy_row(self, source: Int, target: Int) -> cython.void:
        self.totals[target] = self.totals[source]
        label: Int
        for label in range(self.classes):
            self.cells[target, label] = self.cells[source, label]

    def set_base_from_row(self, row: Int) -> cython.void:
        """`base` is the known cases' entropy. Release 8 rounds it one way for a threshold, and another for values."""
        self.base = f32(self.information(row) / self.known)

    def set_base_from_branches(self) -> cython.void:
        terms: Double = 0
        row: Int
        label: Int
        for label in range(self.classes):
            total: Single = 0
            for row in range(1, self.branches + 1):
                total = f32(total + self.cells[row, label])
            terms += self.x_lg_x(total)
        self.base = f32((self.x_lg_x(self.known) - terms) / self.known)

    def x_lg_x(self, x: Single) -> Double:
        n: Int = trunc(x)
        return self.logarithms[n] if n == x and 0 <= n < len(self.logarithms) else x * lg(x)

    def information(self, row: Int) -> Single:
        """The bits needed to tell the classes of all a row's cases."""
        total: Single = 0
        terms: Single = 0
        label: Int
        for label in range(self.classes):
            total = f32(total + self.cells[row, label])
            terms = f32(terms + self.x_lg_x(self.cells[row, label]))
        return f32(self.x_lg_x(total) - terms)

    def gain(self, min_cases: Int) -> Single:
        sizeable: Int = 0
        remaining: Single = 0
        row: Int
        for row in range(1, self.branches + 1):
            sizeable += self.totals[row] >= min_cases
        for row in range(1, self.branches + 1 if sizeable >= 2 else 0):
            remaining = f32(remaining + self.information(row))
        return self.gain_from(remaining, sizeable)

    def gain_from(self, remaining: Single, sizeable: Int) -> Single:
        """The gain of branches that leave this much information, of which so many have enough cases."""
        if self.known == 0 or sizeable < 2:
            return NONE
        return f32(self.known_share * f32(self.base - f32(remaining / self.known)))

    def split_info(self) -> Single:
        """The entropy of the division itself, with the unknowns as a branch."""
        total: Single = 0
        terms: Single = 0
        row: Int
        for row in range(self.branches + 1):
            total = f32(total + self.totals[row])
            terms = f32(terms + self.x_lg_x(self.totals[row]))
        return self.split_info_from(total, terms)

    def split_info_from(self, total: Single, terms: Single) -> Single:
        return f32(f32(self.x_lg_x(total) - terms) / self.weight)

    def gain_ratio(self, split_info: Single, gain: Single, floor: Single) -> Single:
        """The gain ratio, if the gain reaches the floor; or with -g, the gain."""
        if self.by_gain:
            return gain if gain > -EPSILON and split_info > 0 else NONE
        return f32(gain / split_info) if gain >= floor - EPSILON and split_info > EPSILON else NONE
