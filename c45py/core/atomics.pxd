# atomics.py, as compiled kernels see it.

from posix.unistd cimport usleep

from c45py.core.machine cimport Flag, Int, Longs

cdef extern from "<sched.h>" nogil:
    int sched_yield()

cdef extern from * nogil:
    int __ATOMIC_ACQUIRE, __ATOMIC_RELEASE
    long long __atomic_load_n(long long *, int)
    void __atomic_store_n(long long *, long long, int)
    long long __sync_fetch_and_add(long long *, long long)
    bint __sync_bool_compare_and_swap(long long *, long long, long long)

cdef inline Int atomic_load(Longs counters, Int place) noexcept nogil:
    return __atomic_load_n(&counters[place], __ATOMIC_ACQUIRE)

cdef inline void atomic_store(Longs counters, Int place, Int value) noexcept nogil:
    __atomic_store_n(&counters[place], value, __ATOMIC_RELEASE)

cdef inline void atomic_add(Longs counters, Int place) noexcept nogil:
    __sync_fetch_and_add(&counters[place], 1)

cdef inline Flag atomic_claim(Longs counters, Int place, Int expected) noexcept nogil:
    return __sync_bool_compare_and_swap(&counters[place], expected, expected + 1)

cdef inline void give_way(Int tries) noexcept nogil:
    if tries > 25000:
        usleep(50)
    elif tries > 20000:
        sched_yield()
