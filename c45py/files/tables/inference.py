"""A table's training cases, with the schema that its contents imply.

The first rows suggest which columns hold amounts or dates, and which need an origin. One pass then reads those as such,
and any other cell as a number if it is one and otherwise as a word. Only a wrong guess, a column that proves to mix
numbers and words, or a class that nobody named, needs another.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import shown
from c45py.files.cells import LABEL, NOWHERE, CellStatus, CollectedColumn, Column, NumberColumn, with_unknown_words
from c45py.files.data import labelled_only
from c45py.files.origins import FIRST_ROWS, guess_origin, read_with_origins
from c45py.files.reading import Reading
from c45py.files.renumber import renumber
from c45py.files.source import class_remark, named_columns
from c45py.files.tables import guesses, types
from c45py.files.tables.columns import (
    MOST_VALUES,
    FormedColumn,
    KnownColumn,
    MisfitCell,
    TableNumberColumn,
    TextColumn,
    UndecidedColumn,
    all_numbers,
    in_order,
)
from c45py.files.tables.dates import DateColumn
from c45py.files.tables.guesses import Guess
from c45py.files.tables.spellings import NO_NUMBER_WORDS, NO_VALUE_MARKS, plainest, usual_spellings
from c45py.files.tables.table import Table
from c45py.files.tables.types import ColumnStatistics

SAMPLE_ROWS = 20
# Looking at the first rows of a wider table would cost more than it is likely to save.
MOST_SAMPLED_COLUMNS = 100
MOST_WRONG_GUESSES = 5


def infer_cases(
    table: Table,
    options: ReadOptions,
    note: NoteObserver,
    labelled: bool = True,
    every_row: bool = False,
    exact_classes: bool = False,
    seeks_ids: bool = True,
    number: str = "",
) -> Cases:
    """Unless `labelled`, cases may lack a class, and the last column is the class only if it looks like one.

    With `exact_classes`, no two spellings are one class. Unless it `seeks_ids`, every column of numbers is used.
    The column that is the `number` to predict is never an id.
    """
    options = options._replace(target=table.header.target) if options.target is None else options
    inference = _TypeInference(table, options, note, labelled, every_row)
    if not len(inference.rows.labels):
        raise InputError(f"{table.name}: there are no cases")
    inference.refuse_if_headless()
    if "" in table.header.names:
        note(f"{table.header.place}: column {table.header.names.index('') + 1} has no name, and is left out")
    numeric = inference.numeric_columns()
    mixed = inference.mixed_columns(numeric)
    target = inference.likely_class(numeric) if options.target is None and not labelled else None
    if mixed or numeric or target:
        numeric |= inference.numeric
        origins = {place: column.origin for place, column in enumerate(inference.columns) if _is_numeric(column)}
        del inference
        options = options._replace(target=target or options.target)
        inference = _TypeInference(table, options, note, labelled, every_row, mixed, numeric, origins)
    return inference.cases(exact_classes, seeks_ids, number)


class _TypeInference:
    """One pass over a table. The columns named in `textual` hold only words, and those in `numeric` only numbers.

    `numeric` has a guess for each of those that is not written plainly.
    """

    def __init__(
        self,
        table: Table,
        options: ReadOptions,
        note: NoteObserver,
        labelled: bool,
        every_row: bool,
        textual: Sequence[str] = (),
        numeric: Mapping[str, Guess | None] | None = None,
        origins: dict[int, float] | None = None,
    ) -> None:
        self.path, self.options, self.labelled, self.note, self.textual = table.name, options, labelled, note, textual
        self.header = header = table.header

        def named(given: Sequence[str], option: str) -> set[str]:
            return {header.names[i] for i in named_columns(given, header.names, option, self.path)}

        self.nominal, self.ignored = named(options.nominal, "nominal"), named(options.ignore, "ignore")
        self.continuous = named(options.continuous, "continuous")
        self.numeric, self.is_first = dict(numeric or {}), numeric is None
        self.misfits: dict[str, str] = {}
        self.target = types.class_column(self.path, header, options.target, self.ignored, labelled)
        if both := self.continuous & (self.nominal | {self.target}):
            raise InputError(
                f"{self.path}: {shown(min(both))} is the class or is given as nominal; "
                f"take it out of {setting('continuous')}"
            )
        names = [name for name in header.names if name and name != self.target]
        if not names:
            hint = "" if header.certain else f"; if there are more, give their {setting('separator')}"
            raise InputError(f"{header.place}: there is only one column{hint}")
        places = {name: place for place, name in enumerate(names)} | {self.target: LABEL, "": NOWHERE}

        def new_reading(origins: Mapping[int, float]) -> Reading:
            self.columns = with_unknown_words(
                [self._column(name, places[name]) for name in header.names], options.unknown
            )
            for number, origin in origins.items():
                self.columns[number].origin = origin
            return table.reading(self.columns, len(names), every_row)

        if self.is_first and (options.date_format or len(header.names) <= MOST_SAMPLED_COLUMNS):
            origins = self._guess(new_reading)
        for wrong_guesses in count():
            try:
                self.reading, self.rows = read_with_origins(new_reading, origins or {}, _is_numeric)
                break
            except MisfitCell as misfit:
                self._revise(misfit, wrong_guesses < MOST_WRONG_GUESSES)

    def _guess(self, new_reading: Callable[[Mapping[int, float]], Reading]) -> dict[int, float]:
        """Make the guesses that the first rows suggest, and return the origins that they do."""
        reading, stated = new_reading({}), self.options.date_format
        numbers = [
            number
            for number, column in enumerate(self.columns)
            if isinstance(column, UndecidedColumn | DateColumn) or (stated and column.takes_numbers)
        ]
        sample = reading.first_texts(numbers, SAMPLE_ROWS)
        origins = {}
        for number, texts in sample.items():
            column, formats = self.columns[number], () if self.columns[number].name in self.continuous else stated
            if column.takes_numbers and (guess := guesses.first_guess(column, texts, self.header.numbers, formats)):
                self.numeric[column.name], column = guess, guess.column(column.place)
                column.take_as_unknown(self.options.unknown)
            guess_origin(column, texts[: FIRST_ROWS if column.takes_numbers else None])
            origins[number] = column.origin
        return origins

    def _revise(self, misfit: MisfitCell, tries_again: bool) -> None:
        """A first pass can go on without a guess. A later one knows enough to blame the cell."""
        guess, self.misfits[misfit.name] = self.numeric.pop(misfit.name), misfit.text
        if guess and tries_again and (revised := guess.revised(misfit.text)):
            self.numeric[misfit.name] = revised
        elif guess and not self.is_first:
            self.numeric[misfit.name] = guess._replace(is_final=True)
        elif not tries_again:
            self.numeric.clear()

    def _column(self, name: str, place: int) -> Column:
        declared = self.header.declared.get(name)
        if not name or name in self.ignored or (declared and declared.kind is Kind.IGNORED):
            return Column(name, place)
        if guess := self.numeric.get(name):
            return guess.column(place)
        if declared and declared.date_format and place != LABEL and name not in self.nominal:
            return DateColumn(declared, place, self.options.date_format)
        # Until a column is decided, grouped digits count as words, which make it one of amounts.
        ungrouped = self.header.numbers._replace(stated=False)
        if name in self.continuous and not declared and self.is_first:
            return UndecidedColumn(name, place, ungrouped)
        if name in self.numeric or name in self.continuous:
            return TableNumberColumn(name, place, self.header.numbers)
        if declared and declared.kind is Kind.NOMINAL and not declared.collected:
            return KnownColumn(name, place, declared.values)
        if name in self.nominal or name in self.textual or place == LABEL or (declared and declared.collected):
            column = TextColumn(name, place)
            column.marks = frozenset() if name in self.nominal else NO_VALUE_MARKS
            return column
        return (
            TableNumberColumn(name, place, self.header.numbers) if declared else UndecidedColumn(name, place, ungrouped)
        )

    def _statistics(self) -> list[ColumnStatistics]:
        """One for each column whose type was open."""
        tallies = self.reading.tallies
        words = tallies[:, CellStatus.COLLECTED]
        numbers = (
            len(self.rows.labels) - words - tallies[:, CellStatus.UNKNOWN] - tallies[:, CellStatus.TAKEN_AS_UNKNOWN]
        )
        return [
            ColumnStatistics(self.path, column, int(numbers[i]), int(words[i]))
            for i, column in enumerate(self.columns)
            if isinstance(column, CollectedColumn)
        ]

    def refuse_if_headless(self) -> None:
        """If the last name and most others could be values of their columns, the first row is a case."""
        names = self.header.names
        if self.header.certain or self.header.numbered or names == [str(i) for i in range(len(names))]:
            return
        alike = types.named_like_values(self.columns, self._statistics())
        if alike and alike[-1] and 2 * sum(alike) > len(alike):
            raise InputError(
                f"{self.header.place}: this row is like those below, so it is a case or a header "
                f"that is repeated; if it is a case, give {setting('no_header')}"
            )

    def mixed_columns(self, numeric: Container[str]) -> list[str]:
        """The columns that are to be nominal though they have numbers: among words, or as codes with leading zeros."""
        mixed = []
        for statistics in self._statistics():
            column = statistics.column
            if column.name not in self.nominal:
                guesses.refuse_undecoded_amounts(statistics)
            if not isinstance(column, UndecidedColumn) or column.name in numeric:
                continue
            if self._holds_codes(column):
                mixed.append(column.name)
            elif statistics.words:
                types.refuse_dressed_numbers(statistics, self.misfits.get(column.name))
                guesses.refuse_stray_words(statistics, self.options.date_format)
                if statistics.numbers and len(column.codes) <= MOST_VALUES:
                    types.judge_mixture(statistics, self.rows.values[:, column.place], self.note)
                    mixed.append(column.name)
        return mixed

    def _holds_codes(self, column: UndecidedColumn) -> bool:
        return column.has_leading_zeros and types.are_whole(self.rows.values[:, column.place])

    def numeric_columns(self) -> dict[str, Guess | None]:
        """The columns that hold numbers, though they seemed to have words or codes."""
        numeric: dict[str, Guess | None] = {}
        for _, column, numbers, words in self._statistics():
            if not isinstance(column, UndecidedColumn):
                continue
            name, insisted = column.name, column.name in self.continuous
            if column.skipped:  # the cells after too many words were not read, and are not numbers
                numbers = int(np.count_nonzero(~np.isnan(self.rows.values[:, column.place]))) - words
            if words and (guess := guesses.guess(name, self._evidence(column, numbers))):
                numeric[name] = guess
            elif (
                (words or self._holds_codes(column))
                if insisted
                else (numbers and words and self._has_only_blanks(column))
            ):
                numeric[name] = None
        return numeric

    def _has_only_blanks(self, column: UndecidedColumn) -> bool:
        """Whether its only words mean that there is no number."""
        return all(word.lower() in NO_NUMBER_WORDS for word in column.codes) and not self._holds_codes(column)

    def _evidence(self, column: UndecidedColumn, numbers: int) -> guesses.Evidence:
        cells = self.rows.values[: None if numbers > 0 else 0, column.place]
        return guesses.evidence_of(list(column.first_lines), cells, self.header.numbers, self.options.date_format)

    def likely_class(self, numeric: Container[str]) -> str | None:
        """The last column, if it has the look of a class and is not the only one."""
        wanted = [column for column in self.columns if column.name and column.name not in self.ignored]
        if all(column.skipped for column in wanted[:-1]):
            return None
        last = wanted[-1]
        if last.name in numeric:
            return None
        if isinstance(last, KnownColumn):
            return last.name
        for statistics in self._statistics():
            if statistics.column is last and statistics.words:
                return None if types.why_useless(statistics) or len(statistics.column.codes) < 2 else last.name
            if statistics.column is last and not last.origin and types.codes_classes(self.rows.values[:, last.place]):
                self.note(class_remark(self.path, last.name, labelled=False))
                return last.name
        return None

    def cases(self, exact_classes: bool, seeks_ids: bool, number: str) -> Cases:
        """Settle each column's type and the order of its values."""
        cases = Cases(Schema((), (), self.target or "class"), *self.rows)
        if self.labelled:
            cases = labelled_only(cases, self.path, self.note)
        all_statistics = {statistics.column.name: statistics for statistics in self._statistics()}
        attributes, orders = {}, []
        for column in self.columns:
            if isinstance(column, CollectedColumn):
                key = str if exact_classes and column.place == LABEL else plainest
                attributes[column.name], positions = self._inferred(all_statistics[column.name], cases, key)
                orders += [(column, positions)] if attributes[column.name].kind is Kind.NOMINAL else []
            elif isinstance(column, TableNumberColumn):
                attributes[column.name] = self._continuous(column)
            elif column.name:
                reason = "as asked" if column.name in self.ignored else "by its declared type"
                ignored = Attribute(column.name, Kind.IGNORED, why_ignored=reason)
                attributes[column.name] = ignored if column.skipped else self.header.declared[column.name]
        if seeks_ids:
            attributes |= {
                name: Attribute(name, Kind.IGNORED, why_ignored="is an id") for name in self._ids(attributes, number)
            }
        if self.options.date_format and not any(attribute.date_format for attribute in attributes.values()):
            self.note(f"{self.path}: no column that is used has the {setting('date_format')} that was given")
        renumber(cases.values, cases.labels, orders)
        classes = attributes.pop(self.target).values if self.target else ()
        schema = Schema(tuple(map(_as_declarable, attributes.values())), classes, self.target or "class")
        found_comma = self.header.numbers.mark == "," and not self.header.numbers.stated
        schema = replace(schema, read_options=self.options._replace(target=self.target), decimal_comma=found_comma)
        cases.values[:, schema.numbers_of(Kind.IGNORED)] = np.nan
        used = {attribute.name for attribute in schema.attributes if attribute.kind is not Kind.IGNORED}
        self.reading.make_notes(self.note, used | {self.target})
        cases = Cases(schema, cases.values, cases.labels, cases.lines)
        return labelled_only(cases, self.path, self.note) if self.labelled else cases

    def _continuous(self, column: Column) -> Attribute:
        if guess := self.numeric.get(column.name):
            guesses.refuse_ambiguous(self.path, guess, self.rows.values[:, column.place], column.origin)
        attribute = column.attribute if isinstance(column, FormedColumn) else Attribute(column.name, Kind.CONTINUOUS)
        return replace(attribute, origin=column.origin)

    def _ids(self, attributes: dict[str, Attribute], number: str) -> list[str]:
        """The columns of numbers that only name the rows, unless there is nothing else to learn from."""
        used = [
            column for column in self.columns if column.place >= 0 and attributes[column.name].kind is not Kind.IGNORED
        ]
        used = [column for column in used if column.name != number]
        ids = [
            column.name
            for column in used
            if attributes[column.name].kind is Kind.CONTINUOUS
            and column.name not in self.continuous
            and column.takes_numbers
            if types.is_id(
                column.name, self.rows.values[:, column.place], column is self.columns[0] and not column.origin
            )
        ]
        if len(ids) == len(used):
            return []
        for name in ids:
            self.note(
                f"{self.path}: {shown(name)} is an id, and is ignored; to use it, give it to {setting('continuous')}"
            )
        return ids

    def _inferred(
        self, statistics: ColumnStatistics, cases: Cases, key: Callable[[str], str]
    ) -> tuple[Attribute, dict[str, int]]:
        """A column's attribute, and each word's position among its values."""
        column, name = statistics.column, statistics.column.name
        insisted = name in self.nominal and len(column.codes) <= MOST_VALUES
        if column.place == LABEL:
            if not insisted:
                types.check_classes(statistics, self.options.date_format)
        elif statistics.numbers and not statistics.words:
            return self._continuous(column), {}
        elif not insisted and (reason := types.why_useless(statistics) if statistics.words else "has no values"):
            self.note(f"{self.path}: {shown(name)} {reason}, and is ignored")
            return Attribute(name, Kind.IGNORED, why_ignored=reason), {}
        elif not insisted:
            types.doubt_variety(statistics, self.note)
        words = set(column.codes)
        if len(cases) < len(self.rows.labels) and column.place != LABEL:  # some may be only in rows with no class
            used = set(np.unique(cases.values[:, column.place]).tolist())
            words = {word for word in words if column.codes[word] in used}
        if (others := words - NO_VALUE_MARKS) and all_numbers(others):
            words = others
        cells = cases.labels if column.place == LABEL else cases.values[:, column.place]
        values = in_order(usual_spellings({word: column.codes[word] for word in words}, cells, key))
        types.doubt_spellings(statistics, values, self.note)
        positions = {key(value): position for position, value in enumerate(values)}
        return Attribute(name, Kind.NOMINAL, values), {word: positions[key(word)] for word in words}


def _is_numeric(column: Column) -> bool:
    return isinstance(column, NumberColumn) or (isinstance(column, UndecidedColumn) and not column.codes)


def _as_declarable(attribute: Attribute) -> Attribute:
    """A names file cannot list fewer than two values, but it can have them collected."""
    if attribute.kind is not Kind.NOMINAL or len(attribute.values) > 1:
        return attribute
    if not attribute.values:
        return Attribute(attribute.name, Kind.IGNORED, why_ignored="has no values")
    return Attribute(attribute.name, Kind.NOMINAL, attribute.values, collected=True, limit=1)
