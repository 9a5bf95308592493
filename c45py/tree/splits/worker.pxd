cimport cython

from c45py.core.quicksort cimport Quicksort
from c45py.core.machine cimport Flag, Int, Longs
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.tasks cimport TaskQueue
from c45py.tree.splits.nominal cimport NominalSplitter
from c45py.tree.training.ranking cimport RankingDivider
from c45py.tree.splits.threshold cimport ThresholdSplitter

@cython.final
cdef class Worker:
    cdef TaskQueue queue
    cdef Columns columns
    cdef RankingDivider divider
    cdef Contingency table
    cdef ThresholdSplitter thresholds
    cdef NominalSplitter nominals
    cdef Quicksort quicksort
    cdef Longs task

    cdef void perform(self, Int kind, Int a, Int b, Int c, Int d) noexcept nogil
    cdef void help_out(self, Flag sorts_only) noexcept nogil
    cdef Int _try_a_task(self, Int tries) noexcept nogil
