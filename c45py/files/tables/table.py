"""What every table offers, whether it is a file or a frame."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from c45py.core.schema import Attribute
from c45py.files.cells import Column
from c45py.files.reading import Reading
from c45py.files.tables.columns import NumberFormat


class Header(NamedTuple):
    names: list[str]
    """All different, except that a column with no name has an empty one."""
    declared: dict[str, Attribute]
    """The columns whose type the table states."""
    place: str
    """As a message names it."""
    numbers: NumberFormat = NumberFormat()
    certain: bool = True
    """False if it is only a first row, which could be a case."""
    target: str | None = None
    """The class column, if the table states it."""
    numbered: bool = False
    """Whether the file has no header, so that the names only count its columns."""


class Table(ABC):
    name: str
    header: Header

    @abstractmethod
    def reading(self, columns: Sequence[Column], attribute_count: int, every_row: bool) -> Reading:
        """A new pass. An empty row is a case only with `every_row`, which keeps an answer for each row in step."""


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
