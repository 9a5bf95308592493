"""Reading one file of cases: its blocks on several threads, and their findings in the file's order."""

import threading
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, with_room
from c45py.core.errors import InputError
from c45py.core.events import NoteObserver, Progress, ProgressObserver, ignore
from c45py.core.text import counted, shown
from c45py.core.workers import streamed_map
from c45py.files.cells import LABEL, MOST_FAULTS, TOPIC_COUNT, CollectedColumn, Column, Fault, Sighting, Topic
from c45py.files.cutter import PADDING
from c45py.files.dialect import Dialect
from c45py.files.feed import Feed
from c45py.files.rows import Batch, RowReader

MOST_CASES = 2**31 - 1
BYTES_FOR_THREADS = 1 << 21


class Manner(NamedTuple):
    """How a caller wants its files read."""

    encoding: str | None = None
    jobs: int = 1
    note: NoteObserver = ignore
    progress: ProgressObserver = ignore


class Rows(NamedTuple):
    values: SingleArray
    labels: IntArray
    lines: IntArray


class Reading:
    def __init__(
        self, feed: Feed, dialect: Dialect, columns: Sequence[Column], attribute_count: int, manner: Manner
    ) -> None:
        self.feed, self.dialect, self.columns, self.manner = feed, dialect, columns, manner
        self.attribute_count = attribute_count
        self.tallies = np.zeros((len(columns), TOPIC_COUNT), np.int64)
        self.firsts: dict[tuple[int, Topic], Sighting] = {}
        """For a column and a topic, the first such cell."""
        self.bytes_read = 0

    def batches(self, keep_spans: bool = False) -> Iterator[tuple[bytes, Batch]]:
        """Each block and its rows, until there is a fault. The first few faults are raised together."""
        readers = threading.local()

        def read(block: bytes) -> tuple[bytes, Batch]:
            if not hasattr(readers, "own"):
                readers.own = RowReader(self.dialect, self.columns, keep_spans)
            return block, readers.own.read(block, self.attribute_count)

        absent = sorted(set(range(self.attribute_count)) - {column.place for column in self.columns})
        long = (self.feed.size or 0) > BYTES_FOR_THREADS
        line, faults = self.feed.first_line, []
        for block, batch in streamed_map(read, self.feed.blocks(self._rows_end), self.manner.jobs, long):
            faults += [fault._replace(line=line + fault.line) for fault in batch.faults]
            if len(faults) >= MOST_FAULTS:
                break
            if line + batch.line_count > MOST_CASES:
                raise InputError(f"{self.feed.name}: there are over {MOST_CASES:,} lines, which is the limit")
            self._take_findings(batch, line)
            if not faults:
                batch.values[:, absent] = np.nan
                np.add(batch.lines, line, out=batch.lines)
                self.bytes_read += len(block)
                self.manner.progress(Progress(f"Reading {self.feed.name}", self.bytes_read, self.feed.size))
                yield block, batch
            line += batch.line_count
        if faults:
            raise InputError(self._complaints(faults))

    def whole(self) -> Rows:
        rows = Rows(np.empty((0, self.attribute_count), np.float32), np.empty(0, np.int32), np.empty(0, np.int32))
        count = 0
        for _, batch in self.batches():
            stop = count + len(batch.labels)
            if stop > len(rows.labels):
                # Room for what the file's size suggests, and more: pages that stay untouched cost nothing.
                room = int(1.5 * stop * max(1, (self.feed.size or 0) / self.bytes_read))
                rows = Rows(*(with_room(array[:count], room) for array in rows))
            for array, part in zip(rows, (batch.values, batch.labels, batch.lines), strict=True):
                array[count:stop] = part
            count = stop
        return Rows(rows.values[:count], rows.labels[:count], rows.lines[:count])

    def make_notes(self, note: NoteObserver, names: Container[str] | None = None) -> None:
        """One note for each topic that came up, with its first place and its count. `names` limits the columns."""
        firsts = [s for s in self.firsts.values() if names is None or self.columns[s.column].name in names]
        for topic, remark in REMARKS.items():
            sightings = [sighting for sighting in firsts if sighting.topic is topic]
            if sightings:
                line, column, _, text = min(sightings)
                count = sum(int(self.tallies[sighting.column, topic]) for sighting in sightings)
                said = remark.format(text=shown(text), column=shown(self.columns[column].name))
                note(f"{self.feed.name}:{line}: {said} ({counted(count, 'such value')} in all)")

    def _take_findings(self, batch: Batch, line: int) -> None:
        self.tallies += batch.tallies
        for sighting in batch.sightings:
            column = self.columns[sighting.column]
            if (sighting.column, sighting.topic) not in self.firsts:
                self.firsts[sighting.column, sighting.topic] = sighting._replace(line=line + sighting.line)
            if sighting.topic is Topic.COLLECTED and isinstance(column, CollectedColumn):
                column.first_lines.setdefault(sighting.text, line + sighting.line)

    def _rows_end(self, text: bytes, line_end: int) -> int:
        if self.dialect.is_sure_end(text, line_end):
            return line_end
        return skim(text[:line_end] + PADDING, self.dialect, self.columns).stop

    def _complaints(self, faults: list[Fault]) -> str:
        lines = [f"{self.feed.name}:{fault.line}: {self._cause(fault)}" for fault in faults[:MOST_FAULTS]]
        if len(faults) >= MOST_FAULTS:
            lines.append(f"{self.feed.name}: stopped after {MOST_FAULTS} errors")
        return "\n".join(lines)

    def _cause(self, fault: Fault) -> str:
        if fault.column is not None:
            return self.columns[fault.column].complaint(fault.text)
        if not fault.cells:
            return self.dialect.unfinished_row
        counts = f"{counted(fault.cells, 'value')} where {len(self.columns)} are expected"
        return f"this row has {counts}{self.dialect.miscount_hint(fault.text, fault.cells, len(self.columns))}"


REMARKS = {
    Topic.TAKEN_AS_UNKNOWN: "{text} in {column} is read as unknown",
    Topic.UNDECLARED: "{text} is not a known value of {column}, and is read as unknown",
    Topic.ONCE_UNKNOWN: "-999 in {column} is read as a number; if it means unknown, as in release 8, write `?`",
}


def skim(block: bytes, dialect: Dialect, columns: Sequence[Column]) -> Batch:
    """Find a block's rows, and the faults in their lengths, without reading any cell."""
    return RowReader(dialect, [Column(c.name, LABEL if c.place == LABEL else 0) for c in columns]).read(block, 1)
