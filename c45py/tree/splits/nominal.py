"""Rating nominal attributes, a run of them in each pass over the cases."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Role, Training

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Word,
        Words,
        f32,
        isnan,
        prefetch,
        trailing_zeros,
        trunc,
    )
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from cython.cimports.c45py.tree.splits.groups import GroupSearch
    from cython.cimports.c45py.tree.splits.ratings import Ratings
    from cython.cimports.c45py.tree.training.sequence import sums_are_rounded
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Word,
        Words,
        f32,
        isnan,
        prefetch,
        trailing_zeros,
        trunc,
    )
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from c45py.tree.splits.groups import GroupSearch
    from c45py.tree.splits.ratings import Ratings
    from c45py.tree.training.sequence import sums_are_rounded

GROUPED = cython.declare(Int, Role.GROUPED)


@cython.final
@cython.cclass
class NominalRater:
    def __init__(
        self, training: Training, columns: Columns, ratings: Ratings, table: Contingency, attributes: Ints
    ) -> None:
        """`attributes` is where the survey lists the nominal ones that the node may test."""
        self.roster, self.release8 = columns.roster, training.cases.schema.release8
        self.columns, self.ratings, self.table, self.attributes = columns, ratings, table, attributes
        self.groups = GroupSearch(table, ratings, training.most_groups)
        self.roles: Ints = view(training.roles)
        self.value_counts: Ints = view(training.value_counts)
        # For each class, its weight at each value of each attribute of the run, the unknowns' first. Zero between runs.
        self.sums: Doubles = scratch(int((training.value_counts + 1).sum()) * training.class_count, np.float64)
        self.counts: Ints = scratch(len(self.sums), np.int32)  # the same for whole cases
        self.offsets: Ints = scratch(len(training.roles), np.int32)  # of each one's first value
        self.values: Ints = scratch(training.most_branches + 1, np.int32)  # of each row of the table
        self.seen: Words = scratch(training.most_branches // 64 + 1, np.uint64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate(self, first: Int, last: Int, column: Int, min_cases: Int) -> Int:
        """Rate a run of the listed attributes, in a column's order (-1: the slots'). Returns `min_cases` anew."""
        self._tabulate(first, last, column)
        i: Int
        for i in range(first, last):
            attribute: Int = self.attributes[i]
            grouped: Flag = self.roles[attribute] == GROUPED
            self._fill_table(attribute, self.offsets[i])
            usable: Flag = self.table.known >= EPSILON if grouped else self.table.known > 0
            if not usable:
                self.ratings.gain[attribute] = NONE
                if grouped and self.release8:
                    min_cases = 1  # a quirk: release 8 lowers it while grouping, and here fails to restore it
            elif grouped:
                self._set_base()
                self.groups.search(attribute, self.values, self.value_counts[attribute], min_cases)
            else:
                self._set_base()
                self.ratings.gain[attribute] = self.table.gain(min_cases)
                self.ratings.split[attribute] = self.table.split()
            if self.ratings.verbosity >= 2 and not (usable and grouped):
                self._trace(attribute, usable)
        return min_cases

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tabulate(self, first: Int, last: Int, column: Int) -> cython.void:
        size: Int = self.roster.stop - self.roster.start
        rounding: Flag = not self.roster.whole and sums_are_rounded(size)
        self.stride = 0
        i: Int
        for i in range(first, last):
            self.offsets[i] = self.stride + 1
            self.stride += self.value_counts[self.attributes[i]] + 1

        stretch_weight: Single = 0
        position: Int
        for position in range(size):
            ahead: Int = number_of(self.roster.sequence.entries[self._slot(min(position + 12, size - 1), column)])
            prefetch(self.roster.sequence.values, ahead, self.attributes[first])
            prefetch(self.roster.sequence.values, ahead, self.attributes[last - 1])
            slot: Int = self._slot(position, column)
            case: Int = number_of(self.roster.sequence.entries[slot])
            part: Int = self.roster.labels[slot] * self.stride
            weight: Single = self.roster.weights[slot]
            stretch_weight = f32(stretch_weight + weight)
            if self.roster.whole:
                for i in range(first, last):
                    self.counts[part + self._cell(case, i)] += 1
            else:
                for i in range(first, last):
                    cell: Int = part + self._cell(case, i)
                    total: Double = self.sums[cell] + weight
                    self.sums[cell] = f32(total) if rounding else total
        self.stretch_weight = stretch_weight if rounding else self.roster.weight

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _cell(self, case: Int, listed: Int) -> Int:
        value: Single = self.roster.sequence.values[case, self.attributes[listed]]
        return self.offsets[listed] + trunc(value if value > -1 else -1)  # NaN is not above anything

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(self, position: Int, column: Int) -> Int:
        slot: Int = self.roster.start + position
        return slot if column < 0 else number_of(self.columns.entries[column * self.columns.length + slot])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _list_values(self, attribute: Int) -> Int:
        """List all the values, or if they outnumber the cases, only those present: the rest add nothing."""
        count: Int = self.value_counts[attribute]
        i: Int
        if count <= self.roster.stop - self.roster.start or self.table.shows_cells:
            for i in range(count):
                self.values[i + 1] = i
            return count
        one: Word = 1
        for i in range(self.roster.start, self.roster.stop):
            value: Single = self.roster.sequence.values[number_of(self.roster.sequence.entries[i]), attribute]
            if not isnan(value):
                self.seen[trunc(value) >> 6] |= one << (trunc(value) & 63)
        listed: Int = 0
        for i in range((count + 63) >> 6):
            while self.seen[i]:
                listed += 1
                self.values[listed] = 64 * i + trailing_zeros(self.seen[i])
                self.seen[i] &= self.seen[i] - 1
        return listed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fill_table(self, attribute: Int, offset: Int) -> cython.void:
        classes: Int = self.roster.class_count
        self.table.classes, self.table.branches = classes, self._list_values(attribute)
        self.values[0] = -1
        row: Int
        label: Int
        for row in range(self.table.branches + 1):
            start: Int = offset + self.values[row]
            total: Single = 0
            for label in range(classes):
                cell: Int = start + label * self.stride
                self.table.cells[row, label] = f32(self.counts[cell] if self.roster.whole else self.sums[cell])
                total = f32(total + self.table.cells[row, label])
                self.counts[cell], self.sums[cell] = 0, 0
            self.table.totals[row] = total
        self.table.weight = self.roster.weight
        self.table.known = f32(self.roster.weight - self.table.totals[0])
        self.table.known_share = f32(1 - f32(self.table.totals[0] / self.stretch_weight))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_base(self) -> cython.void:
        terms: Double = 0
        row: Int
        label: Int
        for label in range(self.table.classes):
            total: Single = 0
            for row in range(1, self.table.branches + 1):
                total = f32(total + self.table.cells[row, label])
            terms += self.table.x_lg_x(total)
        self.table.base = f32((self.table.x_lg_x(self.table.known) - terms) / self.table.known)

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace(self, attribute: Int, rated: Flag) -> cython.void:
        from c45py.tree.steps import NothingKnown, ValuesRated

        cells = self.table.snapshot(self.table.branches)
        split, gain = self.ratings.split[attribute], self.ratings.gain[attribute]
        self.ratings.trace.append(
            ValuesRated(attribute, cells, split, gain, None) if rated else NothingKnown(attribute)
        )
