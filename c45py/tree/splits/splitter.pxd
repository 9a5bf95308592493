cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Single, Word
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.tasks cimport TaskQueue
from c45py.tree.splits.worker cimport Worker
from c45py.tree.splits.best cimport BestSplits
from c45py.tree.splits.samples cimport NodeSamples

@cython.final
cdef class Splitter:
    cdef NodeSamples samples
    cdef Columns columns
    cdef BestSplits splits
    cdef readonly TaskQueue queue
    cdef Worker worker
    cdef readonly list other_workers
    cdef Ints roles, column_of, averaged, tested, nominals, usable, drawn
    cdef Word seed, random
    cdef readonly Int min_cases
    cdef Int threads, tried, nominals_listed, nominals_done
    cdef Int sums
    cdef Single weight_for_sums
    cdef Flag sharing, min_cases_may_fall
    cdef Single gain_ratio

    cdef Int best_attribute(self, Int start, Int stop, Flag unit_weights, Single weight) noexcept nogil
    cdef void divide_rankings(self, Int cases, Single weight) noexcept nogil
    cdef void _share_columns(self, Int kind, Int count) noexcept nogil
    cdef void _evaluate_attributes(self) noexcept nogil
    cdef void _evaluate_random_attributes(self) noexcept nogil
    cdef Int _random_below(self, Word count) noexcept nogil
    cdef void _evaluate_nominals(self, Int column) noexcept nogil
    cdef void set_tested(self, Int attribute, Flag tested) noexcept nogil
    cdef Int _evaluate_thresholds(self, Int attribute, Int previous) noexcept nogil
    cdef void _fetch(self, Int first) noexcept nogil
    cdef void _sort(self, Int start, Int stop) noexcept nogil
    cdef void _assign(self, Int kind, Int a, Int b, Int c, Int d) noexcept nogil
    cdef Single _average_gain(self) noexcept nogil
    cdef void _trace_thresholds(self, Int attribute) noexcept with gil
    cdef void _trace_threshold_chosen(self, Int attribute, Flag enough_known) noexcept with gil
    cdef void _trace_average(self, Single gain) noexcept with gil
