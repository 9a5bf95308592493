"""Release 8's names: the words of which names files, cases and a consultation's replies are made."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BLANKS = " \t\n\r\f\v"
END_OF_FILE = "\x1a"  # Ctrl-Z, with which DOS ended text files

_NAME = re.compile(
    r"""(?: \s | \|.* )*+                                         # blank lines and comments
        ( (?: [^,:|.\\\n]++ | \\[\s\S]? | \.(?! [\s|] | \Z ) )*+ )
        ( [,:.] | )""",
    re.VERBOSE | re.ASCII,
)
# An escaped character, the blanks that end a name, or the spaces that follow another.
_UNTIDY = re.compile(r"\\([\s\S])|(?<![^\S\\])\s+\Z|( ) +", re.ASCII)
_SPECIAL = re.compile(r"[,:|\\\n]|\.(?=\s|\Z)|\A\s|\s\Z|(?<= ) ", re.ASCII)


class Name(NamedTuple):
    text: str
    end: str
    """What ended it: a comma, a colon, a period, or "" for the end of a line or a comment."""
    line: int
    """The line on which it starts, from 1."""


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
            yield Name(_tidied(written), end, line)


def _tidied(written: str) -> str:
    if "\\" not in written and "  " not in written:
        return written.rstrip(BLANKS)
    return _UNTIDY.sub(lambda match: match[1] or match[2] or "", written)


def escaped(name: str) -> str:
    """A name as it must be written for `scan_names` to give it back."""
    return _SPECIAL.sub(r"\\\g<0>", name)


def read_text(path: str, encoding: str | None = None) -> str:
    r"""A small file's text, with `\n` for every kind of line end, and no byte-order mark or Ctrl-Z."""
    with open(path, encoding=encoding or "utf-8", errors="surrogateescape") as file:  # noqa: PTH123
        return file.read().removeprefix("\ufeff").rstrip(END_OF_FILE + "\n")
