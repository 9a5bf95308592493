"""The one pass over a block of text, which puts each cell's value straight into a matrix.

It reads numbers, amounts and dates itself. What any other spelling means, it asks the cell's column just once.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import IntArray, LongArray, SingleArray, scratch, view
from c45py.core.cases import NO_LABEL
from c45py.core.text import as_text
from c45py.files.cells import (
    LABEL,
    MOST_FAULTS,
    ONCE_UNKNOWN,
    STATUS_COUNT,
    CellStatus,
    CollectedColumn,
    Column,
    Fault,
    Occurrence,
)
from c45py.files.dialect import Dialect, with_plain_line_ends
from c45py.files.tokenizer import PADDING

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Ints,
        Longs,
        LongTable,
        Single,
        Singles,
        SingleTable,
        Text,
        Word,
        Words,
        f32,
        get_word,
        trailing_zeros,
        trunc,
    )
    from cython.cimports.c45py.files.decimals import Decimals
    from cython.cimports.c45py.files.forms import FormReader
    from cython.cimports.c45py.files.lexicon import Lexicon
    from cython.cimports.c45py.files.tokenizer import Tokenizer
else:
    from c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Ints,
        Longs,
        LongTable,
        Single,
        Singles,
        SingleTable,
        Text,
        Word,
        Words,
        f32,
        get_word,
        trailing_zeros,
        trunc,
    )
    from c45py.files.decimals import Decimals
    from c45py.files.forms import FormReader
    from c45py.files.lexicon import Lexicon
    from c45py.files.tokenizer import Tokenizer

# How a column's cells are read.
SKIPPED = cython.declare(Int, 0)
SPELLED = cython.declare(Int, 1)
FORMED = cython.declare(Int, 2)
NUMERIC = cython.declare(Int, 3)
ADJUSTED = cython.declare(Int, 4)  # numeric, with an origin or with numbers that mean unknown

LONG = cython.declare(Int, CellStatus.LONG)

SHORT_SLOTS = 1 << 13


class RowBatch(NamedTuple):
    """What a block holds. Its lines count from 0."""

    values: SingleArray
    labels: IntArray
    lines: IntArray
    tallies: LongArray
    """For each column, how many cells were of each CellStatus. Numbers are not counted, but LONG is not 0 if any is."""
    occurrences: list[Occurrence]
    faults: list[Fault]
    line_count: int
    stop: int
    """Where the whole rows end."""
    spans: LongArray
    """If asked for, each row's places in the block: where each cell starts and then where it stops."""


@cython.final
@cython.cclass
class RowReader:
    """Reads blocks for one thread, which must give it them in the file's order."""

    tokenizer: Tokenizer
    decimals: Decimals
    forms: FormReader
    origins: Doubles
    unknown_numbers: DoubleTable
    most_unknown_numbers: Int
    seeks_codes: Int
    lexicon: Lexicon
    text: Text
    modes: Ints
    places: Ints
    values: SingleTable
    labels: Ints
    lines: Ints
    tallies: Longs
    short_words: Words
    short_values: Singles
    short_tallies: Ints
    tally: Int
    separators: Word
    spans: LongTable
    value: Single
    unknown: Single
    no_label: Int
    label_place: Int
    separator: Int
    count: Int
    fault_count: Int
    most_faults: Int
    remarkable: Single
    block: bytes
    keeps_spans: Flag
    columns: Sequence[Column]
    dialect: Dialect
    faults: list[Fault]
    occurrences: list[Occurrence]

    def __init__(self, dialect: Dialect, columns: Sequence[Column], keeps_spans: bool = False) -> None:
        self.columns, self.dialect, self.keeps_spans = columns, dialect, keeps_spans
        self.tokenizer = Tokenizer(dialect, len(columns), any(column.place == LABEL for column in columns))
        # A column whose type is still open must hear of leading zeros.
        self.seeks_codes = any(column.takes_numbers and isinstance(column, CollectedColumn) for column in columns)
        self.decimals, self.lexicon = Decimals(dialect.decimal_mark), Lexicon()
        self.forms = FormReader([column.form for column in columns])
        self.origins = view(np.array([column.origin for column in columns], np.float64))
        self.most_unknown_numbers = max([len(column.unknown_numbers) for column in columns])
        unknown_numbers = np.full((len(columns), self.most_unknown_numbers + 1), np.nan)
        for number, column in enumerate(columns):
            if column.unknown_numbers:
                unknown_numbers[number, : len(column.unknown_numbers)] = column.unknown_numbers
        self.unknown_numbers = view(unknown_numbers)
        self.modes = view(np.array([_mode(column) for column in columns], np.int32))
        self.places = view(np.array([column.place for column in columns], np.int32))
        self.separator, self.separators = ord(dialect.separator), int.from_bytes(8 * dialect.separator.encode())
        # A slot is 16 bytes, so that one cache line serves: a short cell's word, its value and its tally.
        slots = np.zeros(2 * SHORT_SLOTS, np.uint64)
        self.short_words, self.short_values = view(slots), view(slots.view(np.float32)[2:])
        self.short_tallies = view(slots.view(np.int32)[3:])
        # Python's constants, where the loops can reach them without the GIL.
        self.unknown, self.no_label, self.label_place = np.nan, NO_LABEL, LABEL
        self.most_faults, self.remarkable = MOST_FAULTS, ONCE_UNKNOWN

    def read(self, block: bytes, attribute_count: int) -> RowBatch:
        """Read whole lines that start with a row and are followed by PADDING."""
        size, width = len(block) - len(PADDING), len(self.columns)
        room = size // width + 2  # each cell takes a byte or more, and pages that are not touched cost nothing
        values, lines = np.empty((room, attribute_count), np.float32), np.empty(room, np.int32)
        labels = np.empty(room, np.int32)
        spans = np.empty((room if self.keeps_spans else 1, 2 * width), np.int64)
        self.values, self.labels, self.lines, self.spans = view(values), view(labels), view(lines), view(spans)
        self.tallies = scratch(width * STATUS_COUNT, np.int64)
        self.text = self.decimals.text = self.forms.text = self.lexicon.text = memoryview(block)
        self.fault_count = 0
        self.block, self.faults, self.occurrences = block, [], []
        rows: Int = 0
        at: Int = self.tokenizer.start(self.text, size)
        with cython.nogil:
            while at < self.tokenizer.size:
                self.labels[rows], self.lines[rows] = self.no_label, self.tokenizer.line
                faults_before: Int = self.fault_count
                stop: Int = self._read_row(at, rows)
                if stop > self.tokenizer.size:
                    self._refuse_row(at, self.tokenizer.size, self.lines[rows], 0, faults_before)
                    # What showed a quote to be ordinary text may stand in this row, and must not be cut off from it.
                    at = 0 if self.tokenizer.met_stray_quote else at
                    break
                if self.count != len(self.modes) and faults_before < self.most_faults:
                    self._refuse_row(at, stop, self.lines[rows], self.count, faults_before)
                rows += self.count == len(self.modes)
                at = self.tokenizer.row_start(stop)
        return RowBatch(
            values[:rows], labels[:rows], lines[:rows], np.reshape(self.tallies, (width, STATUS_COUNT)),
            self.occurrences, self.faults, self.tokenizer.line, at, spans[:rows],
        )  # fmt: skip

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _read_row(self, at: Int, row: Int) -> Int:
        """Return where the row ends, and set `count` to its number of cells, less any empty ones too many."""
        column: Int
        for column in range(len(self.modes)):
            stop: Int = self._read_cell(at, column)
            place: Int = self.places[column]
            if place >= 0:
                self.values[row, place] = self.value
            elif place == self.label_place and self.value >= 0:
                self.labels[row] = trunc(self.value)
            if self.keeps_spans:
                self.spans[row, 2 * column], self.spans[row, 2 * column + 1] = at, stop
            # Nearly always a separator and at most one space lead to the next cell, which `next_cell` would find too.
            at = stop + 1
            if self.text[at] == ord(" "):
                at += 1
            if self.text[stop] != self.separator or not ord(" ") < self.text[at] < ord("|"):
                at = self.tokenizer.next_cell(stop, column + 1)
                if self.tokenizer.row_ended:
                    self.count = column + 1
                    return at
        return self._count_extra_cells(at)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_extra_cells(self, at: Int) -> Int:
        cells: Int = len(self.modes)
        self.count = cells
        while not self.tokenizer.row_ended:
            stop: Int = self.tokenizer.cell_end(at)
            cells += 1
            if stop > at and not (stop == at + 2 and self.tokenizer.number_start(at) > at):
                self.count = cells
            at = self.tokenizer.next_cell(stop, cells)
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _read_cell(self, start: Int, column: Int) -> Int:
        """Set `value`, and return where the cell ends."""
        stop: Int = self._read_number(start, column) if self.modes[column] == NUMERIC else 0
        if stop:
            return stop
        # A short cell is known by its bytes up to a separator, which fit a word, and need not be cut first.
        each_byte: Word = 0x0101010101010101
        word: Word = get_word(self.text, start)
        others: Word = word ^ self.separators
        found: Word = others - each_byte & ~others & each_byte * 0x80
        if not found:
            return self._read_spelling(start, column)
        word &= found ^ found - 1
        stop = start + (trailing_zeros(found) >> 3)
        golden_ratio: Word = 0x9E3779B97F4A7C15
        slot: Int = (word ^ column << 44) * golden_ratio >> 51 & 0x1FFF  # 13 bits, for SHORT_SLOTS
        if self.short_words[2 * slot] == word and self.short_tallies[4 * slot] >> 3 == column:
            self.value = self.short_values[4 * slot]
            self.tallies[self.short_tallies[4 * slot]] += 1
            return stop
        end: Int = self._read_spelling(start, column)
        if end == stop and self.tally >= 0 and not self.tokenizer.met_stray_quote:
            self.short_words[2 * slot] = word
            self.short_values[4 * slot], self.short_tallies[4 * slot] = self.value, self.tally
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _read_spelling(self, start: Int, column: Int) -> Int:
        """The same for any cell. Sets `tally` to the count that it adds to, or to -1 if it adds to none."""
        self.tally = -1
        stop: Int = self._read_number(start, column) if self.modes[column] == ADJUSTED else 0
        if stop and self._hold(self.decimals.number, column):
            return stop
        stop = self.tokenizer.cell_end(start)
        self.value = self.unknown
        if self.modes[column] == SKIPPED or stop > self.tokenizer.size:
            return stop
        if self.modes[column] == FORMED and self._read_form(start, stop, column):
            return stop
        if self.lexicon.recall(column, start, stop) or (
            self.fault_count < self.most_faults and self._ask(column, start, stop)
        ):
            self.value = self.lexicon.value
            self.tally = column << 3 | self.lexicon.status
            self.tallies[self.tally] += 1
        return stop

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _read_number(self, start: Int, column: Int) -> Int:
        """The same if the cell is a plain number, and otherwise 0."""
        first: Int = start
        if not ord("1") <= self.text[start] <= ord("9"):
            if self.text[start] > ord("9"):
                return 0
            if self.text[start] <= ord("'"):
                first = self.tokenizer.number_start(start)
            if self.text[first] == ord("0") and ord("0") <= self.text[first + 1] <= ord("9") and self.seeks_codes:
                return 0
        stop: Int = self.decimals.read(first)
        self.value = f32(self.decimals.number)
        if stop <= first:
            if stop == first:
                return 0
            stop, self.tallies[column << 3 | LONG] = -stop, 1
        if self.value == self.remarkable:
            return 0
        if first == start and self.text[stop] == self.separator:
            return stop
        return self.tokenizer.number_end(start, stop)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _read_form(self, start: Int, stop: Int, column: Int) -> Flag:
        """Set `value`, if the cell has its column's form."""
        first: Int = self.tokenizer.number_start(start)
        while stop > first and self.text[stop - 1] == ord(" "):
            stop -= 1
        if first > start:
            stop -= 1
            if stop < first or self.text[stop] != self.text[start]:
                return False
            while stop > first and self.text[stop - 1] == ord(" "):
                stop -= 1
        if not self.forms.read(column, first, stop):
            return False
        self.tallies[column << 3 | LONG] |= self.forms.is_long
        return self._hold(self.forms.number, column)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _hold(self, number: Double, column: Int) -> Flag:
        """Set `value`, unless the column must be asked what the number means."""
        i: Int
        for i in range(self.most_unknown_numbers):
            if number == self.unknown_numbers[column, i]:
                return False
        self.value = f32(f32(number - self.origins[column]) + 0.0)
        return -(2.0**128) < self.value < 2.0**128

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def _ask(self, column: Int, start: Int, stop: Int) -> Int:
        """Learn a new spelling from its column, and say whether it has a meaning."""
        spelling = self._text(start, stop)
        text = self.dialect.text_of(spelling)
        line = self.tokenizer.line - spelling.count("\n")
        value, status = self.columns[column].meaning(text)
        self.modes[column] = _mode(self.columns[column])
        if status is CellStatus.FAULT:
            self.faults.append(Fault(line, text, column=column))
            self.fault_count += 1
            return 0
        if status > CellStatus.UNKNOWN:
            self.occurrences.append(Occurrence(line, column, status, text))
        self.lexicon.value, self.lexicon.status = value, status
        self.lexicon.remember(column, start, stop)
        return 1

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def _refuse_row(self, start: Int, stop: Int, line: Int, count: Int, faults_before: Int) -> Int:
        """Record a row of the wrong length, in place of the faults of its cells, which were out of step."""
        del self.faults[faults_before:]
        self.faults.append(Fault(line, self._text(start, min(stop, start + 1000)), cells=count))
        self.fault_count = len(self.faults)
        return 0

    def _text(self, start: int, stop: int) -> str:
        return with_plain_line_ends(as_text(self.block[start:stop]))


def _mode(column: Column) -> int:
    if column.skipped or not column.takes_numbers:
        return SKIPPED if column.skipped else FORMED if column.form else SPELLED
    return ADJUSTED if column.origin or column.unknown_numbers else NUMERIC
