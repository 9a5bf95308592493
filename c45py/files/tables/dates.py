"""Columns of dates and times, and finding their format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from c45py.core.arrays import DoubleArray, FlagArray
from c45py.core.dates import ISO_FORMATS, date_text, is_date_format, parts_of
from c45py.core.errors import setting
from c45py.core.schema import Attribute
from c45py.core.text import shown
from c45py.files.cells import Form
from c45py.files.forms import numbers_in
from c45py.files.tables.columns import FormedColumn

MOST_EXAMPLES = 200
EXAMPLE = 1_706_171_400  # 2024-01-25 08:30:00

TIME = r"(?i)\d\d?:\d\d(?P<second>:\d\d([.,]\d+)?)?(?P<half>\s?[ap]m)?(?P<zone>\s?(z|utc|gmt|[a-z]*[-+][\d:]+))?\Z"
WEEKDAY = r"(?i)(mon|tue|wed|thu|fri|sat|sun)([a-z]*)([., ]+)"
DATES = {
    r"\d{4}([-/.])\d\d?\1\d\d?|\d{4}[^ -~]\d\d?[^ -~]\d\d?[^ -~]": ["Ymd"],
    r"\d\d?[/-]\d\d?[/-]\d{4}": ["mdY", "dmY"],
    r"\d\d?(\. ?)\d\d?\1\d{4}": ["dmY", "mdY"],
    r"\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d": ["mdy", "dmy"],
    r"\d\d-\d\d-\d\d": ["mdy", "dmy", "ymd"],
    r"\d\d?[-/. ]*[a-z]{3,9}[-/., ]*\d{4}": ["dbY"],
    r"\d\d?[-/ ]?[a-z]{3,9}[-/ ]?\d\d": ["dby"],
    r"[a-z]{3,9}[-/. ]+\d\d?[-/, ]+\d{4}": ["bdY"],
    r"\d{4}[-/ ][a-z]{3,9}[-/ ]\d\d?": ["Ybd"],
    r"[a-z]{3,9}[-/., ]+(19|20)\d\d": ["bY"],
    r"(19|20)\d\d[-/]\d\d": ["Ym"],
    r"\d\d[-/](19|20)\d\d": ["mY"],
}
"""For each look that a date may have, the orders in which its fields may stand."""

JAVA_FIELDS = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"}
JAVA_LETTERS = dict(zip("yMdHhmsSaEzZX", "YmdHIMSfpaZzz", strict=True))


def form_of(date_format: str) -> Form:
    parts = parts_of(date_format)
    form = Form(fields=parts.fields, has_time=bool(parts.time), is_compact=parts.is_compact)
    return form._replace(is_hourly=form.has_time and "%M" not in parts.time, is_ascii=parts.date.isascii())


def strict_form(date_format: str, stated: Sequence[str]) -> Form:
    """For a guess. ISO's dates would hide that its order of day and month is in doubt, and it may have no days."""
    form = form_of(date_format)
    return form._replace(is_strict=True, takes_iso="d" in form.fields and is_stated(date_format, stated))


def is_stated(date_format: str, stated: Sequence[str]) -> bool:
    return any(parts_of(each).date == parts_of(date_format).date for each in stated)


def fit(words: Sequence[str], date_format: str, stated: Sequence[str]) -> FlagArray:
    """Which of the words have just this format."""
    return ~np.isnan(numbers_in(words, strict_form(date_format, stated)))


def formats_of(word: str) -> list[str]:
    """Those that a word has the look of, whether or not its numbers are in range."""
    if len(word) > 60 or not re.search("[0-9]", word):
        return []
    time, weekday = re.search(TIME, word), re.match(WEEKDAY, word)
    date = word[weekday.end() if weekday else 0 : time.start() if time else None]
    before = ("%A" if weekday[2] else "%a") + weekday[3] if weekday else ""
    after = ""
    if time:
        half = re.sub("(?i)[ap]m", "%p", re.sub(r"\s", " ", time["half"] or ""))
        after = f"{'%I' if half else '%H'}:%M{':%S' * bool(time['second'])}{half}{'%z' * bool(time['zone'])}"
        if not date:
            return [after]
        joint = re.search(r"([T:]|[-, ]*)\Z", date)
        assert joint
        date, after = date[: joint.start()], joint[0] + after
    orders = next((orders for look, orders in DATES.items() if re.fullmatch(look, date, re.I | re.A)), [])
    return list(filter(is_date_format, (before + _with_fields(date, order) + after for order in orders)))


def _with_fields(date: str, order: str) -> str:
    fields = iter(order)

    def directive(match: re.Match[str]) -> str:
        field = next(fields)
        return "%B" if field == "b" and len(match[0]) > len("Sept") else f"%{field}"

    return re.sub("[0-9]+|[A-Za-z]+", directive, date)


def candidates(words: Sequence[str], stated: Sequence[str]) -> Iterator[str]:
    """The formats worth trying: the stated ones, and then those of the longest words, which have the most fields."""
    examples = sorted({*words[:MOST_EXAMPLES], *words[-MOST_EXAMPLES:]}, key=lambda word: (-len(word), word))
    looks = {re.sub("[0-9]", "0", word): word for word in examples}  # words that differ only in their digits are alike
    found = dict.fromkeys(each for word in looks.values() for each in formats_of(word))
    for date_format in (*stated, *found):
        parts = parts_of(date_format)
        if date_format not in stated and parts.date and parts.time:
            yield parts.date  # if every time is midnight
        yield date_format
        if date_format in stated and "d" in parts.fields and not parts.time:
            yield f"{date_format} {ISO_FORMATS['time']}"


def are_dates(words: Iterable[str], stated: Sequence[str]) -> bool:
    """Whether the first of them are all dates or times of one format."""
    sample = list(islice(words, MOST_EXAMPLES))
    return any(fit(sample, date_format, stated).all() for date_format in candidates(sample, stated))


def other_orders(date_format: str) -> list[str]:
    """The formats whose dates have the same look as this one's."""
    parts = parts_of(date_format)
    return [each for each in formats_of(date_text(0, parts.date)) if parts_of(each).fields != parts.fields]


def rival_formats(date_format: str, days: DoubleArray) -> list[str]:
    """The formats with other orders of the fields, which fit all these days too and make other days of them."""
    date, rivals = parts_of(date_format).date, other_orders(date_format)
    words = [date_text(day, date) for day in days.tolist()] if rivals else []
    readings = ((rival, numbers_in(words, form_of(rival))) for rival in rivals)
    return [rival for rival, others in readings if not np.isnan(others).any() and (others != days).any()]


def from_java(pattern: str) -> str:
    """The format that a pattern of Java's SimpleDateFormat, as ARFF has them, stands for. It may be none of ours."""

    def directive(match: re.Match[str]) -> str:
        return (
            match[0].strip("'") if not match[1] else JAVA_FIELDS.get(match[0]) or f"%{JAVA_LETTERS.get(match[1], '?')}"
        )

    return re.sub(r"'[^']*'|([A-Za-z])\1*", directive, pattern)


class DateColumn(FormedColumn):
    def __init__(self, attribute: Attribute, place: int, stated: Sequence[str] = ()) -> None:
        """A file of new cases may have formats of its own. Those that are `stated` for it are tried first."""
        own = form_of(attribute.date_format)
        others = [form_of(each)._replace(has_time=own.has_time) for each in stated]
        self.forms = [*(form for form in others if bool(form.fields) == bool(own.fields)), own]
        super().__init__(attribute, place, self.forms[0])

    def number(self, text: str) -> float:
        numbers = (float(numbers_in([text], form)[0]) for form in (self.form, *self.forms[1:]))
        return next((number for number in numbers if number == number), np.nan)

    def is_long(self, number: float) -> bool:
        return self.form.has_time

    def plain_texts(self, texts: Sequence[str]) -> list[str]:
        iso, numbers = ISO_FORMATS[self.attribute.type_name], numbers_in(texts, self.form).tolist()
        found = [number if number == number else self.number(text) for number, text in zip(numbers, texts, strict=True)]
        words = {number: date_text(number, iso) for number in set(found)}
        return [words[number] for number in found]

    def complaint(self, text: str) -> str:
        date_format = self.attribute.date_format
        example = date_text(EXAMPLE // parts_of(date_format).seconds, date_format)
        return (
            f"{shown(text)} is not a {self.attribute.type_name} like `{example}`, as {shown(self.name)} needs; "
            f"correct it, name its form with {setting('date_format')}, "
            f"or give {setting('unknown', text[:40])} if it means unknown"
        )
