from c45py.core.machine cimport Double, Doubles, Flag, Int, Longs

cdef class RuleQuality:
    cdef Longs counts
    cdef Doubles n_log_n

    cdef Int right(self) noexcept
    cdef Double score(self, Int right, Int total) noexcept
    cdef Double ceiling(self, Int right) noexcept
    cdef Double bound(self, Int right, Int total) noexcept
    cdef Flag accepts(self, Int right, Int total) noexcept
    cdef Double ratio(self, Int right, Int total, Int right_before, Int total_before) noexcept
