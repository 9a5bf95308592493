"""Evaluating every attribute at a node, on several threads if it is large, and choosing among them."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, scratch, view
from c45py.tree.training.prepared import AttributeRole, Training

if cython.compiled:
    from cython.cimports.c45py.core.entries import sort_key
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Word, f32
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import EPSILON, NONE
    from cython.cimports.c45py.tree.splits.samples import NodeSamples
    from cython.cimports.c45py.tree.splits.tasks import (
        DIVIDE,
        EVALUATE_NOMINALS,
        EVALUATE_THRESHOLDS,
        FETCH,
        SORT,
        TaskQueue,
    )
    from cython.cimports.c45py.tree.splits.worker import Worker
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
else:
    from c45py.core.entries import sort_key
    from c45py.core.machine import Flag, Int, Ints, Single, Word, f32
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import EPSILON, NONE
    from c45py.tree.splits.samples import NodeSamples
    from c45py.tree.splits.tasks import DIVIDE, EVALUATE_NOMINALS, EVALUATE_THRESHOLDS, FETCH, SORT, TaskQueue
    from c45py.tree.splits.worker import Worker
    from c45py.tree.training.partitioner import Partitioner

IGNORED = cython.declare(Int, AttributeRole.IGNORED)
CONTINUOUS = cython.declare(Int, AttributeRole.CONTINUOUS)
VALUELESS = cython.declare(Int, AttributeRole.VALUELESS)
# With no gain to average, no attribute can reach the average.
UNREACHABLE_GAIN = cython.declare(Single, 1e6)

# Handing over less would cost more than it saves: the smallest node whose work is shared, the smallest whose
# rows several threads fetch, and the smallest part of a sort.
LEAST_SHARED = cython.declare(Int, 96)
LEAST_FETCH_SHARED = cython.declare(Int, 8192)
LEAST_PART = cython.declare(Int, 128)
MOST_PARTS = cython.declare(Int, 256)


@cython.final
@cython.cclass
class Splitter:
    def __init__(
        self,
        training: Training,
        partitioner: Partitioner,
        rankings: Ints,
        length: int,
        tested: IntArray,
        min_cases: int,
        threads: int,
    ) -> None:
        """The rankings stand `length` apart. `tested` marks the nominal attributes that are used up.

        Each of `other_workers` needs a thread.
        """
        self.roles: Ints = view(training.roles)
        self.column_of: Ints = view(training.column_of)
        self.averaged: Ints = view(training.averaged)
        self.tested: Ints = view(tested)
        self.nominals: Ints = scratch(len(tested), np.int32)
        self.min_cases, self.min_cases_may_fall = min_cases, training.min_cases_may_fall

        self.tried, self.seed = training.growth.tried, training.growth.seed
        self.sums, self.weight_for_sums = training.growth.sums, training.growth.weight_for_sums
        self.usable: Ints = view(training.usable)
        self.drawn: Ints = scratch(len(self.usable), np.int32)

        self.samples = NodeSamples(partitioner.cases, training.verbosity >= 3)
        self.columns = Columns(self.samples, view(training.presorted.attributes), self.tried > 0)
        self.splits = BestSplits(training)
        self.threads = threads
        self.queue = TaskQueue(len(tested) + MOST_PARTS)
        self.worker, *self.other_workers = (
            Worker(training, self.queue, partitioner, self.columns, rankings, length, self.splits, self.nominals)
            for _ in range(threads)
        )

    def best_attribute(self, start: Int, stop: Int, unit_weights: Flag, weight: Single) -> Int:
        """For the cases just tallied: the first best gain ratio among the tests of at least average gain; or -1."""
        self.samples.load(start, stop, unit_weights, weight)
        self.splits.clear()
        if self.tried:
            self._evaluate_random_attributes()
        else:
            self._evaluate_attributes()
        average: Single = self._average_gain()
        best: Int = -1
        self.gain_ratio = NONE
        attribute: Int
        for attribute in range(len(self.roles)):
            gain: Single = self.splits.gain[attribute]
            if gain > -EPSILON:
                gain_ratio: Single = self.worker.table.gain_ratio(self.splits.split_info[attribute], gain, average)
                if gain_ratio > self.gain_ratio:
                    best, self.gain_ratio = attribute, gain_ratio
        return best

    def divide_rankings(self, cases: Int, weight: Single) -> cython.void:
        self.sharing = self.threads > 1 and cases >= LEAST_SHARED
        self._share_columns(DIVIDE, self.columns.count - self.sums * (weight < self.weight_for_sums))
        self.worker.help_out(False)

    def _share_columns(self, kind: Int, count: Int) -> cython.void:
        """A run of them for each thread. This one always takes the first, so that each stays in one core's cache."""
        pieces: Int = self.threads if self.sharing and count else 1
        i: Int
        for i in range(1, pieces):
            self.queue.post(kind, count * i // pieces, count * (i + 1) // pieces, self.min_cases, 0)
        self.worker.perform(kind, 0, count // pieces, self.min_cases, 0)

    def _evaluate_attributes(self) -> cython.void:
        self.sharing = self.threads > 1 and self.samples.stop - self.samples.start >= LEAST_SHARED
        if self.samples.cases.in_place:
            self.columns.fit_to_node()
        # Nominal attributes are evaluated together. Where sorting could change their sums, or a trace show their turn,
        # those that come before a continuous attribute go before it.
        drifting: Flag = self.samples.cases.order_matters and not self.samples.unit_weights
        in_turn: Flag = drifting or self.min_cases_may_fall or self.splits.verbosity >= 2
        self.nominals_listed = self.nominals_done = 0
        in_runs: Flag = self.sharing and not self.samples.cases.in_place
        if in_runs:
            self._share_columns(EVALUATE_THRESHOLDS, self.columns.count)
        column: Int = -1  # the last that was sorted
        attribute: Int
        for attribute in range(len(self.roles)):
            role: Int = self.roles[attribute]
            if role in (CONTINUOUS, VALUELESS):
                if in_turn:
                    self._evaluate_nominals(column)
                if not in_runs:
                    column = self._evaluate_thresholds(attribute, column)
            elif role != IGNORED and not self.tested[attribute]:
                self.nominals[self.nominals_listed] = attribute
                self.nominals_listed += 1
        self._evaluate_nominals(column if in_turn else -1)
        self.worker.help_out(False)
        if column >= 0:
            self.columns.pass_order_on(column)

    def _evaluate_random_attributes(self) -> cython.void:
        """The draw follows from the node's class weights, so that it is the same whichever thread makes it."""
        size: Int = self.samples.stop - self.samples.start
        self.sharing = self.threads > 1 and size >= LEAST_SHARED and not self.samples.cases.in_place
        if self.samples.cases.in_place:
            self.columns.fit_to_node()
        self.random = self.seed
        i: Int
        for i in range(len(self.samples.cases.class_weights)):
            self._random_below(sort_key(f32(self.samples.cases.class_weights[i])))
        usable: Int = len(self.usable) - self.sums * (self.samples.weight < self.weight_for_sums)
        for i in range(usable):
            self.drawn[i] = self.usable[i]
        count: Int = 0
        found: Flag = False
        while count < usable and not found:
            self.nominals_listed = self.nominals_done = 0
            first: Int = count
            count = min(count + self.tried, usable)
            for i in range(first, count):
                other: Int = i + self._random_below(usable - i)
                attribute: Int = self.drawn[other]
                self.drawn[other], self.drawn[i] = self.drawn[i], attribute
                if self.roles[attribute] == CONTINUOUS:
                    self._evaluate_thresholds(attribute, -1)
                elif not self.tested[attribute]:
                    self.nominals[self.nominals_listed] = attribute
                    self.nominals_listed += 1
            self._evaluate_nominals(-1)
            self.worker.help_out(False)
            for i in range(first, count):
                found = found or self.splits.gain[self.drawn[i]] > 0

    def _random_below(self, count: Word) -> Int:
        """By Knuth's multiplier. The count also stirs what follows."""
        multiplier: Word = 6364136223846793005
        whole_word: Word = 0xFFFFFFFFFFFFFFFF
        self.random = ((self.random ^ self.random >> 32) + count) * multiplier & whole_word
        return (self.random >> 32) * count >> 32

    def _evaluate_nominals(self, column: Int) -> cython.void:
        """Those listed since the last time."""
        first: Int = self.nominals_done
        last: Int = self.nominals_listed
        self.nominals_done = last
        if first == last:
            return
        if self.min_cases_may_fall and self.min_cases > 1:
            self.min_cases = self.worker.nominals.evaluate(first, last, column, self.min_cases)
            return
        pieces: Int = min(self.threads, last - first) if self.sharing else 1
        i: Int
        for i in range(pieces):
            start: Int = first + (last - first) * i // pieces
            self._assign(EVALUATE_NOMINALS, start, first + (last - first) * (i + 1) // pieces, column, self.min_cases)

    def _evaluate_thresholds(self, attribute: Int, previous: Int) -> Int:
        """Takes the column that was sorted last, and returns the one that now is."""
        column: Int = previous
        enough_known: Flag = True
        if self.splits.verbosity >= 2:
            self._trace_thresholds(attribute)
        if self.roles[attribute] == CONTINUOUS and self.samples.cases.in_place:
            column = self.column_of[attribute] % self.columns.count
            if column == 0:
                self._fetch(self.column_of[attribute])
            enough_known = self.columns.refill(column, previous) >= 2 * self.min_cases
            if enough_known:
                start: Int = self.columns.start_of(column)
                self._sort(start + self.columns.unknown_count[column], start + self.samples.stop - self.samples.start)
        if self.roles[attribute] == CONTINUOUS and enough_known:
            own: Int = self.column_of[attribute]
            self._assign(EVALUATE_THRESHOLDS, own, own + 1, self.min_cases, 0)
        if self.splits.verbosity >= 2:
            self._trace_threshold_chosen(attribute, enough_known)
        return column

    def set_tested(self, attribute: Int, tested: Flag) -> cython.void:
        self.tested[attribute] = tested

    def _fetch(self, first: Int) -> cython.void:
        """Start a round of the columns. Waiting for the values also lets the last round's tasks finish."""
        size: Int = self.samples.stop - self.samples.start
        pieces: Int = self.threads if self.sharing and size >= LEAST_FETCH_SHARED else 1
        i: Int
        for i in range(1, pieces):
            self.queue.post(
                FETCH, first, self.samples.start + size * i // pieces, self.samples.start + size * (i + 1) // pieces, 0
            )
        self.columns.fetch(first, self.samples.start, self.samples.start + size // pieces)
        if first or pieces > 1:
            self.worker.help_out(False)

    def _sort(self, start: Int, stop: Int) -> cython.void:
        """The two sides of a pivot have nothing more to do with each other, so threads can share them."""
        least: Int = max(LEAST_PART, (stop - start) // MOST_PARTS + 1)
        self.columns.quicksort.begin_sort(start, stop)
        while self.columns.quicksort.next_part(least, (stop - start) // self.threads if self.sharing else 0):
            self.queue.post(SORT, self.columns.quicksort.part_start, self.columns.quicksort.part_stop, 0, 0)
        self.worker.help_out(True)

    def _assign(self, kind: Int, a: Int, b: Int, c: Int, d: Int) -> cython.void:
        if self.sharing:
            self.queue.post(kind, a, b, c, d)
        else:
            self.worker.perform(kind, a, b, c, d)

    def _average_gain(self) -> Single:
        total: Single = 0
        count: Int = 0
        attribute: Int
        for attribute in range(len(self.roles)):
            if self.splits.gain[attribute] > -EPSILON and self.averaged[attribute]:
                total = f32(total + self.splits.gain[attribute])
                count += 1
        if count and self.splits.verbosity >= 2:
            self._trace_average(f32(total / count))
        return f32(total / count) if count else UNREACHABLE_GAIN

    def _trace_thresholds(self, attribute: Int) -> cython.void:
        from c45py.tree.steps import ThresholdsEntered

        self.splits.trace.append(ThresholdsEntered(attribute))

    def _trace_threshold_chosen(self, attribute: Int, enough_known: Flag) -> cython.void:
        from c45py.tree.steps import ThresholdsEvaluated

        gain = self.splits.gain[attribute] if self.splits.gain[attribute] > -EPSILON else None
        midpoint, split_info = self.splits.midpoint[attribute], self.splits.split_info[attribute]
        self.splits.trace.append(ThresholdsEvaluated(enough_known, midpoint, split_info, gain))

    def _trace_average(self, gain: Single) -> cython.void:
        from c45py.tree.steps import GainsAveraged

        self.splits.trace.append(GainsAveraged(gain))
