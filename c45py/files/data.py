"""Data and test files: cases that stand in the order of a names file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver, Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import shown
from c45py.files.blocks import BlockReader
from c45py.files.cells import (
    LABEL,
    NOT_APPLICABLE,
    CellStatus,
    CollectedColumn,
    Column,
    NominalColumn,
    NumberColumn,
    with_unknown_words,
)
from c45py.files.dialect import DataDialect
from c45py.files.file_reading import FileReading, find_rows
from c45py.files.reading import Reading

SUSPICIOUS_SHARE_UNLABELLED = 0.5


class Purpose(Enum):
    """What the cases are for, which decides what becomes of a value that the schema lacks."""

    TRAINING = "an error, unless its attribute collects values"
    TEST = "unknown, unless its attribute collects values; a class is an error"
    PREDICTION = "unknown, a class too"


def _number_column(attribute: Attribute, place: int, date_formats: Sequence[str]) -> NumberColumn:
    if attribute.date_format:
        from c45py.files.tables.dates import DateColumn

        return DateColumn(attribute, place, date_formats)
    column = NumberColumn(attribute.name, place)
    column.origin = attribute.origin
    return column


class ColumnKinds(NamedTuple):
    """Which columns serve a schema's attributes. Tables have their own."""

    number: Callable[[Attribute, int, Sequence[str]], NumberColumn] = _number_column
    nominal: type[NominalColumn] = NominalColumn
    collected: type[CollectedColumn] = CollectedColumn


def columns_of(schema: Schema, purpose: Purpose, kinds: ColumnKinds, date_formats: Sequence[str]) -> list[Column]:
    """A column for each attribute, and last the class. Dates may have these formats, besides the schema's."""
    columns: list[Column] = []
    for place, attribute in enumerate(schema.attributes):
        if attribute.kind is Kind.IGNORED:
            columns.append(Column(attribute.name, place))
        elif attribute.kind is Kind.CONTINUOUS:
            columns.append(kinds.number(attribute, place, date_formats))
        elif attribute.collected and purpose is not Purpose.PREDICTION:
            columns.append(kinds.collected(attribute.name, place, attribute.values))
        else:
            other = CellStatus.FAULT if purpose is Purpose.TRAINING else CellStatus.UNDECLARED
            columns.append(kinds.nominal(attribute.name, place, attribute.values, other))
    if not schema.classes and purpose is Purpose.TRAINING:
        return [*columns, kinds.collected(schema.class_name, LABEL)]
    other = CellStatus.UNDECLARED if purpose is Purpose.PREDICTION else CellStatus.FAULT
    return [*columns, kinds.nominal(schema.class_name, LABEL, schema.classes, other)]


def data_reading(
    reader: BlockReader, schema: Schema, purpose: Purpose, labelled: bool, run: Run, date_formats: Sequence[str] = ()
) -> FileReading:
    """Unless `labelled`, a class may be `?`, and the whole file may have no class column."""
    *attributes, label = columns_of(schema, purpose, ColumnKinds(), date_formats)
    assert isinstance(label, NominalColumn)
    label.unknown_allowed = not labelled
    for column in attributes:
        if isinstance(column, NominalColumn):
            column.adds_not_applicable = purpose is Purpose.TRAINING
    columns = list(with_unknown_words(attributes, schema.read_options.unknown))
    if schema.target_is_class_column:
        attributes = [column for column in columns if column.place != schema.target]
    else:
        columns.insert(len(columns) if schema.class_column is None else schema.class_column, label)
    _skip_header(reader, columns, run.note)
    if not labelled and attributes and _misfit(reader, attributes) < _misfit(reader, columns):
        columns = attributes
    reading = FileReading(reader, DataDialect(), columns, len(schema.attributes), run)
    timestamps = [number for number, column in enumerate(columns) if column.form and column.form.has_time]
    if timestamps and purpose is Purpose.TRAINING:
        from c45py.files.origins import LONG_TABLE, guess_origin

        for number, texts in reading.first_texts(timestamps, LONG_TABLE).items():
            guess_origin(columns[number], texts)
    return reading


def read_cases(reading: Reading, schema: Schema, purpose: Purpose, note: NoteObserver) -> Cases:
    """All the cases, with a schema that has gained the values that were collected."""
    values, labels, lines = reading.whole()
    orders = []
    attributes = list(schema.attributes)
    for column, tallies in zip(reading.columns, reading.tallies, strict=True):
        if isinstance(column, CollectedColumn):
            # Release 8 numbers them as they come. Elsewhere, the order of the rows must not break ties.
            order = (*column.values, *(column.first_lines if schema.release8 else sorted(column.first_lines)))
            orders.append((column, {value: position for position, value in enumerate(order)}))
            if column.place == LABEL:
                schema = replace(schema, classes=order)
                continue
            if purpose is Purpose.TRAINING:
                _check_limit(attributes[column.place], column, reading.name)
            attributes[column.place] = replace(attributes[column.place], values=order)
        elif column.origin:
            attributes[column.place] = replace(attributes[column.place], origin=column.origin)
        elif isinstance(column, NominalColumn) and tallies[CellStatus.COLLECTED]:
            extended = (*column.values, NOT_APPLICABLE)
            attributes[column.place] = replace(attributes[column.place], values=extended, extended=True)
    if orders:
        from c45py.files.renumber import renumber

        renumber(values, labels, orders)
    reading.make_notes(note)
    return Cases(replace(schema, attributes=tuple(attributes)), values, labels, lines)


def labelled_only(cases: Cases, path: str, note: NoteObserver) -> Cases:
    """Leave out a table's rows that have no class."""
    missing = cases.labels == NO_LABEL
    if cases.lines is None or not missing.any():
        return cases
    text = f"{path}:{cases.lines[missing][0]}: rows with no class are left out ({missing.sum()} in all)"
    if missing.mean() > SUSPICIOUS_SHARE_UNLABELLED:
        text += f"; if the class is not {shown(cases.schema.class_name)}, name it with {setting('target')}"
    note(text)
    return cases.take(~missing)


def _check_limit(attribute: Attribute, column: CollectedColumn, path: str) -> None:
    added = [(text, line) for text, line in column.first_lines.items() if text != NOT_APPLICABLE]
    if attribute.limit is not None and added and column.known_count + len(added) > attribute.limit:
        text, line = added[max(0, attribute.limit - column.known_count)]
        raise InputError(
            f"{path}:{line}: {shown(text)} is one value too many for {shown(attribute.name)}, which is "
            f"`discrete {attribute.limit}`; the file has {column.known_count + len(added)}, so raise the number"
        )


def _misfit(reader: BlockReader, columns: Sequence[Column]) -> tuple[int, int]:
    """How badly the first rows fit these columns: the less, the better."""
    batch = find_rows(reader.head(), DataDialect(), columns)
    return sum(fault.cells > 0 for fault in batch.faults), -len(batch.labels)


def _skip_header(reader: BlockReader, columns: Sequence[Column], note: NoteObserver) -> None:
    """Pass over a first row that names the attributes, unless it is also a sound case."""
    rows = ((count, line.partition("|")[0].strip()) for count, line in enumerate(reader.lines(), 1))
    count, row = next(((count, row) for count, row in rows if row), (0, ""))
    cells = [cell.strip() for cell in row.rstrip(".,").split(",")]
    if len(cells) == len(columns) - 1:
        columns = [column for column in columns if column.place != LABEL]
    if len(cells) != len(columns):
        return
    pairs = list(zip(cells, columns, strict=True))
    named = (column.place == LABEL or cell.strip("\"'").casefold() == column.name.casefold() for cell, column in pairs)
    if all(named) and any(_is_foreign(cell, column) for cell, column in pairs):
        reader.skip_lines(count)
        note(f"{reader.name}:{count}: this row names the attributes, and is skipped as a header")


def _is_foreign(cell: str, column: Column) -> bool:
    if isinstance(column, CollectedColumn):
        return column.place == LABEL
    return column.meaning(cell)[1] in (CellStatus.FAULT, CellStatus.UNDECLARED)
