"""Release 8's names: the words of which names files, cases and a consultation's replies are made."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from c45py.core.errors import InputError, setting

BLANKS = " \t\n\r\f\v"
END_OF_FILE = "\x1a"  # Ctrl-Z, with which DOS ended text files
NOT_TEXT = (
    f"this is not UTF-8 text; unpack it or save it as such, or if it is UTF-16 give {setting('encoding', 'utf-16')}"
)
SNIFFED = 4096
"""A NUL among so many of its first bytes shows that a file is not text."""

# It matches anywhere, so it never backtracks. Python 3.11.2 mishandles the possessive `*+`.
_NAME = re.compile(
    r"""(?: \s | \|.* )*                                          # blank lines and comments
        ( (?: [^,:|.\\\n]+ | \\[\s\S]? | \.(?! [\s|] | \Z ) )* )
        ( [,:.] | )""",
    re.VERBOSE | re.ASCII,
)
# An escaped character, or a run of blanks and whether it ends the name.
_PIECE = r"(?a)\\([\s\S])|(\s+)(\Z)?"
_SPECIAL = r"(?a)[,:|\\\n]|\.(?=\s|\Z)|\A\s|\s\Z|(?<= ) "


class Name(NamedTuple):
    text: str
    end: str
    """What ended it: a comma, a colon, a period, or "" for the end of a line or a comment."""
    line: int
    """The line on which it starts, from 1."""


class LineFault(Exception):
    """A fault at some line. The reader that catches it puts the file's name in front."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"{line}: {cause}")


def scan_names(text: str) -> Iterator[Name]:
    r"""Each name in a text whose lines end in `\n`.

    >>> [(name.text, name.end) for name in scan_names("St\\. Paul,  1.5 | note\nx: y.")]
    [('St. Paul', ','), ('1.5', ''), ('x', ':'), ('y', '.')]
    """
    line, counted = 1, 0
    for match in _NAME.finditer(text):
        written, end = match.groups()
        if written or end:
            line += text.count("\n", counted, match.start(1))
            counted = match.start(1)
            yield Name(tidied(written), end, line)


def tidied(written: str) -> str:
    """A name without its backslashes, its trailing blanks and its repeated spaces."""
    if "\\" not in written and "  " not in written:
        return written.rstrip(BLANKS)
    return re.sub(_PIECE, _tidied_piece, written)


def _tidied_piece(match: re.Match[str]) -> str:
    character, blanks, at_end = match.groups()
    return character or (re.sub(" +", " ", blanks) if at_end is None else "")


def escaped(name: str) -> str:
    """A name as it must be written for `scan_names` to give it back."""
    return re.sub(_SPECIAL, r"\\\g<0>", name)


def read_text(path: str, encoding: str | None = None) -> str:
    r"""A small file's text, with `\n` for every kind of line end, and no byte-order mark or Ctrl-Z."""
    with open(path, encoding=encoding or "utf-8", errors="surrogateescape") as file:
        try:
            return file.read().removeprefix("\ufeff").rstrip(END_OF_FILE + "\n")
        except UnicodeError as error:
            raise InputError(f"{path}: {error}; check {setting('encoding')}") from None
