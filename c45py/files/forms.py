"""Amounts, dates and times as numbers: `$2,905.73`, `1 234,50 €`, `(3)`, `25/01/2024`, `2024-01-10T08:30:00Z`."""

from collections.abc import Sequence

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, view
from c45py.core.dates import CENTURY_PIVOT, DAY, MONTHS
from c45py.core.text import as_bytes
from c45py.files.cells import Form

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, IntTable, Longs, Text, floor
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, IntTable, Longs, Text, floor

# The places in a form's row, which ends with its date's fields and then zeros.
HAS_TIME = cython.declare(Int, 0)
IS_COMPACT = cython.declare(Int, 1)
IS_STRICT = cython.declare(Int, 2)
MARK = cython.declare(Int, 3)
SYMBOL = cython.declare(Int, 4)
TAKES_ISO = cython.declare(Int, 5)
IS_HOURLY = cython.declare(Int, 6)
IS_ASCII = cython.declare(Int, 7)
TAKES_DASH = cython.declare(Int, 8)
FIELDS = cython.declare(Int, 9)

SECONDS_A_DAY = cython.declare(Int, DAY)
PIVOT = cython.declare(Int, CENTURY_PIVOT)
MONTH_WIDTH = cython.declare(Int, 10)
MOST_DIGITS = cython.declare(Int, 18)
NO_ZONE = cython.declare(Int, 1 << 20)
# Characters as their UTF-8 bytes, the first lowest.
NO_BREAK_SPACE = cython.declare(Int, 0xA0C2)
NARROW_SPACE = cython.declare(Int, 0xAF80E2)
RIGHT_QUOTE = cython.declare(Int, 0x9980E2)
MINUS = cython.declare(Int, 0x9288E2)

MONTH_NAMES = "".join(month.lower().ljust(MONTH_WIDTH) for month in MONTHS).encode()


def _row(form: Form) -> list[int]:
    symbol = int.from_bytes(form.symbol.encode(), "little")
    return [
        form.has_time,
        form.is_compact,
        form.is_strict,
        *(form.mark or "\0").encode(),
        symbol,
        form.takes_iso,
        form.is_hourly,
        form.is_ascii,
        form.takes_dash,
        *form.fields.ljust(5, "\0").encode(),
    ]


def numbers_in(texts: Sequence[str], form: Form) -> DoubleArray:
    """NaN for each that does not have the form."""
    encoded = list(map(as_bytes, texts))
    reader: FormReader = FormReader([form])
    reader.text = memoryview(b"".join([*encoded, b"\n"]))
    bounds: Longs = view(np.cumsum([0, *map(len, encoded)], dtype=np.int64))
    result = np.full(len(texts), np.nan)
    numbers: Doubles = view(result)
    i: Int
    for i in range(len(texts)):
        if reader.read(0, bounds[i], bounds[i + 1]):
            numbers[i] = reader.number
    return result


@cython.final
@cython.cclass
class FormReader:
    """Reads ranges of `text`, each in the form of its column. The methods move `at` on, and never past `stop`."""

    def __init__(self, forms: Sequence[Form | None]) -> None:
        self.text: Text = memoryview(b"")
        self.months: Text = memoryview(MONTH_NAMES)
        rows = np.zeros((len(forms), FIELDS + 5), np.int32)
        for column, form in enumerate(forms):
            if form:
                rows[column] = _row(form)
        self.forms: IntTable = view(rows)
        self.at = self.stop = self.count = 0
        self.number = 0.0
        self.is_long = False

    def read(self, column: Int, start: Int, stop: Int) -> Flag:
        """Whether the whole range has the form. Sets `number`, and `is_long` if float32 may not hold its digits."""
        self.at, self.stop = start, stop
        if self.forms[column, FIELDS] or self.forms[column, HAS_TIME]:
            return self._moment(column) and self.at == stop
        return self._amount(column) and self.at == stop

    def _amount(self, column: Int) -> Flag:
        symbol: Int = self.forms[column, SYMBOL]
        bracket: Flag = self._take(ord("("))
        negative: Flag = bracket or self._take_minus()
        signed: Flag = negative or self._take(ord("+"))
        is_money: Flag = symbol != 0 and symbol != ord("%")
        if is_money and signed:
            self._skip_spaces()
        has_symbol: Flag = is_money and self._take_wide(symbol)
        if has_symbol:
            self._skip_spaces()
            if not signed:
                bracket = self._take(ord("("))
                negative = bracket or self._take_minus()
            if negative and self.at == self.stop:
                self.number, self.is_long = 0, False
                return not bracket and self.forms[column, TAKES_DASH] > 0
        if not self._figures(self.forms[column, MARK]):
            return False
        if symbol and not has_symbol:
            spaced: Flag = self._take_space()
            if not self._take_wide(symbol) and (spaced or self.forms[column, IS_STRICT]):
                return False
        if negative:
            self.number = 0 - self.number
        return not bracket or self._take(ord(")"))

    def _figures(self, mark: Int) -> Flag:
        """Digits, perhaps in thousands or in India's lakhs, and perhaps a fraction. With no mark, only spaces group."""
        first: Int = self.at
        digits: Double = self._digits(MOST_DIGITS)
        if not self.count:
            return False
        if self.count <= 3 and self.text[first] != ord("0"):
            if mark and self._take(ord(".") + ord(",") - mark):
                while True:
                    group: Int = self._digits(3)
                    digits = digits * (1000 if self.count == 3 else 100) + group
                    if self.count < 2 or not self._take(ord(".") + ord(",") - mark):
                        break
                if self.count != 3:
                    return False
            else:
                end: Int = self.at
                while self._take_space() or self._take(ord("'")) or self._take_wide(RIGHT_QUOTE):
                    thousands: Int = self._digits(3)
                    if self.count != 3:
                        break
                    digits, end = digits * 1000 + thousands, self.at
                self.at = end
        power: Double = 1
        if mark and self._take(mark):
            fraction: Int = self._digits(MOST_DIGITS)
            if not self.count:
                return False
            for _ in range(self.count):
                power *= 10
            digits = digits * power + fraction
        self.number, self.is_long = digits / power, digits >= 1e7
        return self.number < 1e38

    def _take(self, character: Int) -> Flag:
        if self.at < self.stop and self.text[self.at] == character:
            self.at += 1
            return True
        return False

    def _take_wide(self, character: Int) -> Flag:
        at: Int = self.at
        while character and at < self.stop and self.text[at] == character & 0xFF:
            at, character = at + 1, character >> 8
        if character or at == self.at:
            return False
        self.at = at
        return True

    def _take_space(self) -> Flag:
        if self.text[self.at] < 0x80:
            return self._take(ord(" "))
        return self._take_wide(NO_BREAK_SPACE) or self._take_wide(NARROW_SPACE)

    def _skip_spaces(self) -> cython.void:
        while self._take_space():
            pass

    def _take_minus(self) -> Flag:
        return self._take(ord("-")) if self.text[self.at] < 0x80 else self._take_wide(MINUS)

    def _digits(self, most: Int) -> Int:
        """The number that up to so many spell. Sets `count`."""
        number: Int = 0
        at: Int = self.at
        stop: Int = min(self.stop, at + most)
        while at < stop and ord("0") <= self.text[at] <= ord("9"):
            number = 10 * number + self.text[at] - ord("0")
            at += 1
        self.at, self.count = at, at - self.at
        return number

    def _moment(self, column: Int) -> Flag:
        """A column of dates takes the day on which a timestamp falls, unless it is strict."""
        self.is_long = self.forms[column, HAS_TIME] > 0
        if not self.forms[column, FIELDS]:
            self.number = 0
            return self._time(column)
        if not self._date(column):
            return False
        midnight: Double = self.number
        is_apart: Flag = self._skip_separators(column)
        if self.at < self.stop:
            is_apart = self._take(ord("T")) or self._take(ord(":")) or is_apart or self.forms[column, IS_COMPACT] > 0
            if not is_apart or not self._time(column):
                return False
        if self.forms[column, HAS_TIME]:
            return True
        fits: Flag = self.number == midnight or not self.forms[column, IS_STRICT]
        self.number = floor(self.number / SECONDS_A_DAY)
        return fits

    def _date(self, column: Int) -> Flag:
        """Set `number` to its first second."""
        start: Int = self.at
        year: Int = self._digits(4)
        month: Int = 1
        day: Int = 1
        has_dashes: Flag = start + 10 <= self.stop and self.text[start + 7] == ord("-") and self._take(ord("-"))
        if self.forms[column, TAKES_ISO] and self.count == 4 and has_dashes:
            month = self._digits(2)
            day = self._digits(2) if self._take(ord("-")) else 0
            if self.at != start + 10:
                return False
        else:
            self.at = start
            is_compact: Flag = self.forms[column, IS_COMPACT] > 0
            place: Int = FIELDS
            while self.forms[column, place]:
                field: Int = self.forms[column, place]
                is_apart: Flag = place == FIELDS or is_compact or self._skip_separators(column)
                if not is_apart and field != ord("b") and self.forms[column, place - 1] != ord("b"):
                    return False
                place += 1
                if field == ord("a"):
                    self._letters()
                elif field == ord("b"):
                    month = self._month()
                elif field | 0x20 == ord("y"):
                    year = self._digits(2 if field == ord("y") and is_compact else 4)
                    if self.count == 2 and field == ord("y"):
                        year += 1900 if year >= PIVOT else 2000
                    elif self.count != 4:
                        return False
                else:
                    number: Int = self._digits(2)
                    month, day = (number, day) if field == ord("m") else (month, number)
                    if self.count < 1 + is_compact:
                        return False
        if not year or not 1 <= month <= 12 or not 1 <= day <= _days_in(month, year):
            return False
        self.number = _days_from_1970(year, month, day) * SECONDS_A_DAY
        return True

    def _skip_separators(self, column: Int) -> Flag:
        start: Int = self.at
        while self.at < self.stop:
            character: Int = self.text[self.at]
            if ord(",") <= character <= ord("/") or (character >= 0x80 and not self.forms[column, IS_ASCII]):
                self.at += 1
            elif not self._take_space():
                break
        return self.at > start

    def _letters(self) -> Int:
        """Pass over them, and say how many there were."""
        start: Int = self.at
        while self.at < self.stop and ord("a") <= self.text[self.at] | 0x20 <= ord("z"):
            self.at += 1
        return self.at - start

    def _month(self) -> Int:
        """Its number, from three or more letters of its name, or else 0."""
        start: Int = self.at
        count: Int = self._letters()
        month: Int
        for month in range(12 if 3 <= count < MONTH_WIDTH else 0):
            same: Int = 0
            while same < count and self.text[start + same] | 0x20 == self.months[MONTH_WIDTH * month + same]:
                same += 1
            if same == count:
                return month + 1
        return 0

    def _time(self, column: Int) -> Flag:
        """Add its seconds to `number`, to the microsecond."""
        hour: Int = self._digits(2)
        if not self.count:
            return False
        minute: Int = 0
        second: Int = 0
        microseconds: Int = 0
        mark: Int = ord(":") if self._take(ord(":")) else ord(".") if self._take(ord(".")) else 0
        is_packed: Flag = self.forms[column, IS_COMPACT] > 0 and not self.forms[column, IS_HOURLY] and self.count == 2
        is_whole: Flag = mark > 0 or is_packed or self.forms[column, IS_HOURLY] > 0
        if mark or is_packed:
            minute = self._digits(2)
            if self.count != 2:
                return False
            if self._take(mark) if mark else self.at < self.stop and ord("0") <= self.text[self.at] <= ord("9"):
                second = self._digits(2)
                if self.count != 2:
                    return False
                if self._take(ord(".")) or self._take(ord(",")):
                    microseconds = self._digits(6)
                    for _ in range(self.count, 6):
                        microseconds *= 10
                    self._digits(MOST_DIGITS)
        offset: Int = 0
        if self.at < self.stop:
            self._take_space()
            is_morning: Flag = self._take_word(ord("a") << 8 | ord("m"), 2)
            if is_morning or self._take_word(ord("p") << 8 | ord("m"), 2):
                if not 1 <= hour <= 12:
                    return False
                hour, is_whole = hour % 12 + (0 if is_morning else 12), True
                self._take_space()
            offset = self._zone()
        self.number += 3600 * hour + 60 * minute + second - offset
        self.number += microseconds / 1e6
        return is_whole and hour < 24 and minute < 60 and second <= 60 and offset != NO_ZONE

    def _zone(self) -> Int:
        """Its seconds ahead of UTC, or NO_ZONE if it is not well formed."""
        if not self._take_word(ord("z"), 1) and not self._take_word(ord("u") << 16 | ord("t") << 8 | ord("c"), 3):
            self._take_word(ord("g") << 16 | ord("m") << 8 | ord("t"), 3)
        sign: Int = 1 if self._take(ord("+")) else -1 if self._take(ord("-")) else 0
        if not sign:
            return 0
        hours: Int = self._digits(2)
        if self.count != 2 or hours > 14:
            return NO_ZONE
        self._take(ord(":"))
        minutes: Int = self._digits(2)
        return NO_ZONE if self.count == 1 or minutes > 59 else sign * (3600 * hours + 60 * minutes)

    def _take_word(self, letters: Int, count: Int) -> Flag:
        """So many letters in either case, given in lower case, a byte each with the first highest."""
        found: Int = 0
        at: Int
        for at in range(self.at, min(self.at + count, self.stop)):
            found = found << 8 | self.text[at] | 0x20
        if found != letters:
            return False
        self.at += count
        return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _days_in(month: Int, year: Int) -> Int:
    if month != 2:
        return 30 + ((month + (month >> 3)) & 1)
    return 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _days_from_1970(year: Int, month: Int, day: Int) -> Int:
    """Years are counted from March, so that a leap day comes last."""
    year -= month <= 2
    return 365 * year + year // 4 - year // 100 + year // 400 + (153 * ((month + 9) % 12) + 2) // 5 + day - 719_469
