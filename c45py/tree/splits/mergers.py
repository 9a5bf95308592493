"""Finding the best pair of value groups to merge."""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Single,
        Singles,
        SingleTable,
        f32,
        fabs,
    )
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE, ROUNDING, Contingency
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Single, Singles, SingleTable, f32, fabs
    from c45py.tree.splits.contingency import EPSILON, NONE, ROUNDING, Contingency


@cython.final
@cython.cclass
class Mergers:
    """Remembers each group's and each pair's information and total·lg total, so that a pair is cheap to judge."""

    def __init__(self, table: Contingency, most_groups: int) -> None:
        self.table = table
        size = most_groups + 1
        self.information: Singles = scratch(size, np.float32)
        self.term: Doubles = scratch(size, np.float64)
        self.pair_information: SingleTable = scratch((size, size), np.float32)
        self.pair_term: DoubleTable = scratch((size, size), np.float64)
        self.best_x = self.best_y = 0
        self.best_gain = self.best_split_info = self.best_ratio = 0.0
        self.forced = False

    def begin(self) -> cython.void:
        x: Int
        for x in range(1, self.table.branches + 1 if self.table.branches > 2 else 0):
            self._measure(x, x - 1)

    def follow(self, x: Int, y: Int) -> cython.void:
        """Catch up with the table, in which y has been merged into x."""
        last: Int = self.table.branches + 1  # it has moved into y's place
        self.information[y], self.term[y] = self.information[last], self.term[last]
        z: Int
        for z in range(1, last):
            self.pair_information[min(y, z), max(y, z)] = self.pair_information[z, last]
            self.pair_term[min(y, z), max(y, z)] = self.pair_term[z, last]
        self._measure(x, self.table.branches if self.table.branches > 2 else 0)

    def _measure(self, x: Int, others: Int) -> cython.void:
        """Measure a group alone, and paired with each of the first groups."""
        self.information[x] = self.table.information(x)
        self.term[x] = self.table.x_lg_x(self.table.totals[x])
        spare_row: Int = len(self.table.totals) - 1
        y: Int
        for y in range(1, others + 1):
            self.table.add_rows(x, y, spare_row)
            self.pair_information[min(x, y), max(x, y)] = self.table.information(spare_row)
            self.pair_term[min(x, y), max(x, y)] = self.table.x_lg_x(self.table.totals[spare_row])

    def find_best(self, half_gain: Single, min_cases: Int) -> cython.void:
        """Set `best_x` and `best_y`, or 0 for no pair, and whether the merger is `forced`."""
        sizeable: Int = 0
        largest: Int = 1
        x: Int
        y: Int
        for x in range(1, self.table.branches + 1):
            sizeable += self.table.totals[x] >= min_cases
            if self.table.totals[x] > self.table.totals[largest]:
                largest = x
        # Merging the largest of few sizeable groups could leave only one.
        barred: Int = largest if sizeable < 3 else 0
        self.forced = self.table.by_gain or sizeable < 2
        self.half_gain, self.best_gain, self.best_ratio = half_gain, NONE, 0
        self.best_x = self.best_y = 0
        self._sum_groups()
        for x in range(1, self.table.branches):
            for y in range(x + 1, self.table.branches + 1):
                if self._may_win(x, y) and x != barred and y != barred:
                    self._try(x, y)

    def _sum_groups(self) -> cython.void:
        """Sum the groups' figures exactly, and bound how far release 8's float32 sums can be from such sums.

        Each step of a running sum errs by at most ROUNDING times the sum of the terms' sizes, and a few more
        roundings follow. Information sums to at most known·(lg classes + 1), and the terms of a split to at most
        total·lg total + rows; the split also takes the error of its total, lg total + 2 times over.
        """
        rows: Int = self.table.branches + 1
        total: Double = self.table.totals[0]
        terms: Double = self.table.x_lg_x(self.table.totals[0])
        self.all_information = 0.0
        x: Int
        for x in range(1, rows):
            total += self.table.totals[x]
            terms += self.term[x]
            self.all_information += self.information[x]
        self.all_split_info = total * lg(total) - terms
        known: Double = max(total - self.table.totals[0], self.table.known)
        self.gain_noise = ROUNDING * (rows + 8) * (known / self.table.known) * (lg(self.table.classes) + 1)
        self.split_info_noise = ROUNDING * (rows + 8) * (total * (2 * fabs(lg(total)) + 2) + rows) / self.table.weight

    def _may_win(self, x: Int, y: Int) -> Flag:
        """False only if the pair cannot replace the best, even with the most gain and least split that noise allows."""
        if self.best_ratio <= 0 or self.table.shows_cells:
            return True
        remaining: Double = self.all_information + self.pair_information[x, y]
        remaining -= self.information[x] + cython.cast(Double, self.information[y])
        most_gain: Double = self.table.known_share * (self.table.base - remaining / self.table.known + self.gain_noise)
        if self.best_gain < self.half_gain <= most_gain:
            return True
        if self.table.by_gain:
            return most_gain >= self.best_ratio
        split_info: Double = (
            self.all_split_info - self.pair_term[x, y] + self.term[x] + self.term[y]
        ) / self.table.weight
        return most_gain >= self.best_ratio * (split_info - self.split_info_noise)

    def _try(self, x: Int, y: Int) -> cython.void:
        """Evaluate the table as the merger would leave it, with the last group in y's place."""
        last: Int = self.table.branches
        remaining: Single = 0
        sizeable: Int = 0
        total: Single = self.table.totals[0]
        terms: Single = f32(self.table.x_lg_x(total))
        place: Int
        for place in range(1, last):
            row: Int = last if place == y else place
            weight: Single = f32(self.table.totals[x] + self.table.totals[y]) if row == x else self.table.totals[row]
            remaining = f32(remaining + (self.pair_information[x, y] if row == x else self.information[row]))
            terms = f32(terms + (self.pair_term[x, y] if row == x else self.term[row]))
            total = f32(total + weight)
            sizeable += weight >= 1
        gain: Single = self.table.gain_from(remaining, sizeable)
        split_info: Single = self.table.split_info_from(total, terms)
        gain_ratio: Single = self.table.gain_ratio(split_info, gain, f32(EPSILON))
        if (
            self.best_gain < self.half_gain <= gain
            or gain_ratio >= self.best_ratio
            or (self.forced and not self.best_x)
        ):
            self.best_x, self.best_y, self.best_gain, self.best_ratio = x, y, gain, gain_ratio
            self.best_split_info = split_info
