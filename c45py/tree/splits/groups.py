"""Grouping a nominal attribute's values by greedy merging (Quinlan 1993, chapter 7)."""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from cython.cimports.c45py.tree.splits.mergers import Mergers
    from cython.cimports.c45py.tree.splits.ratings import Ratings
else:
    from c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from c45py.tree.splits.contingency import EPSILON, NONE, Contingency
    from c45py.tree.splits.mergers import Mergers
    from c45py.tree.splits.ratings import Ratings

# Fractional cases blur "has a case" and "has a class".
LEAST_VALUE_WEIGHT = cython.declare(Double, 0.5)
LEAST_CLASS_WEIGHT = cython.declare(Double, 0.1)
LEAST_IMPROVEMENT = cython.declare(Double, 1e-5)


@cython.final
@cython.cclass
class GroupSearch:
    """Groups are the table's rows, and so count from 1. Until the end, gains ask for one case a branch."""

    def __init__(self, table: Contingency, ratings: Ratings, most_groups: int) -> None:
        self.table, self.ratings = table, ratings
        self.gain = self.split = self.worth = 0.0
        self.mergers = Mergers(table, most_groups)
        self.group_of: Ints = scratch(len(table.totals), np.int32)  # of each row at first; 0 if absent

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search(self, attribute: Int, values: Ints, value_count: Int, min_cases: Int) -> cython.void:
        """Rate the attribute from the table, whose rows stand for `values`."""
        tracing: Flag = self.ratings.verbosity >= 2
        self._rate(1)
        if tracing:
            self._trace_values(attribute)
        self._form_groups()
        any_absent: Int = self.table.branches < value_count
        if self._merge_single_classes():
            self._rate(1)
            if tracing:
                self._trace_groups(False, self.table.branches)
        self._merge_pairs(attribute, values, min_cases)
        if self.worth <= 0:
            self.ratings.gain[attribute] = NONE
            return

        self.gain = self.table.gain(min_cases)
        self.worth = self.table.worth(self.split, self.gain, f32(EPSILON))
        self.ratings.gain[attribute], self.ratings.split[attribute] = self.gain, self.split
        self.ratings.branches[attribute] = self.table.branches + any_absent
        start: Int = self.ratings.groupings_start[attribute]
        i: Int
        for i in range(value_count):
            self.ratings.groupings[start + i] = self.table.branches
        for i in range(1, self.listed + 1):
            if self.group_of[i]:
                self.ratings.groupings[start + values[i]] = self.group_of[i] - 1
        if tracing:
            self._trace_groups(True, self.ratings.branches[attribute])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate(self, min_cases: Int) -> cython.void:
        self.gain, self.split = self.table.gain(min_cases), self.table.split()
        self.worth = self.table.worth(self.split, self.gain, f32(EPSILON))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _form_groups(self) -> cython.void:
        self.listed, self.table.branches = self.table.branches, 0
        row: Int
        for row in range(1, self.listed + 1):
            self.group_of[row] = 0
            if self.table.totals[row] > LEAST_VALUE_WEIGHT:
                self.table.branches += 1
                self.group_of[row] = self.table.branches
                self._copy_row(row, self.table.branches)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _merge_single_classes(self) -> Flag:
        """Merge the groups whose cases are all of one same class, and say whether there were any."""
        before: Int = self.table.branches
        x: Int = 1
        while x < self.table.branches:
            label: Int = 0
            while label < self.table.classes and self.table.cells[x, label] < LEAST_CLASS_WEIGHT:
                label += 1
            if label < self.table.classes and self._is_all(x, label):
                y: Int = x + 1
                while y <= self.table.branches:
                    if self._is_all(y, label):
                        self._merge(x, y)
                    else:
                        y += 1
            x += 1
        return self.table.branches < before

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _is_all(self, group: Int, label: Int) -> Flag:
        return self.table.cells[group, label] >= self.table.totals[group] - LEAST_CLASS_WEIGHT

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _merge_pairs(self, attribute: Int, values: Ints, min_cases: Int) -> cython.void:
        """Merge the best pair for as long as that helps, or with -g, until two groups are left."""
        half_gain: Single = f32(self.gain / 2.0)
        self.mergers.begin()
        while self.table.branches > 2:
            self.mergers.find_best(half_gain, min_cases)
            x: Int = self.mergers.best_x
            y: Int = self.mergers.best_y
            if not x or (not self.mergers.forced and self.mergers.best_worth < self.worth + LEAST_IMPROVEMENT):
                return
            self._merge(x, y)
            self.mergers.follow(x, y)
            self._rate(1)
            if self.ratings.verbosity >= 2:
                self._trace_merger(attribute, values, x, y)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _merge(self, x: Int, y: Int) -> cython.void:
        """Add y to x, and move the last group into y's place."""
        last: Int = self.table.branches
        i: Int
        for i in range(self.table.classes):
            self.table.cells[x, i] = f32(self.table.cells[x, i] + self.table.cells[y, i])
        self.table.totals[x] = f32(self.table.totals[x] + self.table.totals[y])
        self._copy_row(last, y)
        self.table.branches -= 1
        for i in range(1, self.listed + 1):
            self.group_of[i] = x if self.group_of[i] == y else y if self.group_of[i] == last else self.group_of[i]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _copy_row(self, source: Int, target: Int) -> cython.void:
        self.table.totals[target] = self.table.totals[source]
        label: Int
        for label in range(self.table.classes):
            self.table.cells[target, label] = self.table.cells[source, label]

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_values(self, attribute: Int) -> cython.void:
        from c45py.tree.steps import ValuesRated

        cells = self.table.snapshot(self.table.branches)
        self.ratings.trace.append(ValuesRated(attribute, cells, self.split, self.gain, self.worth))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_groups(self, final: Flag, rows: Int) -> cython.void:
        from c45py.tree.steps import GroupsRated

        self.ratings.trace.append(GroupsRated(final, self.table.snapshot(rows), self.split, self.gain, self.worth))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_merger(self, attribute: Int, values: Ints, x: Int, y: Int) -> cython.void:
        from c45py.tree.steps import GroupsMerged

        members = [values[row] for row in range(1, self.listed + 1) if self.group_of[row] == x]
        count = self.table.branches
        figures = self.split, self.gain, self.worth
        self.ratings.trace.append(GroupsMerged(attribute, (x, y), members, count, self.table.snapshot(count), *figures))
