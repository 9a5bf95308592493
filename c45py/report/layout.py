"""The pieces that every report is laid out from."""

import os
import time
from collections.abc import Iterable, Sequence

from c45py import __version__
from c45py.core.arrays import LongArray
from c45py.core.cases import Cases
from c45py.core.dates import DAY
from c45py.core.errors import InputError
from c45py.core.predicted_dates import counted_in
from c45py.core.schema import Attribute
from c45py.core.text import as_bytes

LONGER_UNITS = ("days", DAY), ("hours", 3600), ("minutes", 60)


def width(text: str) -> int:
    """Release 8 measures text in bytes."""
    return len(as_bytes(text))


def release8_header(title: str, options: Iterable[str] = ()) -> str:
    return _header(f"C4.5 [release 8] {title}", options)


def header(title: str, options: Iterable[str] = ()) -> str:
    """The header of a command that release 8 lacks."""
    return _header(f"c45py [{__version__}] {title}", options)


def _header(program: str, options: Iterable[str]) -> str:
    echoes = "".join(f"\t{option}\n" for option in options)
    return f"\n{program}\t{_date()}\n{'-' * len(program)}\n" + (echoes and f"\n    Options:\n{echoes}")


def _date() -> str:
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return time.asctime(time.gmtime(int(fixed))) if fixed else time.ctime()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"SOURCE_DATE_EPOCH is {fixed!r}; it must be a number of seconds") from None


def cases_read(cases: Cases, file: str) -> str:
    return f"\nRead {len(cases)} cases ({len(cases.schema.attributes)} attributes) from {file}\n"


def amount_text(number: float) -> str:
    """Four digits, or all those before the point. None are grouped, since a table's comma may be its decimal mark."""
    return f"{number:.0f}" if 1e3 <= abs(number) < 1e15 else f"{number:z.4g}"


def spread_text(number: float, target: Attribute) -> str:
    """An error or a deviation, with its unit if the target is a date or a time."""
    if (unit := counted_in(target)) == "seconds":
        unit, seconds = next((each for each in LONGER_UNITS if number >= 2 * each[1]), (unit, 1))
        number /= seconds
    amount = amount_text(number)
    return f"{amount} {unit.removesuffix('s') if amount == '1' else unit}".rstrip()


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> str:
    """Columns under dashed headings. `align` has a `<` or a `>` for each column."""
    lines = [headings, ["-" * len(heading) for heading in headings], *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    formats = [side + str(size) for side, size in zip(align, widths, strict=True)]
    return "".join("\t" + "  ".join(map(format, line, formats)).rstrip() + "\n" for line in lines)


def count_matrix(
    counts: LongArray, columns: Sequence[str], legend: str, rows: Sequence[str], release8: bool = False
) -> str:
    """Counts, blank for 0, with each row's name on its right. Release 8 lets those of five digits run together."""
    size = 5 if release8 else max(5, 1 + len(str(counts.max(initial=0))))
    lines = ["".join(f"{column:>{size}}" for column in columns) + f"\t{legend}", " ".ljust(size, "-") * len(columns)]
    for name, row in zip(rows, counts.tolist(), strict=True):
        lines.append("".join(f"{count or '':>{size}}" for count in row) + f"\t{name}")
    return "\n\n" + "".join(f"\t{line}\n" for line in lines) + "\n"
