"""One pass over columns in memory. As in a file, each distinct text is put to its column once."""

from collections.abc import Sequence

import numpy as np

from c45py.core.arrays import AnyArray, SingleArray
from c45py.core.cases import NO_LABEL
from c45py.core.errors import InputError
from c45py.core.text import shown
from c45py.files.cells import LABEL, ONCE_UNKNOWN, STATUS_COUNT, UNKNOWN, CellStatus, Column, NumberColumn, Occurrence
from c45py.files.frames.cells import Cells, Factors, factors_of
from c45py.files.reading import Reading, Rows

PLACE = "data"
"""What messages call the table, whose rows they count from 1."""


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
                elif isinstance(cells, Factors) or not (column.takes_numbers or isinstance(column, NumberColumn)):
                    values[:, column.place] = self._meanings(number, factors_of(cells))
                elif self.matrix is None:
                    values[:, column.place] = cells
        values += 0  # −0 becomes 0
        self._check_numbers(values)
        return Rows(values, labels, np.arange(1, self.row_count + 1, dtype=np.int32))

    def _meanings(self, number: int, factors: Factors) -> SingleArray:
        column, texts = self.columns[number], [*factors.texts, ""]
        codes = np.where(factors.codes < 0, len(texts) - 1, factors.codes)
        counts, first_rows = np.bincount(codes, minlength=len(texts)), np.zeros(len(texts), np.intp)
        first_rows[codes[::-1]] = np.arange(len(codes) - 1, -1, -1)
        meanings, statuses = np.full(len(texts), np.nan, np.float32), np.zeros(len(texts), np.intp)
        used = np.flatnonzero(counts)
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
            self.tallies[numbers[place], CellStatus.ONCE_UNKNOWN] = found[:, place].sum()
            self._record([Occurrence(int(found[:, place].argmax()), numbers[place], CellStatus.ONCE_UNKNOWN, "")], 1)
