"""What stands above a table's rows."""

from collections.abc import Iterable
from typing import NamedTuple

from c45py.core.schema import Attribute
from c45py.files.dialect import Dialect


class Header(NamedTuple):
    names: list[str]
    """All different, except that a column with no name has an empty one."""
    dialect: Dialect
    line: int
    declared: dict[str, Attribute]
    """The columns whose type the file states."""


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with a count after each repeat: `age`, `age (2)`."""
    result: list[str] = []
    counts: dict[str, int] = {}
    for given in names:
        name = given
        while name and name in counts:
            counts[given] += 1
            name = f"{given} ({counts[given]})"
        counts.setdefault(name, 1)
        result.append(name)
    return result
