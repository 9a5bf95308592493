"""A problem as commands ask for it: a schema, training cases and perhaps test cases."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.core.cases import NO_LABEL, Cases
from c45py.core.events import NoteObserver, ProgressObserver, ignore
from c45py.core.schema import Kind, Schema
from c45py.files.atomic import as_bytes
from c45py.files.names import names_text, read_names
from c45py.files.scanner import read_text, scan_names
from c45py.files.source import Source

__all__ = ["Problem", "Source", "load_problem", "load_schema", "stream_cases"]


class Problem(NamedTuple):
    source: Source
    training: Cases
    test: Cases | None

    @property
    def data_file(self) -> str:
        return self.source.data_file

    def companions(self) -> dict[str, list[bytes]]:
        """The files to save beside a model, as `write_files` takes them: a table's schema."""
        if not self.source.is_table:
            return {}
        return {self.source.names_file: [as_bytes(names_text(self.training.schema))]}


def load_problem(
    source: Source,
    *,
    jobs: int = 1,
    note: NoteObserver = ignore,
    progress: ProgressObserver = ignore,
    labelled: bool = True,
    schema: Schema | None = None,
) -> Problem:
    """Read the training cases, and the test cases if the source has any.

    Unless `labelled`, cases may lack a class, and a table may have no class column (then `classes` is empty).
    A command that works on a saved model passes `schema=load_schema(source)`, so that a table is read as it was then.
    """
    training = _read(source.data_file, schema or load_schema(source))
    return Problem(source, training, _read(source.test_file, training.schema) if source.unseen else None)


def load_schema(source: Source) -> Schema:
    """The schema for a saved model. The values of `discrete` attributes are in the model's own file."""
    return read_names(source.names_file, source.encoding)


def stream_cases(
    path: str, schema: Schema, *, encoding: str | None = None, jobs: int = 1, note: NoteObserver = ignore
) -> Iterator[Cases]:
    """New cases for a model, in batches, from a data file, a table or `-` (standard input).

    Cases with no class have NO_LABEL, and values that the schema lacks are unknown.
    """
    yield _read(path, schema)


def _read(path: str, schema: Schema) -> Cases:
    rows: list[list[str]] = [[]]
    width = len(schema.attributes)
    for name in scan_names(read_text(path)):
        rows[-1].append(name.text)
        if name.end != "," or len(rows[-1]) > width:
            rows.append([])
    rows.pop()
    values = np.full((len(rows), width), np.nan, np.float32)
    attributes = list(schema.attributes)
    for number, attribute in enumerate(attributes):
        cells = [row[number] for row in rows]
        if attribute.kind is Kind.CONTINUOUS:
            values[:, number] = [np.nan if cell == "?" else float(cell) + 0.0 for cell in cells]
        elif attribute.kind is Kind.NOMINAL:
            if attribute.collected:
                met = dict.fromkeys([*attribute.values, *(cell for cell in cells if cell != "?")])
                attribute = attributes[number] = replace(attribute, values=tuple(met))
            codes = {value: code for code, value in reversed(list(enumerate(attribute.values))) if value != "?"}
            values[:, number] = [codes.get(cell, np.nan) for cell in cells]
    labels = np.array([schema.classes.index(row[width]) if row[width:] else NO_LABEL for row in rows], np.int32)
    return Cases(replace(schema, attributes=tuple(attributes)), values, labels, np.arange(1, len(rows) + 1, dtype="i"))
