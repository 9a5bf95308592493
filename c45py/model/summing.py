"""Working out weighted sums of attributes for many cases."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, scratch, view
from c45py.model.sums import Sums

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Ints, SingleTable, f32
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, SingleTable, f32

# So many cases are summed at a time, while they are in the cache.
TILE = cython.declare(Int, 256)
GREATEST = cython.declare(Double, float(np.finfo(np.float32).max))


def write_sums(sums: Sums, column_array: SingleArray, wide_array: SingleArray, skips_unknowns: Flag) -> None:
    """Fill the room in `widened` rows, from the same values by columns. An unknown adds 0, or makes a sum unknown."""
    columns: SingleTable = view(column_array)
    wide: SingleTable = view(wide_array)
    starts: Ints = view(sums.starts)
    attributes: Ints = view(sums.attribute)
    indicated: Ints = view(sums.indicated)
    coefficients: Doubles = view(sums.coefficient)
    centres: Doubles = view(sums.centre)
    totals: Doubles = scratch(TILE, np.float64)
    unknown: Double = 0 if skips_unknowns else np.nan
    tile: Int
    number: Int
    term: Int
    i: Int
    with cython.nogil:
        for tile in range((len(wide) + TILE - 1) // TILE):
            first: Int = tile * TILE
            count: Int = min(TILE, len(wide) - first)
            for number in range(len(starts) - 1):
                for term in range(starts[number], starts[number + 1]):
                    attribute: Int = attributes[term]
                    value: Double = indicated[term]
                    coefficient: Double = coefficients[term]
                    centre: Double = centres[term]
                    if value < 0:
                        for i in range(count):
                            added: Double = coefficient * (columns[attribute, first + i] - centre)
                            totals[i] += added if added == added else unknown
                        continue
                    present: Double = coefficient * (1 - centre)
                    absent: Double = coefficient * (0 - centre)
                    for i in range(count):
                        cell: Double = columns[attribute, first + i]
                        added = present if cell == value else absent
                        totals[i] += added if cell == cell else unknown
                for i in range(count):
                    total: Double = (
                        GREATEST if totals[i] > GREATEST else -GREATEST if totals[i] < -GREATEST else totals[i]
                    )
                    wide[first + i, len(columns) + number], totals[i] = f32(total + 0.0), 0


def chosen_sums(sums: Sums, value_array: SingleArray, choices: IntArray) -> DoubleArray:
    """For each row, the one sum that is chosen for it. An unknown adds 0."""
    values: SingleTable = view(value_array)
    chosen: Ints = view(choices)
    starts: Ints = view(sums.starts)
    attributes: Ints = view(sums.attribute)
    indicated: Ints = view(sums.indicated)
    coefficients: Doubles = view(sums.coefficient)
    centres: Doubles = view(sums.centre)
    array = np.zeros(len(choices))
    totals: Doubles = view(array)
    row: Int
    term: Int
    with cython.nogil:
        for row in range(len(chosen)):
            for term in range(starts[chosen[row]], starts[chosen[row] + 1]):
                cell: Double = values[row, attributes[term]]
                if cell == cell:
                    number: Double = cell if indicated[term] < 0 else 1.0 if cell == indicated[term] else 0.0
                    totals[row] += coefficients[term] * (number - centres[term])
    return array
