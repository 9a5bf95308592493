"""Each continuous attribute sorted once, over all the training cases."""

import cython
import numpy as np

from c45py.core.arrays import FlagArray, IntArray, SingleArray, WordArray, view
from c45py.core.workers import parallel_map, spans

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, key_value, make_entry, sort_key
    from cython.cimports.c45py.core.machine import Double, Int, Ints, Singles, SingleTable, Word, Words, WordTable
else:
    from c45py.core.entries import key_of, key_value, make_entry, sort_key
    from c45py.core.machine import Double, Int, Ints, Singles, SingleTable, Word, Words, WordTable

# Release 8 takes values this close to be equal.
CLOSE_VALUES = 1e-5
CELLS_PER_THREAD = 1 << 17
# So many rows are turned into columns at a time, while they are in the cache.
TILE = cython.declare(Int, 512)


class Presorted:
    def __init__(self, values: SingleArray, attributes: IntArray, jobs: int) -> None:
        self.entries: WordArray = np.empty((len(attributes), len(values)), np.uint64)
        """For each column, the cases keyed by their values, unknowns first. Growing overwrites it."""
        self.distinct: list[SingleArray] = []
        """For each column, its known values, ascending."""
        jobs = min(jobs, 1 + values.size // CELLS_PER_THREAD)

        def fill(span: tuple[int, int]) -> FlagArray:
            return _fill(values, attributes, self.entries, *span)

        shares = spans(len(values), -(-len(values) // jobs))
        self.incomplete: FlagArray = np.logical_or.reduce(parallel_map(fill, shares, jobs))
        """For each attribute, nominal ones too, whether any of its values is unknown."""
        for block in parallel_map(_sort, np.array_split(self.entries, jobs), jobs):
            self.distinct += block
        self.tolerances = np.array([_tolerance(view(known)) for known in self.distinct], np.float64)
        """For each column, by how much neighbours must differ to have a threshold between them."""


def _tolerance(distinct: Singles) -> float:
    """0 where the tolerance would change nothing, or would leave the attribute with no threshold at all."""
    i: Int
    tolerance: Double = CLOSE_VALUES
    for i in range(1, len(distinct)):
        if not distinct[i - 1] < distinct[i] - tolerance:
            return tolerance if distinct[0] < distinct[len(distinct) - 1] - tolerance else 0.0
    return 0.0


def _fill(value_array: SingleArray, chosen: IntArray, columns: WordArray, start: Int, stop: Int) -> FlagArray:
    values: SingleTable = view(value_array)
    attributes: Ints = view(chosen)
    entries: WordTable = view(columns)
    unknown_array = np.zeros(value_array.shape[1], np.int32)
    unknown: Ints = view(unknown_array)
    case: Int
    column: Int
    with cython.nogil:
        while start < stop:
            end: Int = min(start + TILE, stop)
            for case in range(start, end):
                for column in range(len(unknown)):
                    unknown[column] |= values[case, column] != values[case, column]
            for column in range(len(attributes)):
                for case in range(start, end):
                    entries[column, case] = make_entry(sort_key(values[case, attributes[column]]), case)
            start = end
    return unknown_array.astype(bool)


def _sort(columns: WordArray) -> list[SingleArray]:
    columns.sort(axis=1)
    buffer = np.empty(columns.shape[1], np.float32)
    return [buffer[: _list_distinct(view(column), view(buffer))].copy() for column in columns]


def _list_distinct(entries: Words, distinct: Singles) -> int:
    count: Int = 0
    last: Word = 0
    i: Int
    with cython.nogil:
        for i in range(len(entries)):
            key: Word = key_of(entries[i])
            distinct[count] = key_value(key)
            count += key != last
            last = key
    return count
