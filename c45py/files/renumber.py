"""Giving collected values their final numbers, in one pass over the matrix."""

from collections.abc import Mapping, Sequence

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, view
from c45py.core.cases import NO_LABEL
from c45py.files.cells import LABEL, CollectedColumn

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Longs, Singles, SingleTable, isnan, trunc
else:
    from c45py.core.machine import Int, Longs, Singles, SingleTable, isnan, trunc


def renumber(
    values: SingleArray, labels: IntArray, orders: Sequence[tuple[CollectedColumn, Mapping[str, int]]]
) -> None:
    """Change each column's codes, in place, to its values' given positions. A value with none becomes unknown."""
    places, starts = [], []
    table: list[float] = []
    for column, positions in orders:
        codes = [positions.get(value, NO_LABEL) for value in column.codes]
        if codes == list(range(len(codes))):
            continue
        if column.place == LABEL:
            labels[:] = np.array([*codes, NO_LABEL], np.int32)[labels]
        else:
            places.append(column.place)
            starts.append(len(table))
            table += [np.nan if code == NO_LABEL else code for code in codes]
    if places and len(values):
        _look_up(view(values), view(np.array(places)), view(np.array(starts)), view(np.array(table, np.float32)))


def _look_up(values: SingleTable, places: Longs, starts: Longs, table: Singles) -> None:
    row: Int
    i: Int
    with cython.nogil:
        for row in range(len(values)):
            for i in range(len(places)):
                if not isnan(values[row, places[i]]):
                    values[row, places[i]] = table[starts[i] + trunc(values[row, places[i]])]
