"""CSV cells that a spreadsheet shows as the text they are."""

import re
from collections.abc import Container, Iterable

from c45py.core.errors import InputError, setting
from c45py.core.schema import CURRENCIES
from c45py.core.text import shown

# A sign alone, or before a number, computes nothing: +, -1, -$2.50 and -1,5 are common. A spreadsheet may trim blanks.
_AMOUNT = rf"[{CURRENCIES}]?[\d.,]*\d([eE][+-]?\d+)?\s?[%{CURRENCIES}]?"
_FORMULA = re.compile(rf"[\t\r]|\s*([=@]|[+-](?!([+-]*|{_AMOUNT}) *$))")
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def csv_cell(text: str) -> str:
    """A user's text as a finished cell: quoted as RFC 4180 asks, and never run as a formula."""
    if _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def check_kept(names: Iterable[str], own: Container[str]) -> None:
    """Programs that read the output would lose one of two columns with the same name."""
    for name in names:
        if name in own:
            raise InputError(
                f"{setting('keep')} {shown(name)} would clash with the output's own column of that name; "
                "leave it out, or rename it in the input"
            )
