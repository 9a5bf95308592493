"""What a user says about how to read a table."""

import codecs
from typing import NamedTuple

from c45py.core.dates import is_date_format, spelled_out
from c45py.core.errors import InputError, setting

MARK_NAMES = {"space": " ", "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "point": "."}
NO_CLASS = ""
"""The target of a table that has no class column."""


class ReadOptions(NamedTuple):
    target: str | None = None
    """The class column, if it is not the last."""
    nominal: tuple[str, ...] = ()
    """Columns that are nominal even if they hold only numbers."""
    ignore: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    """The decimal mark. The other of point and comma then groups thousands."""
    continuous: tuple[str, ...] = ()
    """Columns that hold amounts even if they look like ids or codes."""
    unknown: tuple[str, ...] = ()
    """More words, or numbers, for an unknown value."""
    no_header: bool = False
    """Whether the first row is a case. The columns are then `x1`, `x2`, ..."""
    date_format: tuple[str, ...] = ()
    """Formats for dates and times, as `strptime` has them, which are tried before those that could be inferred."""
    weight: str | None = None
    """The column that says how many cases each row counts as."""

    def otherwise(self, others: "ReadOptions") -> "ReadOptions":
        """With the others' value for each that is not given."""
        return ReadOptions._make(own or other for own, other in zip(self, others, strict=True))

    def checked(self) -> "ReadOptions":
        """With each value in its plain form. The separator and the decimal mark may be given by name."""
        separator, decimal = (MARK_NAMES.get(str(mark), mark) for mark in (self.separator, self.decimal))
        if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
            raise InputError(f"{setting('separator')} must be `space`, `tab` or one ASCII character other than a quote")
        if decimal not in (None, ".", ","):
            raise InputError(f"{setting('decimal')} must be `.` or `,`")
        date_format = tuple(map(spelled_out, self.date_format))
        if not all(map(is_date_format, date_format)):
            raise InputError(
                f"{setting('date_format')} must be a date, a time or a date and then a time, with a `%` before each "
                "field's letter, such as %d/%m/%Y, %m/%d/%y, %Y%m%d or '%d %b %Y %H:%M'"
            )
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(
                f"{self.encoding!r} is not an {setting('encoding')}; try cp1252, latin-1 or utf-16"
            ) from None
        encoding = self.encoding and codecs.lookup(self.encoding).name
        return self._replace(encoding=encoding, separator=separator, decimal=decimal, date_format=date_format)


DEFAULT_OPTIONS = ReadOptions()
