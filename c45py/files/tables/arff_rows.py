"""ARFF's rows. Those that are sparse, weighted or separated by blanks are rewritten as plain ones, line for line."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from c45py.core.cases import Cases
from c45py.core.dates import date_text
from c45py.core.errors import InputError
from c45py.core.machine import f32
from c45py.core.schema import Attribute, Kind
from c45py.core.text import as_bytes, as_text, shown
from c45py.files.blocks import BLOCK_SIZE
from c45py.files.cells import NOWHERE, Column, NumberColumn, Quoted
from c45py.files.dialect import Dialect
from c45py.files.file_reading import find_rows
from c45py.files.tokenizer import PADDING

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ESCAPE = r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))"
CONTROL_ESCAPES = {"n": "\n", "r": "\n", "t": "\t"}
# A value, a brace, a comma or a comment.
TOKEN = re.compile(rf"{QUOTED}|[{{}},]|%.*|[^\s{{}},%]+", re.ASCII)


def value_of(spelling: str) -> str:
    text = spelling.strip()
    return Quoted(re.sub(ESCAPE, _unescaped, text[1:-1])) if re.fullmatch(QUOTED, text) else text


def _unescaped(escape: re.Match[str]) -> str:
    octal, character = escape.groups()
    return chr(int(octal, 8)) if octal else CONTROL_ESCAPES.get(character, character)


class ArffDialect(Dialect):
    comment = "%"
    quotes = "'\""
    escape = "\\"

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self._omitted = list(map(_omitted_value, attributes))
        self._columns = [Column(attribute.name, NOWHERE) for attribute in attributes]
        self._weights: dict[int, float] = {}

    def text_of(self, spelling: str) -> str:
        return value_of(spelling)

    def weighted(self, cases: Cases) -> Cases:
        if not self._weights or cases.lines is None:
            return cases
        weights = np.array([self._weights.get(line, 1) for line in cases.lines.tolist()], np.float32)
        return replace(cases, weights=weights if (weights != 1).any() else None)

    def plain_blocks(self, blocks: Iterator[bytes], path: str, line: int) -> Iterator[bytes]:
        for block in blocks:
            line_count = _line_count(block)
            if b"{" in block or ((b" " in block or b"\t" in block) and self._lacks_commas(block, line_count)):
                yield from self._rewritten(block, path, line)
            else:
                yield block
            line += line_count

    def _lacks_commas(self, block: bytes, line_count: int) -> bool:
        """Counting them all is much quicker than finding the rows. But each row may have as many within quotes."""
        wanted = len(self._columns) - 1
        first_row = re.search(rb"(?m)^[ \t]*[^%\s][^\r\n]*", block)
        if first_row and TOKEN.findall(as_text(first_row[0])).count(",") < wanted:
            return True
        return _count(block, ",") != wanted * line_count and bool(find_rows(block, self, self._columns).faults)

    def _rewritten(self, block: bytes, path: str, first_line: int) -> Iterator[bytes]:
        """In several blocks, since sparse rows grow."""
        rows, size = [], 0
        for line, row in enumerate(block[: -len(PADDING)].splitlines(), first_line):
            try:
                rows.append(as_bytes(self._plain_row(as_text(row), line)) + b"\n")
            except InputError as fault:
                raise InputError(f"{path}:{line}: {fault.message}") from None
            if (size := size + len(rows[-1])) > BLOCK_SIZE:
                yield b"".join(rows) + PADDING
                rows, size = [], 0
        if rows:
            yield b"".join(rows) + PADDING

    def _plain_row(self, row: str, line: int) -> str:
        found = [token for token in TOKEN.finditer(row) if token[0][0] != "%"]
        tokens = [token[0] for token in found]
        commas, is_sparse = tokens.count(","), tokens[:1] == ["{"] and tokens[-1] == "}"
        # A last cell such as `{a}`, in a row that needs it, is a value.
        is_last_cell = not is_sparse and tokens[-4:-3] == [","] and commas == len(self._columns) - 1
        if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}") and not is_last_cell:
            self._weights[line] = _weight(tokens[-2])
            row, tokens = row[: found[-3].start()], tokens[:-3]
        values = [token for token in tokens if token != ","]
        if is_sparse:
            return self._dense_row(values)
        # Unlike Weka, commas allow empty cells, and blanks in a value that has no quotes.
        return (
            row
            if commas >= len(self._columns) - 1 or (commas and len(values) != len(self._columns))
            else ",".join(values)
        )

    def _dense_row(self, tokens: list[str]) -> str:
        indexes, values = tokens[1:-1:2], tokens[2:-1:2]
        if len(indexes) != len(values) or tokens[-1] != "}" or "{" in values or "}" in values:
            raise InputError("a sparse row needs an index and a value for each entry, as in `{0 a, 3 'b c'}`")
        cells, last = self._omitted.copy(), -1
        for text, value in zip(indexes, values, strict=True):
            index = int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1
            if not last < index < len(cells):
                raise InputError(
                    f"{shown(text)} cannot be the next index in this sparse row; they rise from 0 to {len(cells) - 1}"
                )
            cells[index], last = value, index
        return ",".join(cells)


def _omitted_value(attribute: Attribute) -> str:
    """What a sparse row means by leaving it out, as a plain row spells that."""
    if attribute.values:
        return "'" + re.sub(r"['\\]", r"\\\g<0>", attribute.values[0]).replace("\n", r"\n").replace("\r", r"\015") + "'"
    if attribute.date_format:
        return f"'{date_text(0, attribute.date_format)}'"
    return "0" if attribute.kind is Kind.CONTINUOUS else "?"


def _weight(text: str) -> float:
    weight = f32(NumberColumn("", NOWHERE).number(value_of(text)))
    if not 0 <= weight < math.inf:
        raise InputError(f"{shown(text)} cannot be a row's weight, which must be a number from 0 up")
    return weight


def _line_count(block: bytes) -> int:
    returns = block.count(b"\r") - block.count(b"\r\n", 0, -len(PADDING)) if b"\r" in block else 0
    return _count(block, "\n") - len(PADDING) + returns


def _count(block: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(character)))  # faster than `bytes.count`
