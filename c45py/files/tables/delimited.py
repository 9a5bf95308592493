"""CSV and TSV: finding the separator, the header row and the decimal mark."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from c45py.core.errors import InputError
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver
from c45py.files.blocks import BlockReader
from c45py.files.dialect import LOOK_BACK, Dialect, with_plain_line_ends
from c45py.files.source import has_suffix
from c45py.files.tables.columns import NumberFormat
from c45py.files.tables.table import Header, distinct_names

SEPARATORS = ",;\t|"
SAMPLE_ROWS = 50
# A very wide table is judged on fewer rows.
SAMPLE_CELLS = 20_000
FEWEST_SAMPLE_ROWS = 10
MOST_COLUMNS = 1_000_000


class DelimitedDialect(Dialect):
    quotes = '"'
    multiline_quotes = True

    def __init__(self, separator: str, decimal_mark: str) -> None:
        self.separator = separator
        self.decimal_mark = decimal_mark if decimal_mark != separator else "\0"  # such numbers are all in quotes

    def text_of(self, spelling: str) -> str:
        text = spelling.strip()
        inner = text[1:-1]
        if len(text) > 1 and text[0] == '"' == text[-1] and '"' not in inner.replace('""', ""):
            return inner.replace('""', '"').strip()
        return text

    def is_sure_end(self, block: bytes, end: int) -> bool:
        quote = block.rfind(b'"', 0, end)
        if quote < 0:
            return True
        # A lone quote that follows some of a cell's text closes the cell, or is ordinary text.
        before = block[max(0, quote - LOOK_BACK) : quote].rstrip(b" \f\v")[-1:]
        return before not in b'"\t\r\n' + self.separator.encode()


class SeparatorGuess(NamedTuple):
    """How the first rows look with one separator."""

    separator: str
    names: list[str]
    titles: int
    """The rows above the header that hold any text."""
    last_line: int
    agreement: float

    even: bool = False
    """Whether the rows, and not only the header, hold the separator."""

    def merit(self) -> tuple[bool, bool, int, float, bool, int]:
        # Commas are common in text and in numbers. Another mark in every row is no accident.
        unusual = self.even and self.separator != ","
        return len(self.names) > 1, self.agreement > 0.5, -self.titles, self.agreement, unusual, len(self.names)


def delimited_header(reader: BlockReader, options: ReadOptions, note: NoteObserver) -> tuple[Header, Dialect]:
    """Read the header, and leave the reader at the first row."""
    if stated := stated_separator(reader):
        reader.skip_lines(1)
    guess = best_guess(reader, options.separator or stated)
    if not guess.names:
        raise InputError(f"{reader.name}: the file is empty; a table needs a header row and then its cases")
    reader.skip_lines(guess.last_line)
    place = f"{reader.name}:{reader.first_line - 1}"
    if guess.titles:
        note(f"{place}: this row is read as the header, and the text above it is skipped")
    numbers = NumberFormat(options.decimal or _decimal_mark(reader, guess.separator), bool(options.decimal))
    names = distinct_names(map(with_plain_line_ends, guess.names))
    return Header(names, {}, place, numbers, certain=False), DelimitedDialect(guess.separator, numbers.mark)


def stated_separator(reader: BlockReader) -> str | None:
    """That of a first line such as `sep=;`, which Excel reads."""
    stated = re.fullmatch(r'(?i)"?sep=([^"\r\n])"?\1*\s*', next(reader.lines(), ""))
    return stated[1] if stated and stated[1].isascii() else None


def best_guess(reader: BlockReader, separator: str | None = None) -> SeparatorGuess:
    if max(map(next(reader.lines(), "").count, separator or SEPARATORS)) >= MOST_COLUMNS:
        raise InputError(
            f"{reader.name}:{reader.first_line}: this row has over {MOST_COLUMNS:,} columns, which is the limit; "
            "a table needs a line for each case"
        )
    if not separator and has_suffix(reader.name, ".tsv") and len((tabs := _guess(reader, "\t")).names) > 1:
        return tabs
    return max((_guess(reader, each) for each in separator or SEPARATORS), key=SeparatorGuess.merit)


def _guess(reader: BlockReader, separator: str) -> SeparatorGuess:
    rows = _first_rows(reader, separator)
    if not rows:
        return SeparatorGuess(separator, [], 0, 0, 0)
    usual = Counter(len(cells) for cells, _ in reversed(rows)).most_common(1)[0][0]
    # A title is shorter than the rows, or has a single cell.
    titles = next((i for i, (cells, _) in enumerate(rows) if len(cells) >= usual and _filled(cells) > 1), 0)
    titles *= usual > 1
    names, last_line = rows[titles]
    agreement = sum(usual <= len(cells) <= len(names) for cells, _ in rows[titles:]) / len(rows)
    return SeparatorGuess(separator, names, titles, last_line, agreement, usual > 1)


def _first_rows(reader: BlockReader, separator: str) -> list[tuple[list[str], int]]:
    """The first rows that hold any text: their cells, without empty ones at the end, and their last lines."""
    parser = csv.reader(reader.lines(), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for row in islice((row for row in parser if any(map(str.strip, row))), SAMPLE_ROWS):
            cells = list(map(str.strip, row))
            while not cells[-1]:
                cells.pop()
            rows.append((cells, parser.line_num))
            if len(rows) * len(cells) > SAMPLE_CELLS and len(rows) >= FEWEST_SAMPLE_ROWS:
                break
    except csv.Error as error:  # a cell of over 128 KB, which only the header may not have
        if not rows:
            raise InputError(f"{reader.name}:{parser.line_num}: this is not a table's header: {error}") from None
    return rows


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _decimal_mark(reader: BlockReader, separator: str) -> str:
    """The mark that the first numbers show. A number with the other one is then refused, and never misread.

    1.200 and 1,200 show nothing, since they may be thousands. Semicolons then go with decimal commas.
    """
    if separator == ",":
        return "."
    head, between = reader.head(), re.escape(separator.encode())
    cell = rb'(?<![^%b\r\n" ])[+-]?(\d*)%%b(\d+)(?:[eE][+-]?\d+)? *["%b\r\n]' % (between, between)
    commas, points = (re.findall(cell % mark, head) for mark in (b",", rb"\."))

    def shown_by(numbers: list[tuple[bytes, bytes]]) -> bool:
        return any(len(whole) > 3 or not whole.strip(b"0") or len(part) != 3 for whole, part in numbers)

    if separator == ";":
        return "." if shown_by(points) and len(points) >= len(commas) else ","
    return "," if shown_by(commas) and len(commas) > len(points) else "."
