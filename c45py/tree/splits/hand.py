"""One thread's tools for the work at a node."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.atomics import give_way
    from cython.cimports.c45py.core.exchange import Exchanger
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Longs
    from cython.cimports.c45py.tree.splits.columns import Columns
    from cython.cimports.c45py.tree.splits.contingency import Contingency
    from cython.cimports.c45py.tree.splits.crew import DIVIDE, FETCH, RATE_NOMINALS, RATE_THRESHOLDS, SORT, Crew
    from cython.cimports.c45py.tree.splits.nominal import NominalRater
    from cython.cimports.c45py.tree.splits.ratings import Ratings
    from cython.cimports.c45py.tree.splits.threshold import ThresholdRater
    from cython.cimports.c45py.tree.training.ranking import Divider
    from cython.cimports.c45py.tree.training.walk import Walk
else:
    from c45py.core.atomics import give_way
    from c45py.core.exchange import Exchanger
    from c45py.core.machine import Flag, Int, Ints, Longs
    from c45py.tree.splits.columns import Columns
    from c45py.tree.splits.contingency import Contingency
    from c45py.tree.splits.crew import DIVIDE, FETCH, RATE_NOMINALS, RATE_THRESHOLDS, SORT, Crew
    from c45py.tree.splits.nominal import NominalRater
    from c45py.tree.splits.ratings import Ratings
    from c45py.tree.splits.threshold import ThresholdRater
    from c45py.tree.training.ranking import Divider
    from c45py.tree.training.walk import Walk


@cython.final
@cython.cclass
class Hand:
    def __init__(
        self,
        training: Training,
        crew: Crew,
        walk: Walk,
        columns: Columns,
        rankings: Ints,
        ratings: Ratings,
        nominals: Ints,
    ) -> None:
        self.crew, self.columns = crew, columns
        settings = training.settings
        self.table = Contingency(
            training.most_branches, training.class_count, training.logarithms, settings.gain, settings.verbosity >= 3
        )
        self.thresholds = ThresholdRater(training, columns, rankings, ratings, self.table)
        self.nominals = NominalRater(training, columns, ratings, self.table, nominals)
        self.exchanger = Exchanger(columns.entries, walk.sequence.size)
        self.task: Longs = scratch(16, np.int64)
        attributes, tolerances = view(training.presorted.attributes), view(training.presorted.tolerances)
        self.divider = Divider(walk, rankings, len(training.cases), attributes, tolerances)

    def serve(self) -> None:
        """Do the crew's tasks until it is dismissed."""
        tries: Int = 0
        with cython.nogil:
            while not self.crew.is_dismissed():
                tries = self._try_a_task(tries)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def perform(self, kind: Int, a: Int, b: Int, c: Int, d: Int) -> cython.void:
        if kind == SORT:
            self.exchanger.sort(a, b)
        elif kind == RATE_THRESHOLDS:
            self.thresholds.rate(a, b)
        elif kind == RATE_NOMINALS:
            self.nominals.rate(a, b, c, d)
        elif kind == FETCH:
            self.columns.fetch(a, b, c)
        elif kind == DIVIDE:
            self.divider.divide(a, b)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def help_out(self, sorts_only: Flag) -> cython.void:
        """Return once the tasks posted so far, or only the sorts among them, are done."""
        tries: Int = 0
        while self.crew.is_busy(sorts_only):
            tries = self._try_a_task(tries)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_a_task(self, tries: Int) -> Int:
        """Returns how many tries in a row have now found nothing."""
        if not self.crew.take(self.task):
            give_way(tries)
            return tries + 1
        self.perform(self.task[0], self.task[1], self.task[2], self.task[3], self.task[4])
        self.crew.finish(self.task[0])
        return 0
