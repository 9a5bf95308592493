"""Date formats, in `strptime`'s notation, and dates as text.

A date counts days from 1970, a timestamp seconds from 1970 in UTC, and a time of day seconds from midnight.
"""

import re
from functools import lru_cache
from typing import NamedTuple

DAY = 86_400
ISO_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "timestamp": "%Y-%m-%d %H:%M:%S"}
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SEPARATORS = " -/.,"
"""What may stand between a date's fields, besides any character beyond ASCII."""
CENTURY_PIVOT = 69
"""As for `strptime`, two-digit years run from 1969 to 2068."""
# The seconds of 0001-01-01 and of 9999-12-31 23:59:59.
FIRST, LAST = -62_135_596_800, 253_402_300_799

SHORTHANDS = {"%F": "%Y-%m-%d", "%D": "%m/%d/%y", "%T": "%H:%M:%S", "%R": "%H:%M", "%e": "%d", "%h": "%b", "%-": "%"}
GAP = r"[-/., \x80-\ud7ff]*"
DATE_PART = rf"(?:%[aA]{GAP})?(?:%[YymbBd]{GAP}){{0,3}}"
TIME_PART = r"(?:%[HI](?:(?P<mark>[:.]?)%M(?:(?P=mark)%S(?:[.,]%f)?)?)?(?: ?%p)?(?: ?(?:%[zZ]|Z))?)?"
ORDERS = r"a?(?:[Yy](?:[mb]d?)?|(?:d?[mb]|[mb]d)[Yy])|"


class DateFormat(NamedTuple):
    date: str
    """The format up to its time, without what leads to that."""
    time: str
    fields: str
    """The date's, in order: a weekday `a`, the year `Y` or `y`, the month `m` or by name `b`, and the day `d`."""

    @property
    def kind(self) -> str:
        return "timestamp" if self.date and self.time else "date" if self.date else "time"

    @property
    def seconds(self) -> int:
        """In the unit that it counts."""
        return 1 if self.time else DAY

    @property
    def is_compact(self) -> bool:
        """Whether nothing but their widths tells the fields apart, as in `20240315`."""
        return bool(re.fullmatch("(%[Yymd])+" if self.date else "(%[HMS])+", self.date or self.time))


def spelled_out(date_format: str) -> str:
    return re.sub("%.", lambda match: SHORTHANDS.get(match[0], match[0]), date_format)


@lru_cache
def parts_of(date_format: str) -> DateFormat:
    """Raises ValueError unless the format is a date, a time, or a date and then a time."""
    match = re.fullmatch(rf"({DATE_PART})(?:(?<=.)[T:](?=%))?(?P<time>{TIME_PART})", date_format)
    fields = "".join(re.findall("%(.)", match[1])).replace("B", "b").replace("A", "a") if match else "?"
    if (
        not match
        or not date_format
        or not re.fullmatch(ORDERS, fields)
        or (match["time"] and fields and "d" not in fields)
    ):
        raise ValueError(date_format)
    return DateFormat(match[1].rstrip(SEPARATORS), match["time"], fields)


def is_date_format(text: str) -> bool:
    try:
        parts_of(text)
    except ValueError:
        return False
    return True


def date_text(number: float, date_format: str) -> str:
    """In English, and with seconds and their fraction if it has them, whatever the format says.

    >>> date_text(19797, "%d %b %Y"), date_text(30600.25, "%I:%M %p")
    ('15 Mar 2024', '08:30:00.25 AM')
    """
    from datetime import datetime, timedelta

    parts = parts_of(date_format)
    when = datetime(1970, 1, 1) + timedelta(seconds=min(max(number * parts.seconds, FIRST), LAST))
    if parts.time and (when.minute or when.second or when.microsecond) and "%M" not in date_format:
        date_format = re.sub("%[HI]", r"\g<0>:%M", date_format)
    if parts.time and (when.second or when.microsecond) and "%S" not in date_format:
        date_format = re.sub("%[HI]([:.]?)%M", r"\g<0>\1%S", date_format)
    month, weekday = MONTHS[when.month - 1], WEEKDAYS[when.weekday()]
    texts = {"Y": f"{when.year:04}", "b": month[:3], "B": month, "a": weekday[:3], "A": weekday, "z": "Z", "Z": "UTC"}
    texts["p"] = "AM" if when.hour < 12 else "PM"
    texts["S"] = f"{when.second:02}" + f".{when.microsecond:06}".rstrip("0").rstrip(".")
    return re.sub("%(.)", lambda match: texts.get(match[1]) or when.strftime(match[0]), re.sub(".%f", "", date_format))
