from c45py.core.machine cimport Double, Int

cdef Int COUNT, LEFT_COUNT, RIGHT_COUNT, LEFT_SIZE, SIZE, ITEMS
cdef Int BY_COUNT, BY_SUPPORT, BY_CONFIDENCE, BY_LIFT, BY_LEVERAGE, BY_CONVICTION

cdef Double measure(Int which, Int count, Int left_count, Int right_count, Int total) noexcept nogil
