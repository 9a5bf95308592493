cimport cython

from c45py.core.machine cimport Flag, Int, Word, Words, WordTable
from c45py.rules.generalising.path cimport RulePath

@cython.final
cdef class KnownCounts:
    cdef RulePath path
    cdef WordTable node_keys, class_keys, slots
    cdef Words rule_key, key
    cdef Int matched, errors

    cdef void start(self, Int label) noexcept nogil
    cdef void add(self, Int step) noexcept nogil
    cdef Flag recall(self, Int step, Int looser) noexcept nogil
    cdef void keep(self, Int step, Int looser, Word matched, Word errors) noexcept nogil
    cdef inline Int _slot(self, Int step, Int looser) noexcept nogil
