"""CSV and TSV: finding the separator, the header row and the decimal mark."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from c45py.core.errors import InputError
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver
from c45py.core.text import as_text
from c45py.files.blocks import BlockReader
from c45py.files.cells import DECIMAL
from c45py.files.dialect import LOOK_BACK, Dialect, with_plain_line_ends
from c45py.files.source import BINARY_SUFFIXES, TEXT_SUFFIXES, has_suffix
from c45py.files.tables.columns import NumberFormat
from c45py.files.tables.orange import SURE_WORDS, are_orange_rows, with_orange_rows
from c45py.files.tables.table import Header, distinct_names

SEPARATORS = ",;\t|"
SAMPLE_ROWS = 50
# A very wide table is judged on fewer rows.
SAMPLE_CELLS = 20_000
FEWEST_SAMPLE_ROWS = 10
MOST_COLUMNS = 1_000_000
LONGEST_NAME = 1 << 22
# Blanks that follow a blank or start a line, unless they are in quotes.
SPARE_BLANKS = rb'("[^"\r\n]*")|(?<![^ \r\n]) +'


class DelimitedDialect(Dialect):
    quotes = '"'
    multiline_quotes = True

    def __init__(self, separator: str, decimal_mark: str) -> None:
        self.separator = separator
        self.decimal_mark = decimal_mark if decimal_mark != separator else "\0"  # such numbers are all in quotes

    def text_of(self, spelling: str) -> str:
        text = spelling.strip()
        inner = _within_quotes(text) if '"' in text else None
        return text if inner is None else inner.strip()

    def as_written(self, block: bytes, start: int, stop: int) -> str:
        while start and block[start - 1] in b" \t" and block[start - 1] != ord(self.separator):
            start -= 1
        spelling = as_text(block[start:stop])
        inner = _within_quotes(spelling.strip()) if '"' in spelling else None
        return spelling if inner is None else inner

    def plain_blocks(self, blocks: Iterator[bytes], path: str, line: int) -> Iterator[bytes]:
        return map(_single_spaced, blocks) if self.separator == " " else blocks

    def is_sure_end(self, block: bytes, end: int) -> bool:
        quote = block.rfind(b'"', 0, end)
        if quote < 0:
            return True
        # A lone quote that follows some of a cell's text closes the cell, or is ordinary text.
        before = block[max(0, quote - LOOK_BACK) : quote].rstrip(b" \f\v")[-1:]
        return before not in b'"\t\r\n' + self.separator.encode()


def _within_quotes(text: str) -> str | None:
    inner = text[1:-1]
    is_quoted = len(text) > 1 and text[0] == '"' == text[-1] and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else None


def _single_spaced(block: bytes) -> bytes:
    block = block.replace(b"\t", b" ")
    is_padded = block.startswith(b" ") or any(pair in block for pair in (b"  ", b"\n ", b"\r "))
    return re.sub(SPARE_BLANKS, rb"\1", block) if is_padded else block


class SampleRow(NamedTuple):
    cells: list[str]
    """Without empty ones at the end."""
    width: int
    """With them."""
    last_line: int


class SeparatorGuess(NamedTuple):
    """How the first rows look with one separator."""

    separator: str
    rows: Sequence[SampleRow] = ()
    """From the header on."""
    titles: Sequence[SampleRow] = ()
    agreement: float = 0
    even: bool = False
    """Whether the rows, and not only the header, hold the separator."""

    @property
    def names(self) -> list[str]:
        return self.rows[0].cells if self.rows else []

    def merit(self) -> tuple[bool, bool, int, float, bool, int]:
        # Commas are common in text and in numbers. Another mark in every row is no accident.
        unusual, width = self.even and self.separator != ",", len(self.names)
        return width > 1, self.agreement > 0.5, -len(self.titles), self.agreement, unusual, width


def delimited_header(reader: BlockReader, options: ReadOptions, note: NoteObserver) -> tuple[Header, Dialect]:
    """Read the header, and leave the reader at the first row."""
    if stated := stated_separator(reader):
        reader.skip_lines(1)
    guess = best_guess(reader, options.separator or stated, 1 if options.no_header else 2)
    if not guess.names:
        raise InputError(f"{reader.name}: the file is empty; a table needs a header row and then its cases")
    header = _numbered_header(reader, guess, note) if options.no_header else _named_header(reader, guess, note)
    numbers = NumberFormat(options.decimal or _decimal_mark(reader, guess.separator), bool(options.decimal))
    return header._replace(numbers=numbers), DelimitedDialect(guess.separator, numbers.mark)


def _numbered_header(reader: BlockReader, guess: SeparatorGuess, note: NoteObserver) -> Header:
    """Only a line with no separator is a title: any other short row may be a case."""
    titles = list(takewhile(lambda row: row.width == 1, guess.titles))
    rows = [*guess.titles[len(titles) :], *guess.rows]
    place = f"{reader.name}:{reader.first_line + rows[0].last_line - 1}"
    if titles:
        reader.skip_lines(titles[-1].last_line)
        note(f"{place}: this row is read as the first case, and the text above it is skipped")
    width = min(guess.rows[0].width, max(len(row.cells) for row in rows))
    return Header([f"x{number + 1}" for number in range(width)], {}, place, certain=False, numbered=True)


def _named_header(reader: BlockReader, guess: SeparatorGuess, note: NoteObserver) -> Header:
    first, *below = guess.rows
    names = first.cells
    reader.skip_lines(first.last_line)
    place = f"{reader.name}:{reader.first_line - 1}"
    if guess.titles:
        note(f"{place}: this row is read as the header, and the text above it is skipped")
    if has_suffix(reader.name, ".parquet"):
        return Header(distinct_names(names + [""] * (first.width - len(names))), {}, place)
    if below and all(row.width > len(names) for row in below) and _is_short_header(first, below):
        # Either the last column has no name, or R has written row names.
        names = [*names, ""] if first.width >= below[0].width else ["", *names] if _has_row_names(below) else names
    header = Header(distinct_names(map(with_plain_line_ends, names)), {}, place, certain=False)
    if not below:
        return header
    types, roles = below[0], below[1] if below[1:] else None
    # A row that gives no column a role is blank, and so is not in the sample.
    if roles is None or (roles.last_line > types.last_line + 1 and not SURE_WORDS & set(roles.cells)):
        roles = SampleRow([], 0, types.last_line + 1)
    if below[1:] and are_orange_rows(types.cells, roles.cells, has_suffix(reader.name, ".tab")):
        reader.skip_lines(roles.last_line - first.last_line)
        return with_orange_rows(header, types.cells, roles.cells)
    return header


def stated_separator(reader: BlockReader) -> str | None:
    """That of a first line such as `sep=;`, which Excel reads."""
    stated = re.fullmatch(r'(?i)"?sep=([^"\r\n])"?\1*\s*', next(reader.lines(), ""))
    return stated[1] if stated and stated[1].isascii() else None


def best_guess(reader: BlockReader, separator: str | None = None, enough: int = 1) -> SeparatorGuess:
    """Of a slow pipe, only `enough` rows are waited for."""
    separator = "," if has_suffix(reader.name, *BINARY_SUFFIXES) else separator
    if max(map(next(reader.lines(), "").count, separator or SEPARATORS)) >= MOST_COLUMNS:
        raise InputError(
            f"{reader.name}:{reader.first_line}: this row has over {MOST_COLUMNS:,} columns, which is the limit; "
            "a table needs a line for each case"
        )
    if not separator and has_suffix(reader.name, ".tsv", ".tab") and (tabs := _guess(reader, "\t", enough)).names[1:]:
        return tabs
    best = max((_guess(reader, each, enough) for each in separator or SEPARATORS), key=SeparatorGuess.merit)
    if not best.rows and any(len(line) > LONGEST_NAME for line in islice(reader.lines(enough), SAMPLE_ROWS)):
        raise InputError(f"{reader.name}: a name has over {LONGEST_NAME:,} characters, which is the limit")
    if not separator and not (best.even and best.agreement == 1) and has_suffix(reader.name, *TEXT_SUFFIXES):
        spaces = _guess(reader, " ", enough)
        return spaces if spaces.even and (not best.names[1:] or spaces.agreement == 1 > best.agreement) else best
    return best


def _guess(reader: BlockReader, separator: str, enough: int) -> SeparatorGuess:
    rows = _first_rows(reader, separator, enough)
    if not rows:
        return SeparatorGuess(separator)
    usual = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    # A title is shorter than the rows, or has a single cell.
    titles = next((i for i, row in enumerate(rows) if len(row.cells) >= usual and _filled(row.cells) > 1), 0)
    titles *= usual > 1 and not has_suffix(reader.name, ".parquet")
    width = len(rows[titles].cells)
    fitting = sum(usual <= len(row.cells) <= width for row in rows[titles:])
    if titles and _is_short_header(rows[titles - 1], rows[titles:]):
        titles, fitting = titles - 1, fitting + 1
    return SeparatorGuess(separator, rows[titles:], rows[:titles], fitting / len(rows), usual > 1)


def _is_short_header(header: SampleRow, below: Sequence[SampleRow]) -> bool:
    """Whether a row that is one cell short is no title, since the next is too like the others to be a header."""
    if not 1 < _filled(header.cells) == len(header.cells) == max(len(row.cells) for row in below) - 1:
        return False
    likeness = 0
    for first, *others in zip_longest(*(row.cells for row in below), fillvalue=""):
        known = list(filter(None, others))
        if _is_number(first) or first in known:
            likeness += 1
        elif first and known and all(map(_is_number, known)):
            likeness -= 1
    return likeness > 0


def _has_row_names(rows: Sequence[SampleRow]) -> bool:
    firsts = {row.cells[0] for row in rows}
    return len(firsts) == len(rows) and not all("." in each and _is_number(each) for each in firsts)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(DECIMAL, cell[:100].replace(",", ".")))


def _first_rows(reader: BlockReader, separator: str, enough: int) -> list[SampleRow]:
    """Those that hold any text."""
    lines = reader.lines(enough)
    lines = (line.replace("\t", " ") for line in lines) if separator == " " else lines
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_NAME))
    parser = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    with suppress(csv.Error):  # a cell that is too long ends the sample
        for row in islice((row for row in parser if any(map(str.strip, row))), SAMPLE_ROWS):
            cells = list(map(str.strip, row))
            while not cells[-1]:
                cells.pop()
            rows.append(SampleRow(cells, len(cells) if separator == " " else len(row), parser.line_num))
            if len(rows) * len(cells) > SAMPLE_CELLS and len(rows) >= FEWEST_SAMPLE_ROWS:
                break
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
