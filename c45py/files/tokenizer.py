"""Where cells and rows begin and end, in any dialect."""

import cython
import numpy as np

from c45py.core.arrays import scratch
from c45py.files.dialect import Dialect

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Text, Word, get_word, trailing_zeros
else:
    from c45py.core.machine import Bytes, Flag, Int, Text, Word, get_word, trailing_zeros

# What a byte may mean, if it is not ordinary. From SEPARATOR on it ends a cell, and from COMMENT on a line.
QUOTE = cython.declare(Int, 1)
ESCAPE = cython.declare(Int, 2)
PERIOD = cython.declare(Int, 3)
BLANK = cython.declare(Int, 4)
SEPARATOR = cython.declare(Int, 5)
COMMENT = cython.declare(Int, 6)
LINE_END = cython.declare(Int, 7)

# Prose would hardly have so many separators just where rows have them.
SEPARATORS_THAT_SHOW_ROWS = cython.declare(Int, 10)

PADDING = b"\n" * 16
"""What must follow a block, so that every search stops and eight bytes can be loaded anywhere in it."""


def _in_each_byte(characters: str) -> tuple[int, int]:
    """For characters that differ in one bit: the bits that any has, and that bit, repeated through a word."""
    low, high = ord(min(characters)), ord(max(characters))
    return int.from_bytes(bytes([low | high] * 8)), int.from_bytes(bytes([low ^ high] * 8))


@cython.final
@cython.cclass
class Tokenizer:
    """Walks through `text`, whose first `size` bytes are whole lines, counting those it passes in `line`.

    A place beyond `size` means that the text ended inside a row.
    """

    def __init__(self, dialect: Dialect, width: int, wraps_last: bool) -> None:
        self.text: Text = memoryview(b"")
        self.size = self.line = 0
        self.row_ended = self.met_stray_quote = False
        self.width, self.separator = width, ord(dialect.separator)
        self.wraps, self.wraps_last = dialect.wraps, wraps_last
        self.multiline_quotes, self.skips_empty_rows = dialect.multiline_quotes, dialect.skips_empty_rows
        self.keeps_blank_lines = dialect.keeps_blank_lines and width == 1
        first, second = dialect.stops()
        self.first_stops, self.first_spread = _in_each_byte(first)
        self.second_stops, self.second_spread = _in_each_byte(second)
        self.roles: Bytes = scratch(256, np.uint8)
        for role, characters in (
            (QUOTE, dialect.quotes),
            (ESCAPE, dialect.escape),
            (PERIOD, dialect.period),
            (BLANK, " \t\f\v"),
            (SEPARATOR, dialect.separator),
            (COMMENT, dialect.comment),
            (LINE_END, "\r\n"),
        ):
            for character in characters:
                self.roles[ord(character)] = role

    def start(self, text: Text, size: Int) -> Int:
        """Take up a block, and say where its first row starts."""
        self.text, self.size, self.line, self.row_ended = text, size, 0, False
        return min(self._past_blanks(0), size) if self.keeps_blank_lines else self.row_start(0)

    def row_start(self, at: Int) -> Int:
        """Where the next row starts, or `size` if there is none."""
        self.row_ended = False
        if self.keeps_blank_lines:
            return min(self._past_blanks(self._past_line_end(at)), self.size)
        while True:
            start: Int = self._next_content(at)
            at = start
            while self.skips_empty_rows and QUOTE <= self._role(at) <= SEPARATOR:
                if self._role(at) == QUOTE and self.text[at + 1] == self.text[at]:
                    at += 1
                elif self._role(at) < BLANK:
                    break
                at += 1
            if at == start or self._role(at) < COMMENT:
                return start

    def cell_end(self, start: Int) -> Int:
        at: Int = self._quoted_end(start) if self._role(start) == QUOTE else 0
        if at:
            return at
        at = self._next_stop(start)
        while self._role(at) < SEPARATOR:
            if self._role(at) == PERIOD and (self._role(at + 1) == BLANK or self._role(at + 1) >= COMMENT):
                break
            at = self._next_stop(self._past_escape(at) if self._role(at) == ESCAPE else at + 1)
        return at

    def number_start(self, start: Int) -> Int:
        """Where the digits would start, if the cell holds a number."""
        return self._past_blanks(start + 1) if self._role(start) == QUOTE else start

    def number_end(self, start: Int, at: Int) -> Int:
        """Where the cell ends if the number that runs up to `at` is all it holds, and otherwise 0."""
        at = self._past_blanks(at)
        if self._role(start) == QUOTE:
            if self.text[at] != self.text[start]:
                return 0
            at = self._past_blanks(at + 1)
        return at if self._role(at) >= SEPARATOR else 0

    def next_cell(self, at: Int, count: Int) -> Int:
        """From the end of a row's `count`th cell to the start of the next. Sets `row_ended` if there is none."""
        if self._role(at) == PERIOD:
            at = self._past_blanks(at + 1)
            if self._role(at) < SEPARATOR:
                self.row_ended = count >= self.width
                return at
        if self._role(at) != SEPARATOR:
            self.row_ended = True
            return at
        at = self._past_blanks(at + 1)
        if self._role(at) >= COMMENT:
            self.row_ended = count >= self.width
            if self.wraps and count + 1 < self.width + self.wraps_last:
                at = self._next_content(at)
                return at + (at == self.size)
        return at

    def _role(self, at: Int) -> Int:
        return self.roles[self.text[at]]

    def _past_blanks(self, at: Int) -> Int:
        while self._role(at) == BLANK:
            at += 1
        return at

    def _next_stop(self, at: Int) -> Int:
        """The next byte that is one of the dialect's stops, or no greater than CR, found eight bytes at a time."""
        each_byte: Word = 0x0101010101010101
        while True:
            word: Word = get_word(self.text, at)
            # The first byte that is too small for a subtraction gains a top bit. No stop has one of its own.
            borrowed: Word = word - each_byte * (ord("\r") + 1)
            borrowed |= ((word | self.first_spread) ^ self.first_stops) - each_byte
            borrowed |= ((word | self.second_spread) ^ self.second_stops) - each_byte
            found: Word = borrowed & ~word & each_byte * 0x80
            if found:
                return at + (trailing_zeros(found) >> 3)
            at += 8

    def _past_line_end(self, at: Int) -> Int:
        self.line += 1
        return at + 1 + (self.text[at] == ord("\r") and self.text[at + 1] == ord("\n") and at + 1 < self.size)

    def _next_content(self, at: Int) -> Int:
        """Pass blanks, comments and line ends."""
        at = self._past_blanks(at)
        while at < self.size:
            if self._role(at) < COMMENT:
                return at
            while self._role(at) != LINE_END:
                at += 1
            at = self._past_blanks(self._past_line_end(at))
        return self.size

    def _past_escape(self, at: Int) -> Int:
        if self._role(at + 1) != LINE_END:
            return at + 2
        at = self._past_line_end(at + 1)
        return at + (at == self.size)

    def _quoted_end(self, start: Int) -> Int:
        """Where a cell that starts with a quote ends, or 0 if the quote proves to be ordinary text."""
        line: Int = self.line
        at: Int = start + 1
        while at < self.size:
            if self.text[at] == self.text[start]:
                if self.text[at + 1] != self.text[start]:
                    at = self._past_blanks(at + 1)
                    if self._role(at) >= SEPARATOR:
                        return self.size + 1 if self.line > line and self._holds_rows(start, at) else at
                    break
                at += 2
            elif self._role(at) != LINE_END:
                at += 1 + (self._role(at) == ESCAPE and self._role(at + 1) != LINE_END)
            elif self.multiline_quotes:
                at = self._past_line_end(at)
            else:
                break
        else:
            return self.size + 1
        self.line, self.met_stray_quote = line, True
        return 0

    def _holds_rows(self, start: Int, stop: Int) -> Flag:
        """Whether a quoted cell of several lines is really rows, which lie between two stray quotes."""
        first_line: Int = -1
        separators: Int = 0
        total: Int = 0
        at: Int
        for at in range(start, stop):
            if self._role(at) == SEPARATOR:
                separators, total = separators + 1, total + 1
            elif self._role(at) == LINE_END and self._role(at - 1) != LINE_END:
                if first_line >= 0 and separators != self.width - 1:
                    return False
                first_line, separators = separators if first_line < 0 else first_line, 0
        if first_line + separators != self.width - 1:
            return False
        alone: Flag = self._role(start + 1) >= SEPARATOR and self._role(stop - 2) >= SEPARATOR and stop > start + 3
        return alone or total >= (1 if self.separator == ord("\t") else SEPARATORS_THAT_SHOW_ROWS)
