"""What a cell's text means, for each kind of column."""

import math
import re
import threading
from collections.abc import Sequence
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

UNKNOWN_MARKS = ("?", "")
NO_NUMBER_MARKS = ("na", "n/a", "nan", "-nan", "+nan", "#n/a", "null")
"""What other programs write for an unknown value, in lower case."""

DECIMAL = r"(?a)[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
HEXADECIMAL = r"(?ai)[+-]?0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[+-]?\d+)?"


class Topic(IntEnum):
    """What there is to say about a cell."""

    PLAIN = 0
    UNKNOWN = 1
    COLLECTED = 2
    TAKEN_AS_UNKNOWN = 3
    UNDECLARED = 4
    ONCE_UNKNOWN = 5
    FAULT = 6


TOPIC_COUNT = 8  # rounded up, so that a column and a topic pack into one number by a shift
UNKNOWN = (math.nan, Topic.UNKNOWN)


class Sighting(NamedTuple):
    """A spelling that is worth a word, where a thread first met it."""

    line: int
    column: int
    topic: Topic
    text: str


class Fault(NamedTuple):
    """A cell that does not fit its column, or else a row with so many cells (0 if the file ends inside it)."""

    line: int
    text: str
    column: int | None = None
    cells: int = 0


class Column:
    """A column that is passed over."""

    skipped = True
    takes_numbers = False

    def __init__(self, name: str, place: int) -> None:
        self.name = name
        self.place = place
        """Its attribute's number, LABEL or NOWHERE."""

    def meaning(self, text: str) -> tuple[float, Topic]:
        return UNKNOWN

    def complaint(self, text: str) -> str:
        """Why a text was a FAULT."""
        return f"{shown(text)} does not fit `{self.name}`"


class NumberColumn(Column):
    skipped = False
    takes_numbers = True

    def __init__(self, name: str, place: int, decimal_mark: str = ".") -> None:
        super().__init__(name, place)
        self.swap_marks = str.maketrans("." + decimal_mark, decimal_mark + ".")

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text in UNKNOWN_MARKS:
            return UNKNOWN
        if text.lower() in NO_NUMBER_MARKS:
            return math.nan, Topic.TAKEN_AS_UNKNOWN
        number = self.number(text)
        if not math.isfinite(number):
            return math.nan, Topic.FAULT
        return number, Topic.ONCE_UNKNOWN if number == ONCE_UNKNOWN else Topic.PLAIN

    def number(self, text: str) -> float:
        """What `strtod` makes of the whole text, in float32, or NaN."""
        text = text.translate(self.swap_marks)
        if re.fullmatch(DECIMAL, text):
            return f32(float(text)) + 0.0
        if "x" in text.lower() and re.fullmatch(HEXADECIMAL, text):
            try:
                return f32(float.fromhex(text)) + 0.0
            except OverflowError:
                return math.inf
        return math.nan

    def complaint(self, text: str) -> str:
        if math.isinf(self.number(text)) or text.lower().lstrip("+-") in ("inf", "infinity"):
            return f"{shown(text)} is too large for `{self.name}`; numbers must be within ±3.4e38"
        return f"{shown(text)} is not a number, and `{self.name}` is continuous; write `?` for an unknown value"


class NominalColumn(Column):
    """Declared values. Any other is a FAULT, or UNDECLARED and unknown, as `other` says."""

    skipped = False

    def __init__(self, name: str, place: int, values: Sequence[str], other: Topic = Topic.FAULT) -> None:
        super().__init__(name, place)
        self.values = list(values)
        self.other = other
        self.unknown_allowed = True
        self.codes: dict[str, int] = {}
        for code, value in enumerate(values):
            self.codes.setdefault(value, code)  # if a value is declared twice, the first counts

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text in self.codes and (text != "?" or self.place == LABEL):
            return self.codes[text], Topic.PLAIN
        if not self.unknown_allowed:
            return math.nan, Topic.FAULT
        if text in UNKNOWN_MARKS:
            return UNKNOWN
        return math.nan, Topic.TAKEN_AS_UNKNOWN if text == "N/A" else self.other

    def complaint(self, text: str) -> str:
        if text in UNKNOWN_MARKS:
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

    def meaning(self, text: str) -> tuple[float, Topic]:
        if text in UNKNOWN_MARKS:
            return UNKNOWN if self.unknown_allowed else (math.nan, Topic.FAULT)
        return self.collect(text)

    def collect(self, text: str) -> tuple[float, Topic]:
        with self.lock:
            code = self.codes.setdefault(text, len(self.codes))
        return code, Topic.PLAIN if code < self.known_count else Topic.COLLECTED
