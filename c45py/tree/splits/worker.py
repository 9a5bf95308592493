"""One thread's tools for the work at a node."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.atomics import give_way
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Longs
    from cython.cimports.c45py.core.quicksort import Quicksort
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import Contingency
    from cython.cimports.c45py.tree.splits.nominal import NominalSplitter
    from cython.cimports.c45py.tree.splits.tasks import (
        DIVIDE,
        EVALUATE_NOMINALS,
        EVALUATE_THRESHOLDS,
        FETCH,
        SORT,
        TaskQueue,
    )
    from cython.cimports.c45py.tree.splits.threshold import ThresholdSplitter
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
    from cython.cimports.c45py.tree.training.ranking import RankingDivider
else:
    from c45py.core.atomics import give_way
    from c45py.core.machine import Flag, Int, Ints, Longs
    from c45py.core.quicksort import Quicksort
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import Contingency
    from c45py.tree.splits.nominal import NominalSplitter
    from c45py.tree.splits.tasks import DIVIDE, EVALUATE_NOMINALS, EVALUATE_THRESHOLDS, FETCH, SORT, TaskQueue
    from c45py.tree.splits.threshold import ThresholdSplitter
    from c45py.tree.training.partitioner import Partitioner
    from c45py.tree.training.ranking import RankingDivider


@cython.final
@cython.cclass
class Worker:
    def __init__(
        self,
        training: Training,
        queue: TaskQueue,
        partitioner: Partitioner,
        columns: Columns,
        rankings: Ints,
        length: int,
        splits: BestSplits,
        nominals: Ints,
    ) -> None:
        self.queue, self.columns = queue, columns
        settings = training.settings
        self.table = Contingency(
            training.most_branches, training.class_count, training.logarithms, settings.gain, training.verbosity >= 3
        )
        self.thresholds = ThresholdSplitter(training, columns, rankings, length, splits, self.table)
        self.nominals = NominalSplitter(training, columns, splits, self.table, nominals)
        self.quicksort = Quicksort(columns.entries, partitioner.cases.size)
        self.task: Longs = scratch(16, np.int64)
        attributes, tolerances = view(training.presorted.attributes), view(training.presorted.tolerances)
        self.divider = RankingDivider(partitioner, rankings, length, attributes, tolerances)

    def serve(self) -> None:
        """Do the queue's tasks until it is dismissed."""
        tries: Int = 0
        with cython.nogil:
            while not self.queue.is_dismissed():
                tries = self._try_a_task(tries)

    def perform(self, kind: Int, a: Int, b: Int, c: Int, d: Int) -> cython.void:
        column: Int
        if kind == SORT:
            self.quicksort.sort(a, b)
        elif kind == EVALUATE_THRESHOLDS:
            for column in range(a, b):
                self.thresholds.evaluate(self.columns.attributes[column], c)
        elif kind == EVALUATE_NOMINALS:
            self.nominals.evaluate(a, b, c, d)
        elif kind == FETCH:
            self.columns.fetch(a, b, c)
        elif kind == DIVIDE:
            for column in range(a, b):
                self.divider.divide(column)

    def help_out(self, sorts_only: Flag) -> cython.void:
        """Return once the tasks posted so far, or only the sorts among them, are done."""
        tries: Int = 0
        while self.queue.is_busy(sorts_only):
            tries = self._try_a_task(tries)

    def _try_a_task(self, tries: Int) -> Int:
        """Returns how many tries in a row have now found nothing."""
        if not self.queue.take(self.task):
            give_way(tries)
            return tries + 1
        self.perform(self.task[0], self.task[1], self.task[2], self.task[3], self.task[4])
        self.queue.finish(self.task[0])
        return 0
