"""What a cell's text means, for each kind of column."""

import math
import re
import threading
from collections.abc import Container, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from c45py.core.machine import f32
from c45py.core.text import nearest, shown

# The `place` of a column that is no attribute.
LABEL = -1
NOWHERE = -2

MOST_FAULTS = 10
ONCE_UNKNOWN = -999.0
"""The number that release 8 keeps for an unknown value."""

SINGLE_DIGITS = 7

UNKNOWN_MARKS = ("?", "")
NOT_APPLICABLE = "N/A"
NO_NUMBER_MARKS = ("na", "n/a", "nan", "-nan", "+nan", "#n/a", "null")
"""What other programs write for an unknown value, in lower case."""

WRITE_UNKNOWN = "write `?` for an unknown value"

DECIMAL = r"(?a)[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
HEXADECIMAL = r"(?ai)[+-]?0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[+-]?\d+)?"


class CellStatus(IntEnum):
    """How a cell was read."""

    PLAIN = 0
    UNKNOWN = 1
    COLLECTED = 2
    TAKEN_AS_UNKNOWN = 3
    UNDECLARED = 4
    ONCE_UNKNOWN = 5
    FAULT = 6
    LONG = 7
    """A number with more digits than float32 is sure to hold."""


STATUS_COUNT = 8  # a power of two, so that a column and a status pack into one number by a shift
UNKNOWN = (math.nan, CellStatus.UNKNOWN)


class Occurrence(NamedTuple):
    """Where a thread first met a spelling that is not plain."""

    line: int
    column: int
    status: CellStatus
    text: str


class Quoted(str):
    """Text that was marked as a value, so that it is one even if it is `?` or empty."""


def is_unknown(text: str) -> bool:
    return text in UNKNOWN_MARKS and not isinstance(text, Quoted)


def has_stray_bytes(texts: Iterable[str]) -> bool:
    """Whether any holds bytes that are not UTF-8."""
    return bool(re.search("[\udc80-\udcff]", "".join(texts)))


class Fault(NamedTuple):
    """A cell that does not fit its column, or else a row with so many cells (0 if the file ends inside it)."""

    line: int
    text: str
    column: int | None = None
    cells: int = 0


class Form(NamedTuple):
    """How a column writes its amounts, dates or times, as `files/forms.py` reads them."""

    mark: str = ""
    symbol: str = ""
    fields: str = ""
    has_time: bool = False
    is_compact: bool = False
    is_hourly: bool = False
    """Whether a time may be a bare hour."""
    is_ascii: bool = True
    """If not, any other character may stand between a date's fields, as in `2024年3月15日`."""
    is_strict: bool = False
    """Whether each cell must have the symbol, and a date may not have a time that the form lacks."""
    takes_iso: bool = True
    """Whether a date may be `2024-03-15` too, as databases and frames rewrite it."""
    takes_dash: bool = True
    """Whether a dash with the currency is 0, as accountants write it."""


class Column:
    """A column that is passed over."""

    skipped = True
    takes_numbers = False
    form: Form | None = None
    origin = 0.0
    unknown_words: Container[str] = ()
    """What the user has said means unknown, in lower case."""
    unknown_numbers: Sequence[float] = ()

    def __init__(self, name: str, place: int) -> None:
        self.name = name
        self.place = place
        """Its attribute's number, LABEL or NOWHERE."""

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        return UNKNOWN

    def number(self, text: str) -> float:
        """The number that the whole text spells in this column, or NaN."""
        return math.nan

    def held(self, number: float) -> tuple[float, CellStatus]:
        """The meaning of a cell that spells this number."""
        if number in self.unknown_numbers:
            return UNKNOWN
        value = f32(number - self.origin) + 0.0
        if not math.isfinite(value):
            return math.nan, CellStatus.FAULT
        if number == ONCE_UNKNOWN and not self.form:
            return value, CellStatus.ONCE_UNKNOWN
        return value, CellStatus.LONG if self.is_long(number) else CellStatus.PLAIN

    def is_long(self, number: float) -> bool:
        return float(f"{number:.{SINGLE_DIGITS}g}") != number

    def is_unknown(self, text: str) -> bool:
        return is_unknown(text) or text.lower() in self.unknown_words

    def take_as_unknown(self, words: Sequence[str]) -> None:
        """A number is unknown however it is spelled, but not as a class: 0 may be both no reading and no disease."""
        if self.place == LABEL:
            words = [word for word in words if not re.fullmatch(DECIMAL, word)]
        self.unknown_words = frozenset(word.lower() for word in words)
        numbers = (self.number(word) for word in words if re.search("[0-9]", word))
        self.unknown_numbers = [number for number in numbers if math.isfinite(number)]

    def complaint(self, text: str) -> str:
        """Why a text was a FAULT."""
        return f"{shown(text)} does not fit `{self.name}`"


def with_unknown_words(columns: list[Column], words: Sequence[str]) -> list[Column]:
    for column in columns if words else ():
        column.take_as_unknown(words)
    return columns


class NumberColumn(Column):
    skipped = False
    takes_numbers = True

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if text in UNKNOWN_MARKS or self.is_unknown(text):
            return UNKNOWN
        if text.lower() in NO_NUMBER_MARKS:
            return math.nan, CellStatus.TAKEN_AS_UNKNOWN
        return self.held(self.number(text))

    def number(self, text: str) -> float:
        """What `strtod` makes of the whole text, or NaN."""
        if re.fullmatch(DECIMAL, text):
            return float(text)
        if "x" in text.lower() and re.fullmatch(HEXADECIMAL, text):
            try:
                return float.fromhex(text)
            except OverflowError:
                return math.inf
        return math.nan

    def complaint(self, text: str) -> str:
        if math.isinf(f32(self.number(text))) or text.lower().lstrip("+-") in ("inf", "infinity"):
            return f"{shown(text)} is too large for `{self.name}`; numbers must be within ±3.4e38"
        return f"{shown(text)} is not a number, and `{self.name}` is continuous; {WRITE_UNKNOWN}"


class NominalColumn(Column):
    """Declared values. Any other is a FAULT, or UNDECLARED and unknown, as `other` says."""

    skipped = False

    def __init__(self, name: str, place: int, values: Sequence[str], other: CellStatus = CellStatus.FAULT) -> None:
        super().__init__(name, place)
        self.values = list(values)
        self.other = other
        self.unknown_allowed = True
        self.adds_not_applicable = False
        """Whether C5.0's `N/A` is one more value, after the declared ones."""
        self.codes: dict[str, int] = {}
        for code, value in enumerate(values):
            self.codes.setdefault(value, code)  # if a value is declared twice, the first counts

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if self.unknown_words and self.unknown_allowed and self.is_unknown(text):
            return UNKNOWN
        if text in self.codes and (text != "?" or self.place == LABEL or isinstance(text, Quoted)):
            return self.codes[text], CellStatus.PLAIN
        if not self.unknown_allowed:
            return math.nan, CellStatus.FAULT
        if is_unknown(text):
            return UNKNOWN
        if text == NOT_APPLICABLE and self.adds_not_applicable:
            return len(self.values), CellStatus.COLLECTED
        return math.nan, CellStatus.TAKEN_AS_UNKNOWN if text == NOT_APPLICABLE else self.other

    def complaint(self, text: str) -> str:
        if is_unknown(text):
            return "the case has no class; give it one, or remove it"
        what = "a declared class" if self.place == LABEL else f"a declared value of `{self.name}`"
        return f"{shown(text)} is not {what}{nearest(text, self.values)}"


class CollectedColumn(NominalColumn):
    """Values that the data add. Threads number them as they come; `first_lines` has the file's order."""

    def __init__(self, name: str, place: int, values: Sequence[str] = ()) -> None:
        super().__init__(name, place, values)
        self.known_count = len(values)
        self.first_lines: dict[str, int] = {}
        self.lock = threading.Lock()

    def meaning(self, text: str) -> tuple[float, CellStatus]:
        if text in UNKNOWN_MARKS or self.is_unknown(text):
            return UNKNOWN if self.unknown_allowed else (math.nan, CellStatus.FAULT)
        return self.collect(text)

    def collect(self, text: str) -> tuple[float, CellStatus]:
        with self.lock:
            code = self.codes.setdefault(text, len(self.codes))
        return code, CellStatus.PLAIN if code < self.known_count else CellStatus.COLLECTED
