"""Grouping a nominal attribute's values by greedy merging (Quinlan 1993, chapter 7)."""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, Contingency
    from cython.cimports.c45py.tree.splits.mergers import Mergers
else:
    from c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.contingency import EPSILON, Contingency
    from c45py.tree.splits.mergers import Mergers

# Fractional cases blur "has a case" and "has a class".
LEAST_VALUE_WEIGHT = cython.declare(Double, 0.5)
LEAST_CLASS_WEIGHT = cython.declare(Double, 0.1)
LEAST_IMPROVEMENT = cython.declare(Double, 1e-5)


@cython.final
@cython.cclass
class GroupSearch:
    """Groups are the table's rows, and so count from 1. Until the end, gains ask for one case a branch."""

    def __init__(self, table: Contingency, splits: BestSplits, most_groups: int) -> None:
        self.table, self.splits = table, splits
        self.gain = self.split_info = self.gain_ratio = 0.0
        self.mergers = Mergers(table, most_groups)
        self.group_of: Ints = scratch(len(table.totals), np.int32)  # of each row at first; 0 if absent

    def search(self, attribute: Int, values: Ints, value_count: Int, min_cases: Int) -> cython.void:
        """Evaluate the attribute from the table, whose rows stand for `values`."""
        tracing: Flag = self.splits.verbosity >= 2
        self._evaluate(1)
        if tracing:
            self._trace_values(attribute)
        self._form_groups()
        any_absent: Int = self.table.branches < value_count
        if self._merge_single_classes():
            self._evaluate(1)
            if tracing:
                self._trace_groups(False, self.table.branches)
        self._merge_pairs(attribute, values, min_cases)
        if self.gain_ratio <= 0:
            return

        self.gain = self.table.gain(min_cases)
        self.gain_ratio = self.table.gain_ratio(self.split_info, self.gain, f32(EPSILON))
        self.splits.record(attribute, self.gain, self.split_info, 0)
        self.splits.start_groups(attribute, self.table.branches, any_absent)
        row: Int
        for row in range(1, self.listed + 1):
            if self.group_of[row]:
                self.splits.put_in_group(attribute, values[row], self.group_of[row] - 1)
        if tracing:
            self._trace_groups(True, self.splits.branches[attribute])

    def _evaluate(self, min_cases: Int) -> cython.void:
        self.gain, self.split_info = self.table.gain(min_cases), self.table.split_info()
        self.gain_ratio = self.table.gain_ratio(self.split_info, self.gain, f32(EPSILON))

    def _form_groups(self) -> cython.void:
        self.listed = self.table.branches
        groups: Int = 0
        row: Int
        for row in range(1, self.listed + 1):
            self.group_of[row] = 0
            if self.table.totals[row] > LEAST_VALUE_WEIGHT:
                groups += 1
                self.group_of[row] = groups
                self.table.copy_row(row, groups)
        self.table.set_shape(groups, self.table.classes)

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

    def _is_all(self, group: Int, label: Int) -> Flag:
        return self.table.cells[group, label] >= self.table.totals[group] - LEAST_CLASS_WEIGHT

    def _merge_pairs(self, attribute: Int, values: Ints, min_cases: Int) -> cython.void:
        """Merge the best pair for as long as that helps, or with -g, until two groups are left."""
        half_gain: Single = f32(self.gain / 2.0)
        self.mergers.begin()
        while self.table.branches > 2:
            self.mergers.find_best(half_gain, min_cases)
            x: Int = self.mergers.best_x
            y: Int = self.mergers.best_y
            if not x or (not self.mergers.forced and self.mergers.best_ratio < self.gain_ratio + LEAST_IMPROVEMENT):
                return
            self._merge(x, y)
            self.mergers.follow(x, y)
            self.gain, self.split_info = self.mergers.best_gain, self.mergers.best_split_info
            self.gain_ratio = self.mergers.best_ratio
            if self.splits.verbosity >= 2:
                self._trace_merger(attribute, values, x, y)

    def _merge(self, x: Int, y: Int) -> cython.void:
        """Add y to x, and move the last group into y's place."""
        last: Int = self.table.branches
        self.table.add_rows(x, y, x)
        self.table.copy_row(last, y)
        self.table.set_shape(last - 1, self.table.classes)
        i: Int
        for i in range(1, self.listed + 1):
            self.group_of[i] = x if self.group_of[i] == y else y if self.group_of[i] == last else self.group_of[i]

    def _trace_values(self, attribute: Int) -> cython.void:
        from c45py.tree.steps import ValuesEvaluated

        cells = self.table.snapshot(self.table.branches)
        self.splits.trace.append(ValuesEvaluated(attribute, cells, self.split_info, self.gain, self.gain_ratio))

    def _trace_groups(self, final: Flag, rows: Int) -> cython.void:
        from c45py.tree.steps import GroupsEvaluated

        self.splits.trace.append(
            GroupsEvaluated(final, self.table.snapshot(rows), self.split_info, self.gain, self.gain_ratio)
        )

    def _trace_merger(self, attribute: Int, values: Ints, x: Int, y: Int) -> cython.void:
        from c45py.tree.steps import GroupsMerged

        members = [values[row] for row in range(1, self.listed + 1) if self.group_of[row] == x]
        count = self.table.branches
        figures = self.split_info, self.gain, self.gain_ratio
        self.splits.trace.append(GroupsMerged(attribute, (x, y), members, count, self.table.snapshot(count), *figures))
