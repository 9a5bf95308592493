"""Evaluating nominal attributes, a run of them in each pass over the cases."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import AttributeRole, Training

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
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, Contingency
    from cython.cimports.c45py.tree.splits.groups import GroupSearch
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
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, Contingency
    from c45py.tree.splits.groups import GroupSearch

GROUPED = cython.declare(Int, AttributeRole.GROUPED)


@cython.final
@cython.cclass
class NominalSplitter:
    def __init__(
        self, training: Training, columns: Columns, splits: BestSplits, table: Contingency, attributes: Ints
    ) -> None:
        """`attributes` is where the splitter lists the nominal ones that the node may test."""
        self.samples, self.release8 = columns.samples, training.cases.schema.release8
        self.columns, self.splits, self.table, self.attributes = columns, splits, table, attributes
        self.groups = GroupSearch(table, splits, training.most_groups)
        self.roles: Ints = view(training.roles)
        self.value_counts: Ints = view(training.value_counts)
        # For each class, its weight at each value of each attribute of the run, the unknowns' first. Zero between runs.
        self.sums: Doubles = scratch(int((training.value_counts + 1).sum()) * training.class_count, np.float64)
        self.counts: Ints = scratch(len(self.sums), np.int32)  # the same for unit weights
        self.offsets: Ints = scratch(len(training.roles), np.int32)  # of each one's first value
        self.values: Ints = scratch(training.most_branches + 1, np.int32)  # of each row of the table
        self.values[0] = -1
        self.seen: Words = scratch(training.most_branches // 64 + 1, np.uint64)

    def evaluate(self, first: Int, last: Int, column: Int, min_cases: Int) -> Int:
        """Evaluate some of the listed attributes, in a column's order (-1: the node's). Returns `min_cases` anew."""
        self._tabulate(first, last, column)
        i: Int
        for i in range(first, last):
            attribute: Int = self.attributes[i]
            grouped: Flag = self.roles[attribute] == GROUPED
            self._fill_table(attribute, self.offsets[i])
            usable: Flag = self.table.known >= EPSILON if grouped else self.table.known > 0
            if not usable:
                if grouped and self.release8:
                    min_cases = 1  # a quirk: release 8 lowers it while grouping, and here fails to restore it
            elif grouped:
                self.table.set_base_from_branches()
                self.groups.search(attribute, self.values, self.value_counts[attribute], min_cases)
            else:
                self.table.set_base_from_branches()
                self.splits.record(attribute, self.table.gain(min_cases), self.table.split_info(), 0)
            if self.splits.verbosity >= 2 and not (usable and grouped):
                self._trace(attribute, usable)
        return min_cases

    def _tabulate(self, first: Int, last: Int, column: Int) -> cython.void:
        size: Int = self.samples.stop - self.samples.start
        rounding: Flag = not self.samples.unit_weights and self.samples.cases.rounds_sums(size)
        self.stride = 0
        i: Int
        for i in range(first, last):
            self.offsets[i] = self.stride + 1
            self.stride += self.value_counts[self.attributes[i]] + 1

        range_weight: Single = 0
        step: Int
        for step in range(size):
            ahead: Int = number_of(self.samples.cases.entries[self._position(min(step + 12, size - 1), column)])
            prefetch(self.samples.cases.values, ahead, self.attributes[first])
            prefetch(self.samples.cases.values, ahead, self.attributes[last - 1])
            position: Int = self._position(step, column)
            case: Int = number_of(self.samples.cases.entries[position])
            part: Int = self.samples.labels[position] * self.stride
            weight: Double = self.samples.weights[position]
            range_weight = f32(range_weight + f32(weight))
            if self.samples.unit_weights:
                for i in range(first, last):
                    self.counts[part + self._cell(case, i)] += 1
            else:
                for i in range(first, last):
                    cell: Int = part + self._cell(case, i)
                    total: Double = self.sums[cell] + weight
                    self.sums[cell] = f32(total) if rounding else total
        self.range_weight = range_weight if rounding else self.samples.weight

    def _cell(self, case: Int, listed: Int) -> Int:
        value: Single = self.samples.cases.values[case, self.attributes[listed]]
        return self.offsets[listed] + trunc(value if value > -1 else -1)  # NaN is not above anything

    def _position(self, step: Int, column: Int) -> Int:
        position: Int = self.samples.start + step
        return position if column < 0 else number_of(self.columns.entries[column * self.columns.length + position])

    def _list_values(self, attribute: Int) -> Int:
        """List all the values, or if they outnumber the cases, only those present: the rest add nothing."""
        count: Int = self.value_counts[attribute]
        i: Int
        if count <= self.samples.stop - self.samples.start or self.table.shows_cells:
            for i in range(count):
                self.values[i + 1] = i
            return count
        one: Word = 1
        for i in range(self.samples.start, self.samples.stop):
            value: Single = self.samples.cases.values[number_of(self.samples.cases.entries[i]), attribute]
            if not isnan(value):
                self.seen[trunc(value) >> 6] |= one << (trunc(value) & 63)
        listed: Int = 0
        for i in range((count + 63) >> 6):
            while self.seen[i]:
                listed += 1
                self.values[listed] = 64 * i + trailing_zeros(self.seen[i])
                self.seen[i] &= self.seen[i] - 1
        return listed

    def _fill_table(self, attribute: Int, offset: Int) -> cython.void:
        self.table.set_shape(self._list_values(attribute), self.samples.class_count)
        self.table.take_rows(self.values, offset, self.stride, self.counts, self.sums, self.samples.unit_weights)
        unknown: Single = self.table.totals[0]
        self.table.set_weights(self.samples.weight, unknown, f32(1 - f32(unknown / self.range_weight)))

    def _trace(self, attribute: Int, evaluated: Flag) -> cython.void:
        from c45py.tree.steps import NothingKnown, ValuesEvaluated

        cells = self.table.snapshot(self.table.branches)
        split_info, gain = self.splits.split_info[attribute], self.splits.gain[attribute]
        self.splits.trace.append(
            ValuesEvaluated(attribute, cells, split_info, gain, None) if evaluated else NothingKnown(attribute)
        )
