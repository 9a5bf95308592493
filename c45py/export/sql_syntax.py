"""Names, numbers, conditions and tables of constants, in one text that serves SQLite, DuckDB and PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from c45py.export.matching import Matcher
from c45py.model.conditions import GREATEST_CUT, Condition, TestKind

# Veltkamp's constant: with it, three operations on doubles round a number to float32's 24 bits.
SPLITTER = 2**29 + 1
ROWS_AT_ONCE = 100


def check(condition: Condition, matcher: Matcher, column: str = "") -> str:
    test, column = condition.test, column or f"x{condition.test.attribute}"
    if test.is_of_presence and not condition.branch:
        return f"{column} IS NOT NULL"
    if test.kind is TestKind.THRESHOLD:
        return f"{column} {'>' if condition.branch else '<='} {bound(test.cut)}"
    texts = [literal(text) for text in matcher.texts(condition)] or ["NULL"]
    return f"{column} " + (f"= {texts[0]}" if len(texts) == 1 else f"IN ({', '.join(texts)})")


def constants(heading: str, rows: Iterable[Sequence[str]], doubles: int = 0) -> Iterator[str]:
    """The last so many columns are `doubles`, as the first row says for all."""
    first = next(others := iter(rows))
    start = len(first) - doubles
    typed = [*first[:start], *map(as_double, first[start:])]
    yield f",\n{heading} AS MATERIALIZED (VALUES\n  "
    yield f"({', '.join(typed)})"
    while lines := "".join(f",\n  ({', '.join(row)})" for row in islice(others, ROWS_AT_ONCE)):
        yield lines
    yield "\n)"


def as_double(expression: str) -> str:
    """In PostgreSQL a number that is written out is a decimal, until it meets a double."""
    return f"CAST({expression} AS DOUBLE PRECISION)"


def clipped(number: str, low: str, high: str) -> str:
    return f"CASE WHEN {number} < {low} THEN {low} WHEN {number} > {high} THEN {high} ELSE {number} END"


def quotient(dividend: str, divisor: int) -> str:
    """Of whole numbers from 0 up. SQLite's `/` drops the remainder, and DuckDB's does not."""
    return f"({dividend} - {dividend} % {divisor}) / {divisor}"


def single(expression: str) -> str:
    return f"({expression} * {SPLITTER} - ({expression} * {SPLITTER} - {expression}))"


def bound(cut: float) -> str:
    """The greatest double that rounds to the cut or below, so that 0.1 takes the branch that float32 0.1 takes."""
    if cut == GREATEST_CUT:
        return double(cut)
    halfway = (cut + float(np.nextafter(np.float32(cut), np.float32(np.inf)))) / 2
    return double(halfway if np.float32(halfway) == cut else float(np.nextafter(halfway, -np.inf)))


def double(number: float) -> str:
    """All 17 digits, since SQLite can misread the shortest form; an exponent, or DuckDB makes it a decimal."""
    digits = f"{number:.17g}"
    return digits if "e" in digits else digits + "e0"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def folded(name: str) -> str:
    """SQLite and DuckDB ignore the case of ASCII letters, even in quoted names."""
    return "".join(letter.lower() if letter.isascii() else letter for letter in name)
