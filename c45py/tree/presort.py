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
# Columns that are not kept are sorted about so many entries at a time.
ENTRIES_AT_ONCE = 1 << 21
# So many rows are turned into columns at a time, while they are in the cache.
TILE = cython.declare(Int, 512)


class Presorted:
    def __init__(self, values: SingleArray, attributes: IntArray, keep: bool, jobs: int) -> None:
        self.attributes = attributes
        shape = len(attributes), len(values)
        self.entries: WordArray | None = np.empty(shape, np.uint64) if keep else None
        """For each column, the cases keyed by their values. Growing overwrites it."""

        def sort(span: tuple[int, int]) -> list[SingleArray]:
            start, stop = span
            columns = (
                np.empty((stop - start, len(values)), np.uint64) if self.entries is None else self.entries[start:stop]
            )
            _fill(view(values), view(attributes[start:stop]), view(columns))
            columns.sort(axis=1)
            buffer = np.empty(len(values) + 1, np.float32)
            return [buffer[: _list_distinct(view(column), view(buffer))].copy() for column in columns]

        at_once = -(-len(attributes) // jobs)
        at_once = max(1, at_once if keep else min(at_once, ENTRIES_AT_ONCE // len(values)))
        self.distinct = [
            known for block in parallel_map(sort, spans(len(attributes), at_once), jobs) for known in block
        ]
        """For each column, its known values, ascending."""
        self.tolerances = np.array([_tolerance(view(known)) for known in self.distinct], np.float64)
        """For each column, by how much neighbours must differ to have a threshold between them."""


def incomplete_attributes(value_array: SingleArray) -> FlagArray:
    """For each attribute, whether any of its values is unknown."""
    values: SingleTable = view(value_array)
    unknown_array = np.zeros(value_array.shape[1], np.int32)
    unknown: Ints = view(unknown_array)
    case: Int
    attribute: Int
    with cython.nogil:
        for case in range(len(values)):
            for attribute in range(len(unknown)):
                unknown[attribute] |= values[case, attribute] != values[case, attribute]
    return unknown_array.astype(bool)


def _fill(values: SingleTable, attributes: Ints, entries: WordTable) -> None:
    tile: Int
    column: Int
    case: Int
    with cython.nogil:
        for tile in range(len(values) // TILE + 1):
            for column in range(len(attributes)):
                for case in range(tile * TILE, min((tile + 1) * TILE, len(values))):
                    entries[column, case] = make_entry(sort_key(values[case, attributes[column]]), case)


def _list_distinct(entries: Words, distinct: Singles) -> int:
    count: Int = 0
    last: Word = 0  # the key of an unknown
    i: Int
    with cython.nogil:
        for i in range(len(entries)):
            key: Word = key_of(entries[i])
            distinct[count] = key_value(key)
            count += key != last
            last = key
    return count


def _tolerance(distinct: Singles) -> float:
    """0 where the tolerance would change nothing, or would leave the attribute with no threshold at all."""
    i: Int
    tolerance: Double = CLOSE_VALUES
    for i in range(1, len(distinct)):
        if not distinct[i - 1] < distinct[i] - tolerance:
            return tolerance if distinct[0] < distinct[len(distinct) - 1] - tolerance else 0.0
    return 0.0
