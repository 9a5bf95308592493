"""Data and test files: cases that stand in the order of a names file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import InputError
from c45py.core.events import NoteObserver
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import shown
from c45py.files.cells import LABEL, CollectedColumn, Column, NominalColumn, NumberColumn, Topic
from c45py.files.dialect import DataDialect
from c45py.files.feed import Feed
from c45py.files.reading import Manner, Reading, skim

SUSPICIOUS_SHARE_UNLABELLED = 0.5


class Purpose(Enum):
    """What the cases are for, which decides what becomes of a value that the schema lacks."""

    TRAINING = "an error, unless its attribute collects values"
    TEST = "unknown, unless its attribute collects values; a class is an error"
    PREDICTION = "unknown, a class too"


class ColumnKinds(NamedTuple):
    """Which columns serve a schema's attributes. Tables have their own."""

    number: Callable[[str, int], NumberColumn] = NumberColumn
    nominal: type[NominalColumn] = NominalColumn
    collected: type[CollectedColumn] = CollectedColumn


def columns_of(schema: Schema, purpose: Purpose, kinds: ColumnKinds) -> list[Column]:
    """A column for each attribute, and last the class."""
    columns: list[Column] = []
    for place, attribute in enumerate(schema.attributes):
        if attribute.kind is Kind.IGNORED:
            columns.append(Column(attribute.name, place))
        elif attribute.kind is Kind.CONTINUOUS:
            columns.append(kinds.number(attribute.name, place))
        elif attribute.collected and purpose is not Purpose.PREDICTION:
            columns.append(kinds.collected(attribute.name, place, attribute.values))
        else:
            other = Topic.FAULT if purpose is Purpose.TRAINING else Topic.UNDECLARED
            columns.append(kinds.nominal(attribute.name, place, attribute.values, other))
    if not schema.classes and purpose is Purpose.TRAINING:
        return [*columns, kinds.collected(schema.class_name, LABEL)]
    other = Topic.UNDECLARED if purpose is Purpose.PREDICTION else Topic.FAULT
    return [*columns, kinds.nominal(schema.class_name, LABEL, schema.classes, other)]


def data_reading(feed: Feed, schema: Schema, purpose: Purpose, labelled: bool, manner: Manner) -> Reading:
    """Unless `labelled`, a class may be `?`, and the whole file may have no class column."""
    *attributes, label = columns_of(schema, purpose, ColumnKinds())
    assert isinstance(label, NominalColumn)
    label.unknown_allowed = not labelled
    columns = list(attributes)
    columns.insert(len(columns) if schema.class_column is None else schema.class_column, label)
    _skip_header(feed, columns, manner)
    if not labelled and attributes and _misfit(feed, attributes) < _misfit(feed, columns):
        columns = attributes
    return Reading(feed, DataDialect(), columns, len(attributes), manner)


def read_cases(reading: Reading, schema: Schema, purpose: Purpose) -> Cases:
    """All the cases, with a schema that has gained the values that were collected."""
    values, labels, lines = reading.whole()
    orders = []
    attributes = list(schema.attributes)
    for column in reading.columns:
        if isinstance(column, CollectedColumn):
            order = (*column.values, *column.first_lines)
            orders.append((column, {value: position for position, value in enumerate(order)}))
            if column.place == LABEL:
                schema = replace(schema, classes=order)
                continue
            if purpose is Purpose.TRAINING:
                _check_limit(attributes[column.place], column, reading.feed.name)
            attributes[column.place] = replace(attributes[column.place], values=order)
    if orders:
        from c45py.files.renumber import renumber

        renumber(values, labels, orders)
    reading.make_notes(reading.manner.note)
    return Cases(replace(schema, attributes=tuple(attributes)), values, labels, lines)


def labelled_only(cases: Cases, path: str, note: NoteObserver) -> Cases:
    """Leave out a table's rows that have no class."""
    missing = cases.labels == NO_LABEL
    if cases.lines is None or not missing.any():
        return cases
    text = f"{path}:{cases.lines[missing][0]}: rows with no class are left out ({missing.sum()} in all)"
    if missing.mean() > SUSPICIOUS_SHARE_UNLABELLED:
        text += f"; if the class is not {shown(cases.schema.class_name)}, name it with --target"
    note(text)
    return cases.take(~missing)


def _check_limit(attribute: Attribute, column: CollectedColumn, path: str) -> None:
    if attribute.limit is not None and len(column.codes) > attribute.limit and column.first_lines:
        text, line = list(column.first_lines.items())[max(0, attribute.limit - column.known_count)]
        raise InputError(
            f"{path}:{line}: {shown(text)} is one value too many for {shown(attribute.name)}, which is "
            f"`discrete {attribute.limit}`; the file has {len(column.codes)}, so raise the number"
        )


def _misfit(feed: Feed, columns: Sequence[Column]) -> tuple[int, int]:
    """How badly the first rows fit these columns: the less, the better."""
    batch = skim(feed.head(), DataDialect(), columns)
    return sum(fault.cells > 0 for fault in batch.faults), -len(batch.labels)


def _skip_header(feed: Feed, columns: Sequence[Column], manner: Manner) -> None:
    """Pass over a first row that names the attributes, unless it is also a sound case."""
    rows = ((count, line.partition("|")[0].strip()) for count, line in enumerate(feed.lines(), 1))
    count, row = next(((count, row) for count, row in rows if row), (0, ""))
    cells = [cell.strip() for cell in row.rstrip(".,").split(",")]
    if len(cells) == len(columns) - 1:
        columns = [column for column in columns if column.place != LABEL]
    if len(cells) != len(columns):
        return
    pairs = list(zip(cells, columns, strict=True))
    named = (column.place == LABEL or cell.strip("\"'").casefold() == column.name.casefold() for cell, column in pairs)
    if all(named) and any(_is_foreign(cell, column) for cell, column in pairs):
        feed.skip_lines(count)
        manner.note(f"{feed.name}:{count}: this row names the attributes, and is skipped as a header")


def _is_foreign(cell: str, column: Column) -> bool:
    if isinstance(column, CollectedColumn):
        return column.place == LABEL
    return column.meaning(cell)[1] in (Topic.FAULT, Topic.UNDECLARED)
