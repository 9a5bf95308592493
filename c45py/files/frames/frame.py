"""Any data in memory as a table, so that it is typed and matched just as a file is."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.core.dates import DAY, ISO_FORMATS, date_text
from c45py.core.errors import InputError
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import written_numbers
from c45py.files.cells import UNKNOWN_MARKS, Column, Quoted
from c45py.files.frames.cells import NUMBER_KINDS, Cells, Factors, cells_of, seconds_of
from c45py.files.frames.reading import PLACE, FrameReading
from c45py.files.tables.table import Header, Table, distinct_names

ROWS_WANTED = f"{PLACE}: there must be a row for each case, with a value for each attribute"


class Frame(Table):
    name = PLACE

    def __init__(self, labels: Iterable[Any], columns: Sequence[Cells], matrix: AnyArray | None = None) -> None:
        """`matrix` has the first columns again, if they are all numbers: converting them at once is quicker."""
        self.labels, self.columns, self.matrix = list(labels), list(columns), matrix
        lengths = {len(cells.codes if isinstance(cells, Factors) else cells) for cells in columns}
        if len(lengths) > 1:
            raise InputError(f"{PLACE}: the columns must be equally long, with one class for each row")
        self.length = max(lengths, default=0)
        unnamed = self.labels == list(range(len(columns)))
        names = distinct_names(f"x{label}" if unnamed else str(label).strip() for label in self.labels)
        declared = {name: _declared(name, cells) for name, cells in zip(names, columns, strict=True)}
        self.header = Header(names, {name: each for name, each in declared.items() if each}, PLACE)

    @property
    def is_named(self) -> bool:
        return not all(isinstance(label, int | np.integer) for label in self.labels)

    def reading(self, columns: Sequence[Column], attribute_count: int, every_row: bool) -> FrameReading:
        return FrameReading(self.columns, self.length, self.matrix, columns, attribute_count)


def frame_of(data: Any) -> Frame:
    if isinstance(data, Frame):
        return data
    if isinstance(data, Mapping):
        return Frame(data, [column_of(column, "each value of a dictionary of columns") for column in data.values()])
    if isinstance(data, np.ndarray) and data.dtype.names:
        return frame_of({name: data[name] for name in data.dtype.names})
    if isinstance(data, np.ndarray):
        if data.ndim != 2:
            raise InputError(ROWS_WANTED)
        array = data if np.ma.isMaskedArray(data) else np.asarray(data)
        matrix = array if type(array) is np.ndarray and array.dtype.kind in NUMBER_KINDS else None
        return Frame(range(array.shape[1]), list(map(cells_of, array.T)), matrix)
    if isinstance(data, Sequence):
        return _frame_of_rows(data)
    import narwhals as nw

    # Narwhals takes no repeated names, and pandas allows them.
    labels = list(data.columns) if nw.dependencies.is_pandas_like_dataframe(data) else None
    if type(data).__name__ == "RecordBatch":  # as an array it would lose its columns' names
        data = nw.from_arrow(data, backend="pyarrow")
    frame = nw.from_native(data if labels is None else data.set_axis(range(len(labels)), axis=1), pass_through=True)
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    if not isinstance(frame, nw.DataFrame):
        if np.ndim(data) == 2 and hasattr(data, "__array__"):
            return frame_of(np.asarray(data))
        raise InputError(f"{PLACE}: a {type(data).__name__} is not a DataFrame, an array, or a list of rows")
    if labels and all(isinstance(kind, np.dtype) and kind.kind == "f" for kind in data.dtypes):
        return Frame(labels, list((matrix := data.to_numpy()).T), matrix)
    return Frame(labels or frame.columns, list(map(cells_of, frame.iter_columns())))


def column_of(column: Any, what: str) -> Cells:
    """Of a list, an array or a series."""
    if not isinstance(column, np.ndarray | Sequence):
        import narwhals as nw

        if isinstance(series := nw.from_native(column, series_only=True, pass_through=True), nw.Series):
            return cells_of(series)
        column = np.asarray(column) if hasattr(column, "__array__") else None
    if isinstance(column, np.ndarray) and column.shape[1:] == (1,):
        column = column[:, 0]
    is_nested = isinstance(column, Sequence) and any(isinstance(cell, list | np.ndarray) for cell in column[:1])
    if column is None or isinstance(column, str | bytes) or getattr(column, "ndim", 1) != 1 or is_nested:
        raise InputError(f"{PLACE}: {what} must be a list, an array or a series, with one value for each row")
    return cells_of(column)


def frame_of_cases(cases: Cases) -> Frame:
    """Cases with their values spelled out, so that another schema can number them its own way."""
    schema = cases.schema
    columns: dict[str, Cells] = {
        attribute.name: _spelled_out(column, attribute)
        for attribute, column in zip(schema.attributes, cases.values.T, strict=True)
        if attribute.kind is not Kind.IGNORED
    }
    if schema.target_is_class_column:
        return Frame(list(columns), list(columns.values()))
    classes = Factors(list(map(Quoted, schema.classes)), cases.labels)
    return Frame([*columns, schema.class_name], [*columns.values(), classes])


def _spelled_out(column: AnyArray, attribute: Attribute) -> Cells:
    if attribute.kind is Kind.NOMINAL:
        return Factors(list(map(Quoted, attribute.values)), np.nan_to_num(column, nan=-1).astype(np.intp))
    numbers = written_numbers(column, attribute) if attribute.origin or attribute.date_format else column
    if not attribute.date_format:
        return numbers
    distinct, codes = np.unique(numbers, return_inverse=True)
    iso = ISO_FORMATS[attribute.type_name]
    return Factors([date_text(number, iso) if number == number else "" for number in distinct.tolist()], codes)


def _frame_of_rows(rows: Sequence[Any]) -> Frame:
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        return Frame(keys, [cells_of([row.get(key) for row in rows]) for key in keys])
    if not all(map(_is_row, rows)):
        raise InputError(ROWS_WANTED)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"{PLACE}:{number}: this row has {len(row)} values, and the first has {len(rows[0])}")
    cells = np.fromiter(chain.from_iterable(rows), object).reshape(len(rows), len(rows[0]) if rows else 0)
    columns = list(map(cells_of, cells.T))
    return Frame(getattr(rows[0], "_fields", range(len(columns))) if rows else (), columns)


def _is_row(row: object) -> bool:
    if isinstance(row, np.ndarray):
        return row.ndim == 1
    return isinstance(row, Sequence) and not isinstance(row, str | bytes)


def _declared(name: str, cells: Cells) -> Attribute | None:
    if not isinstance(cells, Factors) and cells.dtype.kind == "M":
        has_times = (seconds_of(cells) % DAY > 0).any()
        return Attribute(name, Kind.CONTINUOUS, date_format=ISO_FORMATS["timestamp" if has_times else "date"])
    if not isinstance(cells, Factors):
        return Attribute(name, Kind.CONTINUOUS)
    if cells.declared:
        return Attribute(name, Kind.NOMINAL, tuple(dict.fromkeys(t for t in cells.texts if t not in UNKNOWN_MARKS)))
    return Attribute(name, Kind.NOMINAL, collected=True) if cells.nominal else None
