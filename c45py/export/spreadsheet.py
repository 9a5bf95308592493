"""CSV cells that a spreadsheet shows as the text they are."""

import re

# A sign alone, or before a plain number, computes nothing; classes such as + and -1 are common.
_FORMULA = re.compile(r"[=@\t\r]|[+-](?![+-]*$|\d*\.?\d+([eE][+-]?\d+)?$)")
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def csv_cell(text: str) -> str:
    """A user's text as a finished cell: quoted as RFC 4180 asks, and never run as a formula."""
    if _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
