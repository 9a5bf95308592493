"""Reading a basket file: one basket a line."""

import re
import sys
from array import array
from codecs import BOM_UTF8
from pathlib import Path
from unicodedata import normalize

from c45py.core.baskets import Baskets
from c45py.core.errors import InputError
from c45py.core.text import as_bytes, as_text
from c45py.files.basket_scan import BasketScanner, UnclosedQuoteError
from c45py.files.source import STANDARD_INPUT, display_name

MOST_BYTES = 2_000_000_000
WHITE_SPACE = b" \t"
SAMPLE_BYTES = 1 << 15
LINES_THAT_SHOW_TABS = 10
_NAMES = {b",": "commas", b";": "semicolons", b"\t": "tabs"}
_EXCEL_SEPARATOR = re.compile(rb"sep=([,;\t|])(?=[\r\n])")


def read_baskets(path: str, separator: str | None = None, encoding: str | None = None) -> Baskets:
    """`separator` is one ASCII character, and a space stands for any white space. Empty baskets are left out."""
    file = display_name(path)
    text = _read(path, encoding)
    if declared := _EXCEL_SEPARATOR.match(text):
        text, separator = text[declared.end() :], separator or declared[1].decode()
    separators = _guess_separators(text, file) if separator is None else separator.encode()
    scanner = BasketScanner(text, WHITE_SPACE if separators == b" " else separators)
    try:
        spellings = scanner.spellings()
    except UnclosedQuoteError as error:
        raise InputError(
            f"{file}:{_line_at(text, error.args[0])}: a quote opens an item and is not closed on its line; "
            'close it, or write the item in quotes with each " doubled'
        ) from None
    spelled = normalize("NFC", as_text(b"\n".join(spellings)))
    items = list(map(_unquoted if '"' in spelled else str.strip, spelled.split("\n")))
    names = _in_order(set(items) - {""})
    if not names:
        raise InputError(f"{file}: has no baskets; write one basket a line")
    numbers = {"": -1} | dict(zip(names, range(len(names)), strict=True))
    return Baskets(names, *scanner.baskets(memoryview(array("i", map(numbers.__getitem__, items)))))


def _read(path: str, encoding: str | None) -> bytes:
    file = display_name(path)
    too_big = path != STANDARD_INPUT and Path(path).stat().st_size > MOST_BYTES
    text = b"" if too_big else sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
    if encoding:
        try:
            text = as_bytes(text.decode(encoding))
        except UnicodeError as error:
            raise InputError(f"{file}: {error}; check --encoding") from None
    if too_big or len(text) > MOST_BYTES:
        raise InputError(f"{file}: is over the limit of {MOST_BYTES:,} bytes for a basket file")
    if b"\0" in text:
        raise InputError(
            f"{file}:{_line_at(text, text.index(0))}: has a NUL byte, so is not UTF-8 text; "
            "unpack it, or give --encoding (such as utf-16)"
        )
    text = text.removeprefix(BOM_UTF8).removesuffix(b"\x1a")  # with which DOS ended text files
    if not text.isascii():
        text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ")
    return text if text.endswith(b"\n") else text + b"\n"


def _guess_separators(text: bytes, file: str) -> bytes:
    """The commonest of comma, semicolon and tab; or white space, if there is no comma or semicolon."""
    present = [mark for mark in _NAMES if mark in text]
    if not present:
        return WHITE_SPACE
    mark = max(present, key=text.count) if len(present) > 1 else present[0]
    lines = [line.strip() for line in re.sub(rb'"[^"\r\n]*"', b"item", text[:SAMPLE_BYTES]).splitlines()]
    marked = sum(mark in line for line in lines)
    spaced = sum(b" " in line and mark not in line for line in lines)
    if mark == b"\t" and len(present) == 1:
        # Between tabs, a lone space may be inside an item, as in "whole milk".
        phrases = any(re.search(rb"[^\d\s] [^\d\s]", line) for line in lines)
        if not phrases or marked <= spaced or any(b"  " in line for line in lines):
            return WHITE_SPACE
        if marked >= LINES_THAT_SHOW_TABS:
            return mark
    elif spaced <= 4 * marked:
        return mark
    elif not marked and text.count(mark) == text[:SAMPLE_BYTES].count(mark):
        return WHITE_SPACE  # the marks are all inside quotes
    spelling = "tab" if mark == b"\t" else f"'{mark.decode()}'"
    raise InputError(
        f"{file}:{_line_at(text, text.index(mark))}: either {_NAMES[mark]} or spaces could separate the items; "
        f"give --separator {spelling} or --separator space"
    )


def _unquoted(spelling: str) -> str:
    item = spelling.strip()
    return item[1:-1].replace('""', '"').strip() if item[:1] == item[-1:] == '"' else item


def _in_order(names: set[str]) -> list[str]:
    """Whole numbers by their size, and then the rest alphabetically."""
    numbers = sorted(filter(str.isdecimal, names))
    return sorted(numbers, key=len) + sorted(sorted(names.difference(numbers)), key=str.casefold)


def _line_at(text: bytes, position: int) -> int:
    return len(text[: position + 1].splitlines())
