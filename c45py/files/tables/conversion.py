"""A table as release 8's files, with its numbers and its ignored columns as they were written."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate, filterfalse

import numpy as np

from c45py.core.arrays import LongArray, view
from c45py.core.cases import NO_LABEL
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Schema
from c45py.core.text import as_bytes, as_text, shown
from c45py.core.text_buffer import TextBuffer
from c45py.files.atomic import write_files
from c45py.files.blocks import opened
from c45py.files.cells import LABEL, NOWHERE, UNKNOWN_MARKS
from c45py.files.data import Purpose
from c45py.files.file_reading import FileReading
from c45py.files.names import names_text
from c45py.files.problem import table_cases
from c45py.files.rows import RowBatch
from c45py.files.saved.fingerprints import names_files
from c45py.files.scanner import escaped
from c45py.files.source import Source
from c45py.files.tables.columns import NumberFormat, TableNumberColumn
from c45py.files.tables.inference import infer_cases
from c45py.files.tables.matching import matched_columns
from c45py.files.tables.table_file import TableFile

# What may stand around a number's digits: a trailing point would end the case for release 8.
IN_NUMBER = np.isin(np.arange(256), list(b"0123456789+-."))
IS_DIGIT = np.isin(np.arange(256), list(b"0123456789"))


def convert(source: Source, stem: str, run: Run) -> dict[str, int]:
    """Write the names file and the files of cases, and say how many cases each of those has."""
    with ExitStack() as stack:

        def table_at(path: str) -> TableFile:
            return TableFile(
                stack.enter_context(opened(path, source.options, run.note, twice=True)), source.options, run
            )

        tables = {f"{stem}.data": table_at(source.stem)}
        cases = infer_cases(tables[f"{stem}.data"], source.options, run.note)
        schema, counts = cases.schema, [len(cases)]
        if tables[f"{stem}.data"].dialect.weighted(cases).weights is not None:
            raise InputError(f"{source.stem}: its rows have weights, which would be lost; learn from the table itself")
        source.note_class(schema.read_options, run.note)
        del cases
        for name in (each.name for each in schema.attributes if each.origin and not each.date_format):
            run.note(f"{stem}.data: {shown(name)} has more digits than the seven that are read from a data file")
        if source.test:
            tables[f"{stem}.test"] = table_at(source.test)
            counts.append(len(table_cases(tables[f"{stem}.test"], schema, Purpose.TEST, run.note)))
        for table, count in zip(tables.values(), counts, strict=True):
            if not count:
                raise InputError(f"{table.name}: there are no cases")
        is_replacing = os.path.exists(f"{stem}.names")
        contents: dict[str, Iterable[bytes | memoryview]] = names_files(stem, as_bytes(names_text(_writable(schema))))
        write_files(contents | {path: _data_chunks(table, schema) for path, table in tables.items()})
    if is_replacing and not source.test and os.path.isfile(f"{stem}.test"):
        backups = (f"{stem}.test.old{number or ''}" for number in range(10**9))
        os.replace(f"{stem}.test", aside := next(filterfalse(os.path.lexists, backups)))
        run.note(f"{stem}.test went with the old files, and is now {aside}")
    return dict(zip(tables, counts, strict=True))


def _writable(schema: Schema) -> Schema:
    """ARFF's values `'?'` and `''` keep their quotes, without which a data file would have them unknown."""

    def renamed(values: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"'{value}'" if value in UNKNOWN_MARKS else value for value in values)

    attributes = tuple(replace(attribute, values=renamed(attribute.values)) for attribute in schema.attributes)
    return replace(schema, attributes=attributes, classes=renamed(schema.classes))


def _data_chunks(table: TableFile, schema: Schema) -> Iterator[bytes]:
    """Rows with no class are left out."""
    fixed = replace(schema, attributes=tuple(replace(attribute, collected=False) for attribute in schema.attributes))
    reading = table.reading(matched_columns(table.header, fixed, Purpose.TEST, True), len(schema.attributes), False)
    writer = _DataWriter(reading, _writable(schema), table.header.numbers)
    for block, batch in reading.batches(keep_spans=True):
        yield writer.rows(block, batch)


class _DataWriter:
    """Every cell is a range of one text: a `?`, all the escaped values, the block, and its rewritten cells."""

    def __init__(self, reading: FileReading, schema: Schema, numbers: NumberFormat) -> None:
        self.dialect = reading.dialect
        listed = [*(attribute.values for attribute in schema.attributes), schema.classes]
        names = [b"?", *(as_bytes(escaped(value)) for values in listed for value in values)]
        self.names = b"".join(names)
        self.name_starts = np.cumsum([0, *map(len, names)])
        self.first_names = np.array(list(accumulate(map(len, listed[:-1]), initial=1)))
        self.listed = np.array([bool(values) for values in listed])
        present = [(i, column) for i, column in enumerate(reading.columns) if column.place not in (LABEL, NOWHERE)]
        self.number_cells = np.array([i for i, column in present if column.takes_numbers], int)
        self.number_places = np.array([column.place for _, column in present if column.takes_numbers], int)
        self.rewritten: list[tuple[int, int, Callable[[list[str]], list[str]]]] = [
            (i, column.place, column.plain_texts if isinstance(column, TableNumberColumn) else _on_one_line)
            for i, column in present
            if column.skipped
            or (isinstance(column, TableNumberColumn) and (numbers.stated or not column.takes_numbers))
        ]

    def rows(self, block: bytes, batch: RowBatch) -> bytes:
        kept = batch.labels != NO_LABEL
        values, spans = np.column_stack((batch.values[kept], batch.labels[kept])), batch.spans[kept]
        known = ~np.isnan(values)
        names = np.where(known & self.listed, values + self.first_names, 0).astype(int)
        starts, stops = self.name_starts[names], self.name_starts[names + 1]
        numbers = block.replace(self.dialect.decimal_mark.encode(), b".")
        places, cells = self.number_places, 2 * self.number_cells
        first, last = _trimmed(numbers, spans[:, cells], spans[:, cells + 1] * known[:, places])
        starts[:, places] = np.where(first < last, first + len(self.names), 0)
        stops[:, places] = np.where(first < last, last + len(self.names), 1)
        text = bytearray(self.names + numbers)
        for cell, place, rewrite in self.rewritten:
            rows = known[:, place] | (rewrite is _on_one_line)
            texts = [
                self.dialect.text_of(as_text(block[a:b])) for a, b in spans[rows, 2 * cell : 2 * cell + 2].tolist()
            ]
            pieces = [as_bytes(piece or "?") for piece in rewrite(texts)]
            bounds = np.cumsum([len(text), *map(len, pieces)])
            starts[rows, place], stops[rows, place] = bounds[:-1], bounds[1:]
            text += b"".join(pieces)
        lines = TextBuffer(int((stops - starts).sum()) + starts.size)
        lines.put_rows(
            bytes(text), view(np.ascontiguousarray(starts)), view(np.ascontiguousarray(stops)), len(self.listed)
        )
        return bytes(lines.take())


def _trimmed(text: bytes, starts: LongArray, stops: LongArray) -> tuple[LongArray, LongArray]:
    """The ranges of some numbers, without blanks, quotes or a last point."""
    characters = np.frombuffer(text, np.uint8)
    while (loose := (starts < stops) & ~IN_NUMBER[characters[starts]]).any():
        starts = starts + loose
    while (loose := (starts < stops) & ~IS_DIGIT[characters[stops - 1]]).any():
        stops = stops - loose
    return starts, stops


def _on_one_line(texts: list[str]) -> list[str]:
    return [escaped(" ".join(text.splitlines())) for text in texts]
