"""Reading a table against a schema that is already there, with columns matched by name."""

import re
from functools import partial

from c45py.core.errors import InputError
from c45py.core.events import NoteObserver
from c45py.core.schema import Kind, Schema
from c45py.core.text import nearest, shown
from c45py.files.cells import LABEL, NOWHERE, Column, NominalColumn, NumberColumn, Topic
from c45py.files.data import ColumnKinds, Purpose, columns_of
from c45py.files.feed import Feed
from c45py.files.reading import Manner, Reading
from c45py.files.source import is_table
from c45py.files.tables.arff import arff_header, starts_as_arff
from c45py.files.tables.columns import KnownColumn, TextColumn
from c45py.files.tables.delimited import best_guess, delimited_header
from c45py.files.tables.header import Header


def read_header(feed: Feed, note: NoteObserver) -> Header:
    is_arff = feed.name.lower().endswith(".arff") or starts_as_arff(feed)
    return (arff_header if is_arff else delimited_header)(feed, note)


def holds_table(feed: Feed, schema: Schema) -> bool:
    """Whether a file is a table by its suffix, or else by a first row that names attributes and is no case."""
    if is_table(feed.name) or starts_as_arff(feed):
        return True
    cells = {cell.casefold() for cell in best_guess(feed).names}
    names = {attribute.name.casefold() for attribute in schema.attributes if attribute.kind is not Kind.IGNORED}
    values = {value.casefold() for attribute in schema.attributes for value in attribute.values}
    return 2 * len(cells & names) > len(names) and not cells & names <= values


def table_reading(feed: Feed, schema: Schema, purpose: Purpose, labelled: bool, manner: Manner) -> Reading:
    header = read_header(feed, manner.note)
    # An empty row is an unknown case to classify: leaving it out would put the answers out of step.
    header.dialect.skips_empty_rows = purpose is not Purpose.PREDICTION
    kinds = ColumnKinds(partial(NumberColumn, decimal_mark=header.dialect.decimal_mark), KnownColumn, TextColumn)
    columns = [Column(name, NOWHERE) for name in header.names]
    # Names that differ only in case match too, if nothing matches better.
    positions = {name.casefold(): position for position, name in enumerate(header.names)}
    positions |= {name: position for position, name in enumerate(header.names)}
    wanted = columns_of(schema, purpose, kinds)
    for column in sorted(wanted, key=lambda column: (column.name not in positions, column.place == LABEL)):
        position = positions.get(column.name, positions.get(column.name.casefold()))
        if isinstance(column, NominalColumn) and column.place != LABEL:
            column.other = Topic.UNDECLARED  # even in training: a row with no class may hold any value
        if position is not None and columns[position].place == NOWHERE:
            columns[position] = column
        elif column.place != LABEL and not column.skipped:
            raise _missing(feed, header, column, columns)
    if all(column.place != LABEL for column in columns):
        # A names file need not name the class, and then it is the last column, if that is one more than they need.
        if schema.class_name == "class" and labelled and columns[-1].place == NOWHERE:
            columns[-1] = wanted[-1]
        elif labelled:
            raise _missing(feed, header, wanted[-1], columns)
    return Reading(feed, header.dialect, columns, len(schema.attributes), manner)


def _missing(feed: Feed, header: Header, column: Column, columns: list[Column]) -> InputError:
    spare = [other.name for other in columns if other.place == NOWHERE and other.name]
    hint = nearest(column.name, spare)
    if re.search("[\udc80-\udcff]", "".join([column.name, *spare])):
        hint = "; some names are not UTF-8, so give each file's --encoding, such as cp1252"
    elif not hint.endswith("?"):
        hint = "; a table's first row must name its columns"
    return InputError(f"{feed.name}:{header.line}: there is no column {shown(column.name)}{hint}")
