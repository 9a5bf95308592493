"""A table's rows as a data file, with its numbers and its ignored columns as they were written."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import numpy as np

from c45py.core.arrays import LongArray
from c45py.core.cases import NO_LABEL
from c45py.core.schema import Schema
from c45py.core.text import as_bytes, as_text
from c45py.files.cells import LABEL, NOWHERE
from c45py.files.data import Purpose
from c45py.files.dialect import Dialect
from c45py.files.feed import opened
from c45py.files.reading import Manner, Reading
from c45py.files.rows import Batch
from c45py.files.scanner import escaped
from c45py.files.tables.matching import table_reading
from c45py.files.tables.splice import spliced_rows

# What may stand around a number's digits: a trailing point would end the case for release 8.
IN_NUMBER = np.isin(np.arange(256), list(b"0123456789+-."))
IS_DIGIT = np.isin(np.arange(256), list(b"0123456789"))


def data_chunks(path: str, schema: Schema, manner: Manner) -> Iterator[bytes]:
    """The text for a table that has already been read with this schema. Rows with no class are left out."""
    fixed = replace(schema, attributes=tuple(replace(attribute, collected=False) for attribute in schema.attributes))
    with opened(path, manner.encoding) as feed:
        reading = table_reading(feed, fixed, Purpose.TEST, True, manner)
        writer = _Writer(reading, schema)
        for block, batch in reading.batches(keep_spans=True):
            yield writer.rows(block, batch)


class _Writer:
    """Every cell is a stretch of one text: a `?`, all the escaped values, the block, and its ignored cells."""

    def __init__(self, reading: Reading, schema: Schema) -> None:
        self.dialect = reading.dialect
        self.width = len(schema.attributes) + 1
        listed = [*(attribute.values for attribute in schema.attributes), schema.classes]
        names = [b"?", *(as_bytes(escaped(value)) for values in listed for value in values)]
        self.names = b"".join(names)
        self.name_starts = np.cumsum([0, *map(len, names)])
        self.first_names = np.array(list(accumulate(map(len, listed[:-1]), initial=1)))
        self.listed = np.array([bool(values) for values in listed])
        present = [(i, column) for i, column in enumerate(reading.columns) if column.place not in (LABEL, NOWHERE)]
        self.number_cells = np.array([i for i, column in present if column.takes_numbers], int)
        self.number_places = np.array([column.place for _, column in present if column.takes_numbers], int)
        self.ignored = [(i, column.place) for i, column in present if column.skipped]

    def rows(self, block: bytes, batch: Batch) -> bytes:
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
        for cell, place in self.ignored:
            pieces = [_ignored_cell(block[a:b], self.dialect) for a, b in spans[:, 2 * cell : 2 * cell + 2].tolist()]
            bounds = np.cumsum([len(text), *map(len, pieces)])
            starts[:, place], stops[:, place] = bounds[:-1], bounds[1:]
            text += b"".join(pieces)
        return spliced_rows(bytes(text), np.ascontiguousarray(starts), np.ascontiguousarray(stops))


def _trimmed(text: bytes, starts: LongArray, stops: LongArray) -> tuple[LongArray, LongArray]:
    """The stretches of some numbers, without blanks, quotes or a last point."""
    characters = np.frombuffer(text, np.uint8)
    while (loose := (starts < stops) & ~IN_NUMBER[characters[starts]]).any():
        starts = starts + loose
    while (loose := (starts < stops) & ~IS_DIGIT[characters[stops - 1]]).any():
        stops = stops - loose
    return starts, stops


def _ignored_cell(spelling: bytes, dialect: Dialect) -> bytes:
    text = dialect.text_of(as_text(spelling))
    return as_bytes(escaped(" ".join(text.splitlines())) or "?")
