"""Origins for columns whose numbers are large and vary little, such as epoch seconds, so that they stay distinct."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.files.cells import SINGLE_DIGITS, Column
from c45py.files.reading import Reading, Rows

# A column gains a bit or two from an origin if it lies this many of its ranges from 0.
FAR = 2
# One that has been read with an origin is read again only if that costs its smallest numbers three bits.
NEAR = 1 / 8
# A long table takes its origins from its first rows, so that it can be read in one pass.
LONG_TABLE = 10_000
FIRST_ROWS = 10
# A column's range is often so many times that of its first rows.
FIRST_SPREAD = 3
# Each pass places an origin seven digits better, and a double has sixteen.
MOST_PASSES = 4


def guess_origin(column: Column, texts: Sequence[str]) -> None:
    """From the first cells of a table. A few plain numbers that lie together show little."""
    if column.takes_numbers and (len(set(texts)) < FIRST_ROWS / 2 or max(map(len, texts)) <= SINGLE_DIGITS):
        return
    numbers = np.array([math.nan if column.is_unknown(text) else column.number(text) for text in texts])
    numbers[np.isin(numbers, column.unknown_numbers) | (np.abs(numbers) > 1e38)] = np.nan
    if _is_far(numbers, FAR if column.form else FAR * FIRST_SPREAD) and any(
        map(column.is_long, numbers[~np.isnan(numbers)].tolist())
    ):
        column.origin = _roundest(numbers[:FIRST_ROWS], numbers)


def read_with_origins(
    new_reading: Callable[[dict[int, float]], Reading], origins: dict[int, float], is_numeric: Callable[[Column], bool]
) -> tuple[Reading, Rows]:
    """All the rows, and the reading whose columns have the origins. Origins are given by column number."""
    for _ in range(MOST_PASSES - 1):
        rows = (reading := new_reading(origins)).whole()
        if not len(rows.values) or not (moved := _moved_origins(reading, rows.values, is_numeric)):
            return reading, rows
        origins = origins | moved
        del rows
    return (reading := new_reading(origins)), reading.whole()


def _moved_origins(reading: Reading, values: AnyArray, is_numeric: Callable[[Column], bool]) -> dict[int, float]:
    first = values[:: max(1, len(values) // 100)].astype(np.float64)
    is_near = _distances(np.fmin.reduce(first), np.fmax.reduce(first), FAR) <= 0  # this rules out most at little cost
    moved = {}
    for number, column in enumerate(reading.columns):
        if column.place < 0 or not is_numeric(column) or (is_near[column.place] and not column.origin):
            continue
        origin = 0.0
        if reading.has_long_numbers(number):
            cells, is_long = values[:, column.place].copy(), len(values) > LONG_TABLE
            ends = np.array([np.fmin.reduce(cells), np.fmax.reduce(cells)], np.float64) + column.origin
            if _is_far(ends, NEAR if is_long and column.origin else FAR):
                origin = _roundest(cells[: FIRST_ROWS * is_long].astype(np.float64) + column.origin, ends)
        if origin != column.origin:
            moved[number] = origin
    return moved


def _distances(low: AnyArray, high: AnyArray, ranges: float) -> AnyArray:
    """How much further from 0 they lie than so many of their ranges."""
    return np.asarray(np.maximum(low, -high) - ranges * (high - low))


def _is_far(numbers: AnyArray, ranges: float) -> bool:
    return bool(len(numbers) and _distances(np.fmin.reduce(numbers), np.fmax.reduce(numbers), ranges) > 0)


def _roundest(*samples: AnyArray) -> float:
    """The number with the fewest digits in the range of the first sample that has a known value."""
    known = next(sample for sample in samples if not np.isnan(sample).all())
    low, high = float(np.nanmin(known)), float(np.nanmax(known))
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(number for number in rounded if low <= number <= high)
