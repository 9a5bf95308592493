"""Reading a basket file: one basket a line."""

import re
import sys
from array import array
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, pairwise
from pathlib import Path
from unicodedata import normalize

from c45py.core.baskets import Baskets, in_item_order
from c45py.core.errors import InputError, setting
from c45py.core.read_options import DEFAULT_OPTIONS, ReadOptions
from c45py.core.run import NoteObserver, ignore
from c45py.core.text import as_bytes, as_text, counted, shown
from c45py.files.basket_layout import AS_LONG_TABLE, BasketLayout, basket_layout
from c45py.files.basket_scan import BasketScanner, UnclosedQuoteError
from c45py.files.source import BINARY_SUFFIXES, GZIP_SUFFIX, STANDARD_INPUT, display_name, has_suffix

MOST_BYTES = 2_000_000_000
WHITE_SPACE = b" \t"
SAMPLE_BYTES = 1 << 15
SAMPLE_LINES = 100
LINES_THAT_SHOW_TABS = 10
LINES_THAT_SHOW_KEYS = 3
_NAMES = {b",": "commas", b";": "semicolons", b"\t": "tabs"}
_EXCEL_SEPARATOR = rb"sep=([,;\t|])(?=[\r\n])"
_LINE = rb"[^\r\n]*(?:\r\n?|\n)"
_QUOTED = rb'"[^"\r\n]*"'
_LINE_START = rb"(?<![^\r\n])[ \t]*"
_BRACKETED = rb"[ \t]*[\[{(]([^\r\n]*)[\]})],?[ \t]*(?![^\r\n])"


def read_baskets(
    path: str,
    options: ReadOptions = DEFAULT_OPTIONS,
    skip_lines: int | None = None,
    skip_columns: int | None = None,
    note: NoteObserver = ignore,
) -> Baskets:
    """The lines and columns to skip are judged from the first lines, unless given. Empty baskets are left out."""
    file, text, separator = display_name(path), _read(path, options, note), options.separator
    if declared := re.match(_EXCEL_SEPARATOR, text):
        text, separator = text[declared.end() :], separator or declared[1].decode()
    text = _unbracketed(_without_comments(_blanked(text, skip_lines or 0), file, note))
    separators = _separators(text, file, separator)
    seeks_header = skip_lines is None and not options.no_header
    layout = basket_layout(_sample(text, separators, file), file, seeks_header, skip_columns, note)
    layout = layout._replace(padding=layout.padding | {word.lower() for word in options.unknown})
    baskets = _scanned(_blanked(text, layout.lines), separators, file, layout)
    if len(baskets.items) == baskets.total > 0:
        baskets = _with_cells_split(baskets, file, layout, skip_columns is not None)
    if not baskets.total:
        raise InputError(f"{file}: has no baskets; write one basket a line")
    for name, after in pairwise(baskets.names) if not baskets.names[-1].isdecimal() else ():
        if len(name) > 1 and name.casefold() == after.casefold():
            note(f"{file}: {shown(name)} and {shown(after)} are two items, since letter case matters in a basket file")
            break
    return baskets


def _read(path: str, options: ReadOptions, note: NoteObserver) -> bytes:
    file, too_big = display_name(path), path != STANDARD_INPUT and Path(path).stat().st_size > MOST_BYTES
    if path.lower().endswith(GZIP_SUFFIX) or has_suffix(path, *BINARY_SUFFIXES):
        text = _unpacked(path, options, note)
    else:
        text = b"" if too_big else sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
        try:
            text = as_bytes(text.decode(options.encoding)) if options.encoding else text
        except UnicodeError as error:
            raise InputError(f"{file}: {error}; check {setting('encoding')}") from None
    if too_big or len(text) > MOST_BYTES:
        raise InputError(f"{file}: is over the limit of {MOST_BYTES:,} bytes for a basket file")
    if b"\0" in text:
        raise InputError(
            f"{file}:{_line_at(text, text.index(0))}: has a NUL byte, so is not UTF-8 text; "
            f"unpack it, or give {setting('encoding')} (such as utf-16)"
        )
    text = text.removeprefix(BOM_UTF8).removesuffix(b"\x1a")  # with which DOS ended text files
    if not text.isascii():
        text = text.replace("\N{NO-BREAK SPACE}".encode(), b" ")
    return text if text.endswith(b"\n") else text + b"\n"


def _unpacked(path: str, options: ReadOptions, note: NoteObserver) -> bytes:
    """A compressed file or a spreadsheet as text, up to just past the limit."""
    from c45py.files.blocks import opened
    from c45py.files.tokenizer import PADDING

    text = bytearray()
    with opened(path, options, note) as reader:
        for block in reader.blocks(lambda _, line_end: line_end):
            text += block.removesuffix(PADDING)
            if len(text) > MOST_BYTES:
                break
    return bytes(text)


def _blanked(text: bytes, lines: int) -> bytes:
    """With its first lines emptied, so that the others keep their numbers."""
    ends = [line.end() for line in islice(re.finditer(_LINE, text), lines)]
    return b"\n" * len(ends) + text[ends[-1] :] if ends else text


def _first_lines(text: bytes) -> list[bytes]:
    """Those that are not blank, without a last one that the sample cuts short."""
    lines = list(filter(None, map(bytes.strip, text[:SAMPLE_BYTES].splitlines())))
    return lines[:-1] if len(text) > SAMPLE_BYTES and lines[1:] else lines


def _without_comments(text: bytes, file: str, note: NoteObserver) -> bytes:
    """A `#` that starts a line starts a comment, unless it numbers something or the file's items are hashtags."""
    if b"#" not in text:
        return text
    lines = _first_lines(text)
    tagged = [line for line in lines if re.search(rb"(?:^|[\s,;])#[^\s#]", line)]
    has_hashtags = len(tagged) > len(lines) / 2 or any(re.search(rb"\S[\s,;]+#[A-Za-z]", line) for line in tagged)
    comment = _LINE_START + (rb"#(?![^\s#])" if has_hashtags else rb"#(?![0-9])") + rb"[^\r\n]*"
    if first := re.search(comment, text):
        place = f"{file}:{_line_at(text, first.start())}"
        text, count = re.subn(comment, b"", text)
        note(f"{place}: this is read as a comment ({counted(count, 'line')} in all); quote an item that starts with #")
    return text


def _unbracketed(text: bytes) -> bytes:
    """Lines such as `{tea,jam}` or `['tea', 'jam']`, as R and Python print baskets, in the plain form."""
    starts_so = text[:SAMPLE_BYTES].lstrip().startswith((b"[", b"{", b"("))
    if not (starts_so and all(re.fullmatch(_BRACKETED, line) for line in _first_lines(text))):
        return text

    def in_double_quotes(item: re.Match[bytes]) -> bytes:
        return item[0] if item[1] is None else b'"' + item[1].replace(b'"', b'""') + b'"'

    text = re.sub(rb"(?<![^\r\n])" + _BRACKETED, rb"\1,", text)
    return re.sub(_QUOTED + rb"|(?<![^\s,])'([^'\r\n]*)'(?=,)", in_double_quotes, text)


def _sample(text: bytes, separators: bytes, file: str) -> dict[int, list[str]]:
    """The cells of the first lines that have any, by the lines' numbers."""
    blanks = separators + WHITE_SPACE + b"\r\n"
    filled = ((number, line) for number, line in enumerate(re.finditer(_LINE, text), 1) if line[0].strip(blanks))
    lines = dict(islice(filled, SAMPLE_LINES))
    scanner = BasketScanner(text[: lines[max(lines)].end()] if lines else b"\n", separators)
    with _naming_open_quotes(text, file):
        cells = _cells(scanner)
    rows = ([cells[spelling] for spelling in line if cells[spelling]] for line in scanner.lines())
    return {number: row for number, row in zip(lines, rows, strict=True) if row}


def _scanned(text: bytes, separators: bytes, file: str, layout: BasketLayout) -> Baskets:
    scanner = BasketScanner(text, separators, layout.columns)
    with _naming_open_quotes(text, file):
        items = _cells(scanner)
    if layout.padding:
        items = ["" if item.lower() in layout.padding else item for item in items]
    names = in_item_order(items)
    numbers = {"": -1} | dict(zip(names, range(len(names)), strict=True))
    return Baskets(names, *scanner.baskets(memoryview(array("i", [*map(numbers.__getitem__, items), -1]))))


def _cells(scanner: BasketScanner) -> list[str]:
    """What each different spelling says."""
    spelled = normalize("NFC", as_text(b"\n".join(scanner.spellings())))
    return list(map(_unquoted if '"' in spelled else str.strip, spelled.split("\n")))


@contextmanager
def _naming_open_quotes(text: bytes, file: str) -> Iterator[None]:
    try:
        yield
    except UnclosedQuoteError as error:
        raise InputError(
            f"{file}:{_line_at(text, error.args[0])}: a quote opens an item and is not closed on its line; "
            'close it, or write the item in quotes with each " doubled'
        ) from None


def _with_cells_split(baskets: Baskets, file: str, layout: BasketLayout, is_stated: bool) -> Baskets:
    """Where no line has a second item, each line's cell may be a whole basket."""
    cells = as_bytes("".join(f"{baskets.names[item]}\n" for item in baskets.items))
    text = _unbracketed(cells)
    separators = max(b",", b";", b"|", key=text.count)
    if separators not in text:
        if not layout.columns:
            return baskets
        if not is_stated:
            raise InputError(
                f"{file}: each line has one cell after its id; {AS_LONG_TABLE}, and if spaces separate "
                f"a basket's items in that cell, give {setting('skip_columns', str(layout.columns))}"
            )
        separators = WHITE_SPACE
    return _scanned(text, separators, file, BasketLayout(padding=layout.padding))


def _separators(text: bytes, file: str, given: str | None) -> bytes:
    """A space stands for any white space."""
    return _guess_separators(text, file) if given is None else WHITE_SPACE if given == " " else given.encode()


def _guess_separators(text: bytes, file: str) -> bytes:
    """The commonest of comma, semicolon and tab; or white space, if there is no comma or semicolon."""
    present = [mark for mark in _NAMES if mark in text]
    if not present:
        return WHITE_SPACE
    mark = max(present, key=text.count) if len(present) > 1 else present[0]
    lines = re.sub(_QUOTED, b'"', b"\n".join(_first_lines(text))).splitlines()
    if 5 * lines.count(b'"') > len(lines) and all(line == b'"' or not re.search(b'[",;\t]', line) for line in lines):
        return mark  # a line is one cell, which has quotes where it needs them
    for key_mark in present if present[1:] and len(lines) >= LINES_THAT_SHOW_KEYS else ():
        if all(re.fullmatch(rb"[^,;\t]+%b[^%b]*" % (key_mark, key_mark), line) for line in lines):
            return key_mark  # it follows an id, and another separates the items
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
    name = "tab" if mark == b"\t" else _NAMES[mark].removesuffix("s")
    raise InputError(
        f"{file}:{_line_at(text, text.index(mark))}: either {_NAMES[mark]} or spaces could separate the items; "
        f"give {setting('separator', name)} or {setting('separator', 'space')}"
    )


def _unquoted(spelling: str) -> str:
    item = spelling.strip()
    return item[1:-1].replace('""', '"').strip() if item[:1] == item[-1:] == '"' else item


def _line_at(text: bytes, position: int) -> int:
    return len(text[: position + 1].splitlines())
