"""Writing a predicted date or time in exported code, as `core/predicted_dates.py` does, by arithmetic alone."""

import re
from collections.abc import Iterator

from c45py.core.dates import DAY, ISO_FORMATS, parts_of
from c45py.core.predicted_dates import LIMITS, NUDGE
from c45py.core.schema import Attribute
from c45py.export.sql_syntax import clipped, double, quotient

# Years start in March, so that a leap day comes last, and are counted from 0, so that no number is negative.
DAYS_BEFORE_1970 = 719_468
STEPS = (
    {"days": f"seconds // {DAY}", "clock": f"seconds % {DAY}"},
    {"centuries": "(4 * days + 3) // 146097", "in_century": "(4 * days + 3) % 146097"},
    {"quarters": "in_century - in_century % 4 + 3"},
    {"years": "100 * centuries + quarters // 1461", "in_year": "(quarters % 1461) // 4"},
    {"months": "12 * years + 2 + (5 * in_year + 2) // 153", "in_month": "(5 * in_year + 2) % 153"},
)
"""From `seconds` since the first of those years. Each step needs only those before it."""
FIELDS = {
    "Y": ("months // 12", 4),
    "m": ("months % 12 + 1", 2),
    "d": ("in_month // 5 + 1", 2),
    "H": ("clock // 3600", 2),
    "M": ("(clock % 3600) // 60", 2),
    "S": ("clock % 60", 2),
}
"""Each field's number, and its width."""


def python_lines(number: str, target: Attribute) -> Iterator[str]:
    """The end of a function, which returns the number as text."""
    low, high = LIMITS[target.type_name]
    yield f"    seconds = {_seconds(f'round(max({low}, min({number}, {high})) + {NUDGE})', target)}\n"
    yield from (f"    {name} = {formula}\n" for step in _steps(target) for name, formula in step.items())
    text = re.sub("%(.)", lambda match: "{{{}:0{}}}".format(*FIELDS[match[1]]), ISO_FORMATS[target.type_name])
    yield f'    return f"{text}"\n'


def sql_steps(number: str, source: str, target: Attribute) -> Iterator[str]:
    """SELECTs that end with `c45_dated`, which adds to the source's columns `iso`, the number as text."""
    whole = f"CAST(ROUND({clipped(number, *map(str, LIMITS[target.type_name]))} + {double(NUDGE)}) AS BIGINT)"
    pieces = re.findall("%(.)([^%]*)", ISO_FORMATS[target.type_name])
    text = "\n      || ".join(_padded(*FIELDS[field]) + f" || '{mark}'" * bool(mark) for field, mark in pieces)
    steps = [{"seconds": _seconds(whole, target)}, *_steps(target), {"iso": text}]
    for place, step in enumerate(steps, 1):
        name = "c45_dated" if place == len(steps) else f"c45_calendar{place}"
        columns = "".join(f",\n    {_sql(formula)} AS {column}" for column, formula in step.items())
        yield f",\n{name} AS MATERIALIZED (\n  SELECT *{columns}\n  FROM {source}\n)"
        source = name


def _steps(target: Attribute) -> tuple[dict[str, str], ...]:
    return STEPS[:1] if target.type_name == "time" else STEPS


def _seconds(whole: str, target: Attribute) -> str:
    return f"{DAYS_BEFORE_1970 * DAY} + {parts_of(target.date_format).seconds} * {whole}"


def _padded(number: str, width: int) -> str:
    return f"SUBSTR(CAST(CAST({10**width} + {number} AS INTEGER) AS TEXT), 2)"


def _sql(formula: str) -> str:
    return re.sub(r"(\w+|\([^()]*\)) // (\d+)", lambda match: quotient(match[1], int(match[2])), formula)
