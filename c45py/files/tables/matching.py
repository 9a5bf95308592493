"""Reading a table against a schema that is already there, with columns matched by name."""

from collections.abc import Container, Sequence
from functools import partial

from c45py.core.errors import InputError, setting
from c45py.core.schema import Attribute, Schema
from c45py.core.text import counted, nearest, shown
from c45py.files.cells import LABEL, NOWHERE, CellStatus, Column, NominalColumn, has_stray_bytes, with_unknown_words
from c45py.files.data import ColumnKinds, Purpose, columns_of
from c45py.files.tables.amounts import AmountColumn
from c45py.files.tables.columns import PLAIN_NUMBERS, KnownColumn, NumberFormat, TableNumberColumn, TextColumn
from c45py.files.tables.dates import DateColumn
from c45py.files.tables.spellings import recoded
from c45py.files.tables.table import Header


def matched_names(wanted: Sequence[str], names: Sequence[str]) -> dict[int, int]:
    """For the position of each wanted name, that of its match. Case and padding count only if they tell names apart."""
    matches: dict[int, int] = {}
    for key in (str, lambda name: name.strip().casefold()):
        taken = set(matches.values())
        free = {key(name): position for position, name in enumerate(names) if position not in taken}
        for number, name in enumerate(wanted):
            if number not in matches and key(name) in free:
                matches[number] = free.pop(key(name))
    return matches


def number_column(
    attribute: Attribute, place: int, date_formats: Sequence[str] = (), numbers: NumberFormat = PLAIN_NUMBERS
) -> TableNumberColumn:
    if attribute.has_form:
        return AmountColumn(attribute, place) if attribute.unit else DateColumn(attribute, place, date_formats)
    column = TableNumberColumn(attribute.name, place, numbers)
    column.origin = attribute.origin
    return column


def matched_columns(
    header: Header,
    schema: Schema,
    purpose: Purpose,
    labelled: bool,
    needed: Container[int] | None = None,
    date_formats: Sequence[str] = (),
) -> list[Column]:
    """How to read each of a table's columns. Attributes that are not `needed` may be missing; by default all are."""
    kinds = ColumnKinds(partial(number_column, numbers=header.numbers), KnownColumn, TextColumn)
    wanted = with_unknown_words(columns_of(schema, purpose, kinds, date_formats), schema.read_options.unknown)
    encoding = schema.read_options.encoding
    for column in wanted:
        if isinstance(column, KnownColumn):
            column.encoding = encoding
        elif isinstance(column, TableNumberColumn):
            column.takes_bounds = purpose is not Purpose.TRAINING
    names = _names_in_order(header, schema) if header.numbered else [recoded(name, encoding) for name in header.names]
    matches = matched_names([column.name for column in wanted], names)
    columns = [Column(name, NOWHERE) for name in header.names]
    for number, position in matches.items():
        columns[position] = column = wanted[number]
        if isinstance(column, NominalColumn) and column.place != LABEL:
            column.other = CellStatus.UNDECLARED  # even in training: a row with no class may hold any value
    for number, column in enumerate(wanted[:-1]):
        if number not in matches and not column.skipped and (needed is None or number in needed):
            raise _missing(header, column, columns, bool(matches))
    if labelled and len(wanted) - 1 not in matches:
        # A names file need not name the class, and then it is the last column, if that is one more than they need.
        if schema.class_name != "class" or columns[-1].place != NOWHERE:
            raise _missing(header, wanted[-1], columns, bool(matches))
        columns[-1] = wanted[-1]
    return columns


def _names_in_order(header: Header, schema: Schema) -> list[str]:
    """For a table with no header, which has all the columns of the training cases, or all but the class."""
    names, width = [attribute.name for attribute in schema.attributes], len(header.names)
    if schema.classes and width > len(names):
        place = len(names) if schema.class_column is None else schema.class_column
        if schema.read_options.no_header and schema.class_name in header.names:
            place = header.names.index(schema.class_name)
        names.insert(place, schema.class_name)
    if schema.target is not None and width == len(names) - 1:
        del names[schema.target]
    if width != len(names):
        raise InputError(
            f"{header.place}: this row has {counted(width, 'value')}, and with no header it needs one for each of "
            f"{counted(len(schema.attributes), 'attribute')}, with or without the class"
        )
    return names


def _missing(header: Header, column: Column, columns: list[Column], any_matched: bool) -> InputError:
    spare = [other.name for other in columns if other.place == NOWHERE and other.name]
    hint = nearest(column.name, spare)
    if has_stray_bytes([column.name, *spare]):
        hint = f"; some names are not UTF-8, so give each file's {setting('encoding')}, such as cp1252"
    elif not hint.endswith("?"):
        hint = "" if header.certain or any_matched else f"; if the first row is a case, give {setting('no_header')}"
    return InputError(f"{header.place}: there is no column {shown(column.name)}{hint}")
