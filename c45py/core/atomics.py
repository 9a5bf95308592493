"""Counters that threads share without the GIL. Compiled kernels take the same names from atomics.pxd."""

import threading
import time

from c45py.core.machine import Longs

_LOCK = threading.Lock()


def atomic_load(counters: Longs, place: int) -> int:
    """Read a counter, and see all that was written before it was set."""
    return counters[place]


def atomic_store(counters: Longs, place: int, value: int) -> None:
    counters[place] = value


def atomic_add(counters: Longs, place: int) -> None:
    with _LOCK:
        counters[place] += 1


def atomic_claim(counters: Longs, place: int, expected: int) -> bool:
    """Add 1 to a counter if it is still as expected, and say whether it was."""
    with _LOCK:
        claimed = counters[place] == expected
        counters[place] += claimed
    return claimed


def give_way(tries: int) -> None:
    """Wait for another thread. Compiled, it spins at first, then yields the core, and then sleeps."""
    time.sleep(1e-6 * min(tries, 50))
