"""One pass over the cells of a file or a frame, and what it found in each column."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, SingleArray
from c45py.core.errors import setting
from c45py.core.run import NoteObserver
from c45py.core.text import counted, first_few, shown
from c45py.files.cells import STATUS_COUNT, CellStatus, CollectedColumn, Column, Occurrence, has_stray_bytes

MOST_VALUES_NAMED = 5
REMARKS = {
    CellStatus.TAKEN_AS_UNKNOWN: "{text} in {column} is read as unknown",
    CellStatus.ONCE_UNKNOWN: "-999 in {column} is read as a number; if it means unknown, as in release 8, write `?`",
}


class Rows(NamedTuple):
    values: SingleArray
    labels: IntArray
    lines: IntArray


class Reading(ABC):
    def __init__(self, name: str, columns: Sequence[Column], attribute_count: int) -> None:
        self.name, self.columns, self.attribute_count = name, columns, attribute_count
        self.absent = sorted(set(range(attribute_count)) - {column.place for column in columns})
        """The attributes that have no column, and so are unknown."""
        self.row_count = 0
        self.tallies = np.zeros((len(columns), STATUS_COUNT), np.int64)
        self.firsts: dict[tuple[int, CellStatus], Occurrence] = {}
        self.undeclared: defaultdict[int, dict[str, None]] = defaultdict(dict)

    @abstractmethod
    def whole(self) -> Rows: ...

    @abstractmethod
    def first_texts(self, columns: Sequence[int], count: int) -> dict[int, list[str]]:
        """What these columns' cells say in up to so many rows, before any pass has been made."""

    def has_long_numbers(self, column: int) -> bool:
        return bool(self.tallies[column, CellStatus.LONG])

    def make_notes(self, note: NoteObserver, names: Container[str] | None = None) -> None:
        """What was read in a way that the user may not expect, with its first place. `names` limits the columns."""
        firsts = sorted(
            each for each in self.firsts.values() if names is None or self.columns[each.column].name in names
        )
        for status, remark in REMARKS.items():
            if found := [each for each in firsts if each.status is status]:
                line, column, _, text = found[0]
                count = sum(int(self.tallies[each.column, status]) for each in found)
                said = remark.format(text=shown(text), column=shown(self.columns[column].name))
                note(f"{self.name}:{line}: {said} ({counted(count, 'such value')} in all)")
        for line, column, status, _ in firsts:
            if status is CellStatus.UNDECLARED:
                note(f"{self.name}:{line}: {self._undeclared_text(column)}")

    def _undeclared_text(self, column: int) -> str:
        texts, name = list(map(shown, self.undeclared[column])), shown(self.columns[column].name)
        listed = first_few(texts, MOST_VALUES_NAMED)
        said = f"are not known values of {name}, and are" if texts[1:] else f"is not a known value of {name}, and is"
        count = int(self.tallies[column, CellStatus.UNDECLARED])
        share = f"{count / self.row_count:.1%} of the rows"
        hint = f"; not all are UTF-8, so give the file's {setting('encoding')}" * has_stray_bytes(
            self.undeclared[column]
        )
        return f"{listed} {said} read as unknown ({counted(count, 'such value')} in all, {share}){hint}"

    def _record(self, occurrences: Iterable[Occurrence], first_line: int) -> None:
        for line, number, status, text in occurrences:
            column = self.columns[number]
            if (number, status) not in self.firsts:
                self.firsts[number, status] = Occurrence(first_line + line, number, status, text)
            if status is CellStatus.COLLECTED and isinstance(column, CollectedColumn):
                column.first_lines.setdefault(text, first_line + line)
            elif status is CellStatus.UNDECLARED and len(self.undeclared[number]) <= MOST_VALUES_NAMED:
                self.undeclared[number][text] = None
