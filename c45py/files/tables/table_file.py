"""A table in a file."""

from collections.abc import Collection, Sequence

from c45py.core.read_options import ReadOptions
from c45py.core.run import Run
from c45py.core.schema import Kind, Schema
from c45py.files.blocks import BlockReader
from c45py.files.cells import Column
from c45py.files.file_reading import FileReading, KeptColumns
from c45py.files.source import DATA_SUFFIXES, TABLE_SUFFIXES, has_suffix
from c45py.files.tables.arff import arff_header, starts_as_arff
from c45py.files.tables.delimited import best_guess, delimited_header, stated_separator
from c45py.files.tables.table import Table


class TableFile(Table):
    def __init__(self, reader: BlockReader, options: ReadOptions, run: Run, keep: Sequence[str] = ()) -> None:
        self.name, self.reader, self.run, self.keep = reader.name, reader, run, keep
        self.kept: KeptColumns = {}
        """The columns to `keep`, from the latest whole reading."""
        is_arff = has_suffix(reader.name, ".arff") or starts_as_arff(reader)
        self.header, self.dialect = (
            arff_header(reader, run.note) if is_arff else delimited_header(reader, options, run.note)
        )

    def reading(self, columns: Sequence[Column], attribute_count: int, every_row: bool) -> FileReading:
        self.dialect.skips_empty_rows = not every_row
        self.dialect.keeps_blank_lines = every_row and not self.dialect.comment
        reading = FileReading(self.reader, self.dialect, columns, attribute_count, self.run)
        self.kept = reading.keep(self.keep, self.header.names)
        return reading


def holds_table(reader: BlockReader, schema: Schema, options: ReadOptions, needed: Collection[int] | None) -> bool:
    """Whether a file is a table by its suffix, by the options, or else by its first row."""
    if has_suffix(reader.name, *TABLE_SUFFIXES) or starts_as_arff(reader) or stated_separator(reader):
        return True
    if options.no_header or (options.separator and not has_suffix(reader.name, *DATA_SUFFIXES)):
        return True
    return schema.read_options.no_header or names_attributes(reader, schema, options, needed)


def names_attributes(reader: BlockReader, schema: Schema, options: ReadOptions, needed: Collection[int] | None) -> bool:
    """Whether the first row is no case, and names most of the attributes or all that are `needed`."""
    first_row = best_guess(reader, options.separator).names
    cells = {cell.casefold() for cell in first_row}
    names = {attribute.name.casefold() for attribute in schema.attributes if attribute.kind is not Kind.IGNORED}
    values = {value.casefold() for attribute in schema.attributes for value in attribute.values}
    has_needed = needed is not None and all(schema.attributes[number].name.casefold() in cells for number in needed)
    return (has_needed or 2 * len(cells & names) > min(len(names), len(first_row))) and not cells & names <= values
