"""One pass over columns in memory. As in a file, each distinct text is put to its column once."""

from collections.abc import Sequence

import numpy as np

from c45py.core.arrays import AnyArray, SingleArray
from c45py.core.cases import NO_LABEL
from c45py.core.dates import DAY
from c45py.core.errors import InputError
from c45py.core.text import shown
from c45py.files.cells import (
    LABEL,
    ONCE_UNKNOWN,
    SINGLE_DIGITS,
    STATUS_COUNT,
    UNKNOWN,
    CellStatus,
    Column,
    NumberColumn,
    Occurrence,
)
from c45py.files.forms import numbers_in
from c45py.files.frames.cells import Cells, Factors, factors_of, seconds_of, text_of
from c45py.files.reading import Reading, Rows

PLACE = "data"
"""What messages call the table, whose rows they count from 1."""


def _numbers(cells: Cells, column: Column) -> AnyArray | None:
    """The cells, if they are what the column holds, so that they need not be read as texts."""
    if isinstance(cells, Factors):
        return None
    if column.form and (column.form.fields or column.form.has_time):
        if cells.dtype.kind != "M" or not column.form.fields:
            return None
        return seconds_of(cells) if column.form.has_time else np.floor(seconds_of(cells) / DAY)
    return cells if cells.dtype.kind != "M" and (column.takes_numbers or isinstance(column, NumberColumn)) else None


def _are_long(numbers: AnyArray, column: Column) -> bool:
    """Whether any has more digits than float32 is sure to hold, or they have times."""
    if column.form and column.form.has_time:
        return True
    if numbers.dtype.kind == "f" and numbers.itemsize <= 4:
        return False
    known = numbers[~np.isnan(numbers)].astype(np.float64)
    places = SINGLE_DIGITS - 1 - np.floor(np.log10(np.abs(known).max(initial=1e-38)))
    return bool((known.round(int(places)) != known).any())


def _held(numbers: AnyArray, column: Column) -> AnyArray:
    unknown = np.array(column.unknown_numbers, np.float32 if numbers.dtype == np.float32 else np.float64)
    return np.where(np.isin(numbers, unknown), np.nan, numbers.astype(np.float64) - column.origin)


class FrameReading(Reading):
    def __init__(
        self, cells: Sequence[Cells], length: int, matrix: AnyArray | None, columns: Sequence[Column], width: int
    ) -> None:
        super().__init__(PLACE, columns, width)
        self.cells, self.row_count = cells, length
        in_place = matrix is not None and [column.place for column in columns[: matrix.shape[1]]] == list(range(width))
        self.matrix = matrix if in_place else None

    def whole(self) -> Rows:
        labels = np.full(self.row_count, NO_LABEL, np.int32)
        with np.errstate(over="ignore"):
            if self.matrix is None:
                values = np.empty((self.row_count, self.attribute_count), np.float32)
            else:
                values = np.array(self.matrix, np.float32, order="C")
            values[:, self.absent] = np.nan
            for number, (column, cells) in enumerate(zip(self.columns, self.cells, strict=True)):
                if column.place == LABEL:
                    labels[:] = np.nan_to_num(self._meanings(number, factors_of(cells)), nan=NO_LABEL)
                elif column.place < 0:
                    continue
                elif column.skipped:
                    values[:, column.place] = np.nan
                elif (numbers := _numbers(cells, column)) is None:
                    values[:, column.place] = self._meanings(number, factors_of(cells))
                elif column.origin or column.unknown_numbers:
                    values[:, column.place] = _held(numbers, column)
                elif self.matrix is None:
                    values[:, column.place] = numbers
        values += 0  # −0 becomes 0
        self._check_numbers(values)
        return Rows(values, labels, np.arange(1, self.row_count + 1, dtype=np.int32))

    def first_texts(self, columns: Sequence[int], count: int) -> dict[int, list[str]]:
        return {
            number: [text_of(cells.distinct[code]) if code >= 0 else "" for code in cells.codes[:count].tolist()]
            if isinstance(cells := self.cells[number], Factors)
            else list(map(text_of, cells[:count].tolist()))
            for number in columns
        }

    def has_long_numbers(self, column: int) -> bool:
        numbers = _numbers(self.cells[column], self.columns[column])
        return super().has_long_numbers(column) if numbers is None else _are_long(numbers, self.columns[column])

    def _meanings(self, number: int, factors: Factors) -> SingleArray:
        column, texts = self.columns[number], [*factors.texts, ""]
        codes = np.where(factors.codes < 0, len(texts) - 1, factors.codes)
        counts, first_rows = np.bincount(codes, minlength=len(texts)), np.zeros(len(texts), np.intp)
        first_rows[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
        meanings, statuses = np.full(len(texts), np.nan, np.float32), np.zeros(len(texts), np.intp)
        if column.form:
            numbers = numbers_in(texts, column.form)
            meanings[:] = _held(numbers, column)
            statuses[np.isfinite(meanings)] = CellStatus.LONG if _are_long(numbers, column) else CellStatus.PLAIN
        used = np.flatnonzero(counts * ~np.isfinite(meanings))
        for code in used[first_rows[used].argsort()].tolist():
            meanings[code], status = UNKNOWN if column.skipped else column.meaning(texts[code])
            statuses[code], row = status, int(first_rows[code])
            if status is CellStatus.FAULT:
                raise InputError(f"{PLACE}:{row + 1}: {column.complaint(texts[code])}")
            if status > CellStatus.UNKNOWN:
                self._record([Occurrence(row, number, status, texts[code])], 1)
        self.tallies[number] = np.bincount(statuses, counts, STATUS_COUNT)
        return meanings.take(codes)

    def _check_numbers(self, values: SingleArray) -> None:
        if not values.size:
            return
        least, most = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
        numbers = {column.place: number for number, column in enumerate(self.columns)}
        for row, place in np.argwhere(np.isinf(values))[:1] if np.isinf([least, most]).any() else ():
            name = shown(self.columns[numbers[place]].name)
            raise InputError(f"{PLACE}:{row + 1}: {name} is infinite or too large; numbers must be within ±3.4e38")
        found = values == ONCE_UNKNOWN if least <= ONCE_UNKNOWN else values[:0] == 0
        for place in np.flatnonzero(found.any(axis=0)).tolist():
            if self.columns[numbers[place]].origin or self.columns[numbers[place]].form:
                continue
            self.tallies[numbers[place], CellStatus.ONCE_UNKNOWN] = found[:, place].sum()
            self._record([Occurrence(int(found[:, place].argmax()), numbers[place], CellStatus.ONCE_UNKNOWN, "")], 1)
