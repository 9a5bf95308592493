"""The queue through which one thread hands the work at a node to the others.

A task may take a microsecond, which is less than waking a thread does, so idle threads poll.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.atomics import atomic_add, atomic_claim, atomic_load, atomic_store
    from cython.cimports.c45py.core.machine import Flag, Int, Longs, LongTable
else:
    from c45py.core.atomics import atomic_add, atomic_claim, atomic_load, atomic_store
    from c45py.core.machine import Flag, Int, Longs, LongTable

# A task is its kind and up to four arguments, which `Worker.perform` passes on.
SORT = cython.declare(Int, 0)  # start, stop
EVALUATE_THRESHOLDS = cython.declare(Int, 1)  # first column, last, min_cases
EVALUATE_NOMINALS = cython.declare(Int, 2)  # first, last, column, min_cases
DIVIDE = cython.declare(Int, 3)  # first column, last
FETCH = cython.declare(Int, 4)  # first attribute, start, stop

# Counters that different threads write are a cache line or two apart.
SORTS_POSTED = cython.declare(Int, 0)
OTHERS_POSTED = cython.declare(Int, 1)
POSTED = cython.declare(Int, 16)
DISMISSED = cython.declare(Int, 17)
TAKEN = cython.declare(Int, 32)
SORTS_DONE = cython.declare(Int, 48)
OTHERS_DONE = cython.declare(Int, 64)


@cython.final
@cython.cclass
class TaskQueue:
    def __init__(self, most_waiting: int) -> None:
        self.counters: Longs = scratch(OTHERS_DONE + 16, np.int64)
        self.tasks: LongTable = scratch((1 << most_waiting.bit_length(), 8), np.int64)

    def dismiss(self) -> None:
        atomic_store(self.counters, DISMISSED, 1)

    def post(self, kind: Int, a: Int, b: Int, c: Int, d: Int) -> cython.void:
        ticket: Int = self.counters[POSTED]
        row: Int = ticket & (len(self.tasks) - 1)
        self.tasks[row, 0], self.tasks[row, 1], self.tasks[row, 2] = kind, a, b
        self.tasks[row, 3], self.tasks[row, 4] = c, d
        self.counters[SORTS_POSTED if kind == SORT else OTHERS_POSTED] += 1
        atomic_store(self.counters, POSTED, ticket + 1)

    def take(self, task: Longs) -> Flag:
        """Claim the oldest task, if there is one. It is copied first, since its row may then be used again."""
        ticket: Int = atomic_load(self.counters, TAKEN)
        if ticket >= atomic_load(self.counters, POSTED):
            return False
        i: Int
        for i in range(5):
            task[i] = self.tasks[ticket & (len(self.tasks) - 1), i]
        return atomic_claim(self.counters, TAKEN, ticket)

    def finish(self, kind: Int) -> cython.void:
        atomic_add(self.counters, SORTS_DONE if kind == SORT else OTHERS_DONE)

    def is_busy(self, sorts_only: Flag) -> Flag:
        if atomic_load(self.counters, SORTS_DONE) < self.counters[SORTS_POSTED]:
            return True
        return not sorts_only and atomic_load(self.counters, OTHERS_DONE) < self.counters[OTHERS_POSTED]

    def is_dismissed(self) -> Flag:
        return atomic_load(self.counters, DISMISSED) != 0
