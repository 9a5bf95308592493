"""Excel workbooks and Parquet files, which are written out as CSV and then read as any other table is."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from c45py.core.errors import InputError
from c45py.core.run import NoteObserver
from c45py.core.text import shown
from c45py.files.frames.cells import text_of
from c45py.files.source import has_suffix

PANDAS_INDEX = r"__index_level_\d+__"


def write_as_csv(file: Any, name: str, decimal_mark: str, note: NoteObserver, output: Any) -> None:
    """Numbers are written with the `decimal_mark` that the cells which hold text are said to have."""
    if has_suffix(name, ".xlsx"):
        with _read_by("python_calamine", "excel", name, "an Excel workbook"):
            rows = _first_sheet(file, name, note)
        text = io.TextIOWrapper(output, "utf-8", newline="")
        csv.writer(text).writerows([_cell_text(cell, decimal_mark) for cell in row] for row in rows)
        text.detach()
    else:
        with _read_by("pyarrow", "parquet", name, "a Parquet file"):
            _write_parquet(file, decimal_mark, output)


@contextmanager
def _read_by(library: str, extra: str, name: str, kind: str) -> Iterator[None]:
    if not find_spec(library):
        raise InputError(f"{name}: reading {kind} needs an extra; install it with: pip install 'c45py[{extra}]'")
    try:
        yield
    except Exception as error:  # each library has many kinds
        if isinstance(error, MemoryError) or getattr(error, "errno", None):
            raise
        raise InputError(f"{name}: this cannot be read as {kind}: {shown(str(error))}") from None


def _first_sheet(file: Any, name: str, note: NoteObserver) -> list[list[Any]]:
    """The rows of the first sheet that is visible and not empty."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    for title in titles:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start:
            if len(titles) > 1:
                note(f"{name}: of its {len(titles)} sheets, only {shown(sheet.name)} is read")
            # Blank lines keep the rows' numbers for messages.
            return [*[[]] * sheet.start[0], *sheet.to_python(preserve_errors=True)]
    return []


def _cell_text(cell: Any, decimal_mark: str) -> str:
    if isinstance(cell, float):
        return text_of(cell).replace(".", decimal_mark)
    if type(cell).__name__ == "CellError":  # such as #DIV/0!, which stays as an exported CSV file would have it
        return str(cell.value)
    return cell if isinstance(cell, str) else text_of(cell)


def _write_parquet(file: Any, decimal_mark: str, output: Any) -> None:
    import pyarrow as pa
    from pyarrow import compute, parquet
    from pyarrow.csv import WriteOptions, write_csv

    def plain(column: Any) -> Any:
        kind = column.type
        if pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType):
            return pa.array([None if cell is None else str(cell) for cell in column.to_pylist()], pa.string())
        if decimal_mark != "." and (pa.types.is_floating(kind) or pa.types.is_decimal(kind)):
            return compute.replace_substring(column.cast(pa.string()), ".", decimal_mark)
        return column

    table = parquet.ParquetFile(file)
    names = ["" if re.fullmatch(PANDAS_INDEX, name) else name for name in table.schema_arrow.names]
    write_csv(pa.table([pa.array([], pa.string())] * len(names), names), output)
    for batch in table.iter_batches(use_threads=False):
        write_csv(pa.table(list(map(plain, batch.columns)), names), output, WriteOptions(include_header=False))
