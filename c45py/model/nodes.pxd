cimport cython

from c45py.core.machine cimport Doubles, Flag, Int, Ints, Longs, Single, Singles, SingleTable, Words

@cython.final
cdef class Nodes:
    cdef readonly object tree
    cdef Int class_count
    cdef Ints kind, label, attribute, branches, first_child, unknown_branch, groups_start, groups_stop, groups
    cdef Singles weight, errors, cut, lower, upper
    cdef Int tally_count
    cdef Ints tally, tally_starts, tally_labels
    cdef Singles tally_weights

    cpdef Int branch_of(self, Int node, Single value) noexcept nogil
    cdef void tag(self, Int node, SingleTable values, Words entries, Int start, Int stop) noexcept nogil
    cdef Flag route(self, Int node, SingleTable columns, Words entries, Int count, Longs branches) noexcept nogil
    cdef void follow(self, SingleTable values, Ints rows, Ints reached, Ints moving, Int count) noexcept nogil
    cdef Single class_weight(self, Int node, Int label) noexcept nogil
    cdef void set_class_weights(self, Int node, Doubles weights) noexcept nogil
    cdef Flag has_room_for_tally(self) noexcept nogil
    cdef Single errors_as_leaf(self, Int node) noexcept nogil
    cdef void make_leaf(self, Int node) noexcept nogil
    cpdef void copy(self, Int source, Int target) noexcept nogil
