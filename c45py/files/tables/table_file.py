"""A table in a CSV, TSV or ARFF file."""

from collections.abc import Sequence

from c45py.core.read_options import ReadOptions
from c45py.core.run import Run
from c45py.core.schema import Kind, Schema
from c45py.files.blocks import BlockReader
from c45py.files.cells import Column
from c45py.files.file_reading import FileReading
from c45py.files.source import has_suffix, is_table
from c45py.files.tables.arff import arff_header, starts_as_arff
from c45py.files.tables.delimited import best_guess, delimited_header, stated_separator
from c45py.files.tables.table import Table


class TableFile(Table):
    def __init__(self, reader: BlockReader, options: ReadOptions, run: Run) -> None:
        self.name, self.reader, self.run = reader.name, reader, run
        is_arff = has_suffix(reader.name, ".arff") or starts_as_arff(reader)
        self.header, self.dialect = (
            arff_header(reader, run.note) if is_arff else delimited_header(reader, options, run.note)
        )

    def reading(self, columns: Sequence[Column], attribute_count: int, every_row: bool) -> FileReading:
        self.dialect.skips_empty_rows = not every_row
        self.dialect.keeps_blank_lines = every_row and not self.dialect.comment
        return FileReading(self.reader, self.dialect, columns, attribute_count, self.run)


def holds_table(reader: BlockReader, schema: Schema, options: ReadOptions) -> bool:
    """Whether a file is a table by its suffix, or else by a first row that names attributes and is no case."""
    if is_table(reader.name) or starts_as_arff(reader) or options.separator or stated_separator(reader):
        return True
    first_row = best_guess(reader).names
    cells = {cell.casefold() for cell in first_row}
    names = {attribute.name.casefold() for attribute in schema.attributes if attribute.kind is not Kind.IGNORED}
    values = {value.casefold() for attribute in schema.attributes for value in attribute.values}
    return 2 * len(cells & names) > min(len(names), len(first_row)) and not cells & names <= values
