from c45py.core.machine cimport Doubles, Int, Single

cpdef Single significance(Doubles factorials, Int matched, Int errors, Int barred, Int barred_errors) noexcept nogil
