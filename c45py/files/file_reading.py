"""Reading one file of cases: its blocks on several threads, and their findings in the file's order."""

import threading
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import TypeAlias

import numpy as np

from c45py.core.arrays import with_room
from c45py.core.errors import InputError
from c45py.core.run import Progress, Run
from c45py.core.text import as_bytes, as_text, counted
from c45py.core.workers import streamed_map
from c45py.files.blocks import BlockReader
from c45py.files.cells import LABEL, MOST_FAULTS, Column, Fault
from c45py.files.dialect import Dialect
from c45py.files.reading import Reading, Rows
from c45py.files.rows import RowBatch, RowReader
from c45py.files.source import named_columns
from c45py.files.tokenizer import PADDING

MOST_CASES = 2**31 - 1
BYTES_FOR_THREADS = 1 << 20

KeptColumns: TypeAlias = dict[str, list[str]]
"""The cells of some columns as they were written, by the columns' names."""


class FileReading(Reading):
    def __init__(
        self, reader: BlockReader, dialect: Dialect, columns: Sequence[Column], attribute_count: int, run: Run
    ) -> None:
        super().__init__(reader.name, columns, attribute_count)
        self.reader, self.dialect, self.run = reader, dialect, run
        self.bytes_read = 0
        self.kept: KeptColumns = {}
        """Filled by `whole`."""
        self._kept_places: dict[str, int] = {}

    def keep(self, given: Sequence[str], headings: Sequence[str] = ()) -> KeptColumns:
        """Choose the columns to copy, by the file's own `headings` or by the names that a schema has for them."""
        names = [*headings, *(column.name for column in self.columns)]
        places = named_columns(given, names, "keep", self.name)
        self._kept_places = {names[place]: place % len(self.columns) for place in places}
        self.kept = {name: [] for name in self._kept_places}
        return self.kept

    def kept_cells(self, block: bytes, batch: RowBatch) -> KeptColumns:
        return {
            name: [self.dialect.as_written(block, *span) for span in batch.spans[:, 2 * at : 2 * at + 2].tolist()]
            for name, at in self._kept_places.items()
        }

    def batches(self, keep_spans: bool = False) -> Iterator[tuple[bytes, RowBatch]]:
        """Each block and its rows, until there is a fault. The first few faults are raised together."""
        readers = threading.local()

        def read(block: bytes) -> tuple[bytes, RowBatch]:
            if not hasattr(readers, "own"):
                readers.own = RowReader(self.dialect, self.columns, keep_spans or bool(self.kept))
            return block, readers.own.read(block, self.attribute_count)

        long = (self.reader.size or 0) > BYTES_FOR_THREADS
        line, faults = self.reader.first_line, []
        blocks = self.dialect.plain_blocks(self.reader.blocks(self._rows_end), self.name, line)
        # Threads work ahead of their results, and must not hold any back while a pipe is waited for.
        bursts = groupby(blocks, PADDING.__eq__)
        results = (streamed_map(read, burst, 1 if paused else self.run.jobs, long=long) for paused, burst in bursts)
        for block, batch in chain.from_iterable(results):
            faults += [fault._replace(line=line + fault.line) for fault in batch.faults]
            if len(faults) >= MOST_FAULTS or (faults and block == PADDING):
                break
            if line + batch.line_count > MOST_CASES:
                raise InputError(f"{self.name}: there are over {MOST_CASES:,} lines, which is the limit")
            self.tallies += batch.tallies
            self.row_count += len(batch.labels)
            self._record(batch.occurrences, line)
            if not faults:
                batch.values[:, self.absent] = np.nan
                np.add(batch.lines, line, out=batch.lines)
                self.bytes_read += len(block)
                self.run.progress(Progress(f"Reading {self.name}", self.bytes_read, self.reader.size))
                yield block, batch
            line += batch.line_count
        if faults:
            raise InputError(self._complaints(faults))

    def whole(self) -> Rows:
        rows = Rows(np.empty((0, self.attribute_count), np.float32), np.empty(0, np.int32), np.empty(0, np.int32))
        count = 0
        for block, batch in self.batches():
            for name, cells in self.kept_cells(block, batch).items():
                self.kept[name] += cells
            stop = count + len(batch.labels)
            if stop > len(rows.labels):
                # Room for what the file's size suggests, and more: pages that stay untouched cost nothing.
                room = int(1.5 * stop * max(1, (self.reader.size or 0) / self.bytes_read))
                rows = Rows(*(with_room(array[:count], room) for array in rows))
            for array, part in zip(rows, (batch.values, batch.labels, batch.lines), strict=True):
                array[count:stop] = part
            count = stop
        return Rows(rows.values[:count], rows.labels[:count], rows.lines[:count])

    def first_texts(self, columns: Sequence[int], count: int) -> dict[int, list[str]]:
        head = as_bytes("".join(islice(self.reader.lines(), count))) + PADDING
        block = next(self.dialect.plain_blocks(iter([head]), self.name, self.reader.first_line), PADDING)
        rows = find_rows(block, self.dialect, self.columns, keep_spans=True).spans.tolist()
        return {n: [self.dialect.text_of(as_text(block[row[2 * n] : row[2 * n + 1]])) for row in rows] for n in columns}

    def _rows_end(self, text: bytes, line_end: int) -> int:
        if self.dialect.is_sure_end(text, line_end):
            return line_end
        return find_rows(text[:line_end] + PADDING, self.dialect, self.columns).stop

    def _complaints(self, faults: list[Fault]) -> str:
        lines = [f"{self.name}:{fault.line}: {self._cause(fault)}" for fault in faults[:MOST_FAULTS]]
        if len(faults) >= MOST_FAULTS:
            lines.append(f"{self.name}: stopped after {MOST_FAULTS} errors")
        return "\n".join(lines)

    def _cause(self, fault: Fault) -> str:
        if fault.column is not None:
            return self.columns[fault.column].complaint(fault.text)
        if not fault.cells:
            return self.dialect.unfinished(fault.text, [column.name for column in self.columns])
        counts = f"{counted(fault.cells, 'value')} where {len(self.columns)} are expected"
        return f"this row has {counts}{self.dialect.miscount_hint(fault.text, fault.cells, len(self.columns))}"


def find_rows(block: bytes, dialect: Dialect, columns: Sequence[Column], keep_spans: bool = False) -> RowBatch:
    """A block's rows, and the faults in their lengths, without reading any cell."""
    skipped = [Column(column.name, LABEL if column.place == LABEL else 0) for column in columns]
    return RowReader(dialect, skipped, keep_spans).read(block, 1)
