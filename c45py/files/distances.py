"""A square table of the distances between cases."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import SingleArray
from c45py.core.errors import InputError, setting
from c45py.core.text import counted, shown
from c45py.files.cells import CellStatus
from c45py.files.tables.columns import TableNumberColumn, UndecidedColumn
from c45py.files.tables.table import Table

# Distances that were worked out twice may differ by so much of the greatest.
ROUNDING = 1e-6
# The least and the most for the greatest distance, so that float32 holds a multiple of it.
SMALLEST, LARGEST = 1e-30, 1e30


class DistanceTable(NamedTuple):
    matrix: SingleArray
    names: list[str]
    """Empty if the table has no header."""


def read_distances(table: Table) -> DistanceTable:
    """The rows may have their names in a first column, and a file may have no header. One triangle is enough."""
    header, width = table.header, len(table.header.names)
    first = UndecidedColumn(header.names[0], 0, header.numbers)
    others = [TableNumberColumn(name, place, header.numbers) for place, name in enumerate(header.names) if place]
    reading = table.reading([first, *others], width, False)
    matrix, _, lines = reading.whole()
    names, places = header.names, [f"{table.name}:{line}" for line in lines.tolist()]
    # A repeated name has gained a count.
    first_row = [first.numeric.meaning(name.partition(" (")[0]) for name in names]
    is_data = not header.certain and first_row[0][0] == 0 and all(each is not CellStatus.FAULT for _, each in first_row)
    if len(matrix) == width - 1 and not is_data:
        matrix, names = matrix[:, 1:], names[1:]
    elif first.codes:
        raise InputError(
            f"{table.name}: distances need a column for each row, after the rows' names, "
            f"and there are {counted(len(matrix), 'row')} and {counted(width - 1, 'such column')}"
        )
    elif len(matrix) == width - 1:
        matrix = np.vstack([np.array([value for value, _ in first_row], np.float32), matrix])
        names, places = [], [header.place, *places]
    elif len(matrix) != width:
        raise InputError(
            f"{table.name}: distances need a column for each row, "
            f"and there are {counted(len(matrix), 'row')} and {counted(width, 'column')}"
        )
    if len(matrix) < 2:
        raise InputError(f"{table.name}: there must be distances between two cases or more")
    return DistanceTable(_symmetric(matrix, names, places), names)


def refuse_distances(table: Table) -> None:
    """Distances would pass for attributes, and give clusters that look sound."""
    try:
        count = len(read_distances(table).matrix)
    except InputError:
        return
    if count > 2:
        raise InputError(
            f"{table.name}: this table is square and symmetric, with a zero diagonal; if it holds distances, give "
            f"{setting('distances')}, and if its rows are cases, {setting('target', '')}"
        )


def _symmetric(matrix: SingleArray, names: list[str], places: list[str]) -> SingleArray:
    matrix = np.where(np.isnan(matrix), matrix.T, matrix)
    diagonal = np.eye(len(matrix), dtype=np.bool_)
    matrix[diagonal] = np.nan_to_num(matrix[diagonal])
    greatest = float(np.nanmax(matrix))
    slack = ROUNDING * greatest
    faults = {
        "is missing": np.isnan(matrix),
        "is {0:g}, and not 0; if these are similarities, turn them into distances": diagonal & (abs(matrix) > slack),
        "is {0:g}, which is negative": matrix < -slack,
        "is {0:g}, but {1:g} the other way": abs(matrix / 2 - matrix.T / 2) > slack / 2,
        "is {0:g}, which is too extreme for the greatest; use another unit": (matrix == greatest)
        & (0 < greatest < SMALLEST or greatest > LARGEST),
    }
    for fault, found in faults.items():
        if found.any():
            row, column = divmod(int(found.argmax()), len(matrix))
            start, end = (shown(names[case]) if names else f"case {case + 1}" for case in (row, column))
            cause = fault.format(matrix[row, column], matrix[column, row])
            raise InputError(
                f"{places[row]}: the distance from {start} to {'itself' if row == column else end} {cause}"
            )
    matrix[diagonal] = 0
    result: SingleArray = np.ascontiguousarray(np.maximum(matrix, matrix.T).clip(0))
    return result
