"""CSV and TSV: finding the separator, the header row and the decimal mark."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from c45py.core.errors import InputError
from c45py.core.events import NoteObserver
from c45py.files.dialect import LOOK_BACK, Dialect, with_plain_line_ends
from c45py.files.feed import Feed
from c45py.files.tables.header import Header, distinct_names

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
        self.separator, self.decimal_mark = separator, decimal_mark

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


class Guess(NamedTuple):
    """How the first rows look with one separator."""

    separator: str
    names: list[str]
    titles: int
    """The rows above the header that hold any text."""
    last_line: int
    agreement: float

    def merit(self) -> tuple[bool, bool, int, float, int]:
        return len(self.names) > 1, self.agreement > 0.5, -self.titles, self.agreement, len(self.names)


def delimited_header(feed: Feed, note: NoteObserver) -> Header:
    """Read the header, and leave the feed at the first row."""
    guess = best_guess(feed)
    if not guess.names:
        raise InputError(f"{feed.name}: the file is empty; a table needs a header row and then its cases")
    if guess.titles:
        note(f"{feed.name}:{guess.last_line}: this row is read as the header, and the text above it is skipped")
    feed.skip_lines(guess.last_line)
    dialect = DelimitedDialect(guess.separator, _decimal_mark(feed, guess.separator))
    return Header(distinct_names(map(with_plain_line_ends, guess.names)), dialect, guess.last_line, {})


def best_guess(feed: Feed) -> Guess:
    if max(map(next(feed.lines(), "").count, SEPARATORS)) >= MOST_COLUMNS:
        raise InputError(
            f"{feed.name}:{feed.first_line}: this row has over {MOST_COLUMNS:,} columns, which is the limit; "
            "a table needs a line for each case"
        )
    return max((_guess(feed, separator) for separator in SEPARATORS), key=Guess.merit)


def _guess(feed: Feed, separator: str) -> Guess:
    rows = _first_rows(feed, separator)
    if not rows:
        return Guess(separator, [], 0, 0, 0)
    usual = Counter(len(cells) for cells, _ in reversed(rows)).most_common(1)[0][0]
    # A title is shorter than the rows, or has a single cell.
    titles = next((i for i, (cells, _) in enumerate(rows) if len(cells) >= usual and _filled(cells) > 1), 0)
    titles *= usual > 1
    names, last_line = rows[titles]
    agreement = sum(usual <= len(cells) <= len(names) for cells, _ in rows[titles:]) / len(rows)
    return Guess(separator, names, titles, last_line, agreement)


def _first_rows(feed: Feed, separator: str) -> list[tuple[list[str], int]]:
    """The first rows that hold any text: their cells, without empty ones at the end, and their last lines."""
    reader = csv.reader(feed.lines(), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for row in islice((row for row in reader if any(map(str.strip, row))), SAMPLE_ROWS):
            cells = list(map(str.strip, row))
            while not cells[-1]:
                cells.pop()
            rows.append((cells, reader.line_num))
            if len(rows) * len(cells) > SAMPLE_CELLS and len(rows) >= FEWEST_SAMPLE_ROWS:
                break
    except csv.Error as error:  # a cell of over 128 KB, which only the header may not have
        if not rows:
            raise InputError(f"{feed.name}:{reader.line_num}: this is not a table's header: {error}") from None
    return rows


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _decimal_mark(feed: Feed, separator: str) -> str:
    """A comma, if commas cannot separate cells and more of the first numbers have one than have a point."""
    if separator == ",":
        return "."
    head = feed.head()
    cell = rb'(?<![^%b\r\n" ])[+-]?(\d*)%%b(\d+)(?:[eE][+-]?\d+)? *["%b\r\n]' % (separator.encode(), separator.encode())
    commas = re.findall(cell % b",", head)
    # Only semicolons show by themselves that 1,234 is not a thousand and more.
    sure = separator == ";" or any(len(whole) > 3 or whole == b"0" or len(part) != 3 for whole, part in commas)
    return "," if sure and commas and len(commas) > len(re.findall(cell % rb"\.", head)) else "."
