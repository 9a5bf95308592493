cimport cython

from c45py.core.exchange cimport Exchanger
from c45py.core.machine cimport Flag, Int, Longs
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.crew cimport Crew
from c45py.tree.splits.nominal cimport NominalRater
from c45py.tree.training.ranking cimport Divider
from c45py.tree.splits.threshold cimport ThresholdRater

@cython.final
cdef class Hand:
    cdef Crew crew
    cdef Columns columns
    cdef Divider divider
    cdef Contingency table
    cdef ThresholdRater thresholds
    cdef NominalRater nominals
    cdef Exchanger exchanger
    cdef Longs task

    cdef void perform(self, Int kind, Int a, Int b, Int c, Int d) noexcept nogil
    cdef void help_out(self, Flag sorts_only) noexcept nogil
    cdef Int _try_a_task(self, Int tries) noexcept nogil
