cimport cython

from c45py.core.machine cimport Flag, Int, Longs, LongTable

cdef Int SORT, EVALUATE_THRESHOLDS, EVALUATE_NOMINALS, DIVIDE, FETCH

@cython.final
cdef class TaskQueue:
    cdef Longs counters
    cdef LongTable tasks

    cdef void post(self, Int kind, Int a, Int b, Int c, Int d) noexcept nogil
    cdef Flag take(self, Longs task) noexcept nogil
    cdef void finish(self, Int kind) noexcept nogil
    cdef Flag is_busy(self, Flag sorts_only) noexcept nogil
    cdef Flag is_dismissed(self) noexcept nogil
