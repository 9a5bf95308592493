"""Working out weighted sums of attributes for many cases."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, scratch, view
from c45py.model.sums import Sums

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Ints, SingleTable, f32, fabs
else:
    from c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Ints, SingleTable, f32, fabs

# So many cases are summed at a time, while they are in the cache.
TILE = cython.declare(Int, 256)
GREATEST = cython.declare(Double, float(np.finfo(np.float32).max))


def write_sums(sums: Sums, column_array: SingleArray, result_array: SingleArray, skips_unknowns: Flag) -> None:
    """From a row for each attribute, fill one for each sum.

    An unknown adds 0, or if it is continuous and not skipped, makes the sum unknown. Each kind of term has its own
    loop, which the compiler can then vectorise.
    """
    columns: SingleTable = view(column_array)
    results: SingleTable = view(result_array)
    cases: Int = column_array.shape[1]
    starts: Ints = view(sums.starts)
    attributes: Ints = view(sums.attribute)
    indicated: Ints = view(sums.indicated)
    coefficients: Doubles = view(sums.coefficient)
    centres: Doubles = view(sums.centre)
    totals: Doubles = scratch(TILE, np.float64)
    counted_to: Ints = scratch(len(columns), np.int32)
    unknowns: Ints = scratch(len(columns), np.int32)  # in the tile
    unknown: Double = 0 if skips_unknowns else np.nan
    tile: Int
    number: Int
    term: Int
    i: Int
    with cython.nogil:
        for tile in range((cases + TILE - 1) // TILE):
            first: Int = tile * TILE
            count: Int = min(TILE, cases - first)
            for number in range(len(starts) - 1):
                for term in range(starts[number], starts[number + 1]):
                    attribute: Int = attributes[term]
                    if counted_to[attribute] <= tile:
                        counted_to[attribute], unknowns[attribute] = tile + 1, 0
                        for i in range(first, first + count):
                            unknowns[attribute] += columns[attribute, i] != columns[attribute, i]
                    value: Double = indicated[term]
                    coefficient: Double = coefficients[term]
                    centre: Double = centres[term]
                    present: Double = coefficient * (1 - centre)
                    absent: Double = coefficient * (0 - centre)
                    if value < 0 and unknowns[attribute]:
                        for i in range(count):
                            added: Double = coefficient * (columns[attribute, first + i] - centre)
                            totals[i] += added if added == added else unknown
                    elif value < 0:
                        for i in range(count):
                            totals[i] += coefficient * (columns[attribute, first + i] - centre)
                    elif unknowns[attribute]:
                        for i in range(count):
                            cell: Double = columns[attribute, first + i]
                            added = present if cell == value else absent
                            totals[i] += added if cell == cell else 0
                    else:
                        for i in range(count):
                            totals[i] += present if columns[attribute, first + i] == value else absent
                for i in range(count):
                    total: Double = (
                        GREATEST if totals[i] > GREATEST else -GREATEST if totals[i] < -GREATEST else totals[i]
                    )
                    results[number, first + i], totals[i] = f32(total + 0.0), 0


def share_out(sums: Sums, columns: SingleTable, moves: DoubleTable) -> None:
    """Add each sum's row of `moves` to its attributes' rows, by how far from zero each term is for the case."""
    starts: Ints = view(sums.starts)
    attributes: Ints = view(sums.attribute)
    indicated: Ints = view(sums.indicated)
    coefficients: Doubles = view(sums.coefficient)
    centres: Doubles = view(sums.centre)
    sizes: DoubleTable = scratch((np.diff(sums.starts).max(initial=1), TILE), np.float64)
    totals: Doubles = scratch(TILE, np.float64)
    moved: Ints = scratch(TILE, np.int32)
    first_sum: Int = len(moves) - sums.size
    cases: Int = np.shape(moves)[1]
    tile: Int
    number: Int
    term: Int
    i: Int
    with cython.nogil:
        for tile in range((cases + TILE - 1) // TILE):
            for number in range(len(starts) - 1):
                count: Int = 0
                for i in range(tile * TILE, min((tile + 1) * TILE, cases)):
                    moved[count], totals[count] = i, 0
                    count += moves[first_sum + number, i] != 0
                for term in range(starts[number], starts[number + 1]):
                    attribute: Int = attributes[term]
                    value: Int = indicated[term]
                    coefficient: Double = coefficients[term]
                    centre: Double = centres[term]
                    row: Int = term - starts[number]
                    for i in range(count):
                        added: Double = _term(columns[attribute, moved[i]], value, coefficient, centre)
                        sizes[row, i] = f32(min(fabs(added), GREATEST))
                        totals[i] += sizes[row, i]
                for term in range(starts[number], starts[number + 1]):
                    attribute, row = attributes[term], term - starts[number]
                    for i in range(count):
                        move: Double = moves[first_sum + number, moved[i]]
                        moves[attribute, moved[i]] += move * sizes[row, i] / totals[i] if totals[i] else 0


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
                totals[row] += _term(values[row, attributes[term]], indicated[term], coefficients[term], centres[term])
    return array


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _term(cell: Double, indicated: Int, coefficient: Double, centre: Double) -> Double:
    matches: Int = cell == indicated
    return coefficient * ((cell if indicated < 0 else matches) - centre) if cell == cell else 0
