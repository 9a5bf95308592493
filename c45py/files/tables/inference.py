"""A table's training cases, with the schema that its contents imply.

One pass reads each cell as a number if it is one, and otherwise as a word. Only a column that proves to mix them, or
to be a class that nobody named, needs a second.
"""

from collections.abc import Sequence

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.events import ignore
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import nearest, shown
from c45py.files.cells import LABEL, NOWHERE, CollectedColumn, Column, NumberColumn, Topic
from c45py.files.data import labelled_only
from c45py.files.feed import opened
from c45py.files.reading import Manner, Reading
from c45py.files.renumber import renumber
from c45py.files.source import NO_CLASS, Source, named_columns
from c45py.files.tables import verdicts
from c45py.files.tables.columns import (
    MOST_VALUES,
    NO_VALUE_MARKS,
    KnownColumn,
    TextColumn,
    UndecidedColumn,
    all_numbers,
    in_order,
    plainest,
)
from c45py.files.tables.header import Header
from c45py.files.tables.matching import read_header
from c45py.files.tables.verdicts import Census


def infer_cases(source: Source, labelled: bool, manner: Manner) -> Cases:
    table = _Table(source, labelled, manner)
    if not len(table.rows.labels):
        raise InputError(f"{source.stem}: there are no cases")
    table.refuse_if_headless()
    mixed = table.mixed_columns()
    target = table.likely_class() if source.target is None and not labelled else None
    if mixed or target:
        del table
        table = _Table(source._replace(target=target or source.target), labelled, manner._replace(note=ignore), mixed)
    return table.cases(manner)


class _Table:
    """One pass over a table, in which the columns named in `textual` hold only words."""

    def __init__(self, source: Source, labelled: bool, manner: Manner, textual: Sequence[str] = ()) -> None:
        self.path, self.labelled, self.note, self.textual = source.stem, labelled, manner.note, textual
        with opened(self.path, manner.encoding) as feed:
            self.header = header = read_header(feed, manner.note)
            header.dialect.skips_empty_rows = True
            self.nominal = {
                header.names[i] for i in named_columns(source.nominal, header.names, "--nominal", self.path)
            }
            self.ignored = {header.names[i] for i in named_columns(source.ignore, header.names, "--ignore", self.path)}
            self.target = self._target(source.target, header)
            self.names = [name for name in header.names if name and name != self.target]
            if not self.names:
                raise InputError(
                    f"{self.path}:{header.line}: there is only one column; "
                    "columns need commas, semicolons, tabs or bars between them"
                )
            places = {name: place for place, name in enumerate(self.names)} | {self.target: LABEL, "": NOWHERE}
            self.columns = [self._column(name, places[name]) for name in header.names]
            self.reading = Reading(feed, header.dialect, self.columns, len(self.names), manner)
            self.rows = self.reading.whole()
        if "" in header.names:
            self.note(f"{self.path}:{header.line}: column {header.names.index('') + 1} has no name, and is left out")

    def _target(self, given: str | None, header: Header) -> str:
        if given:
            if given.strip() not in header.names:
                raise InputError(f"{self.path}: --target {shown(given)} is not a column{nearest(given, header.names)}")
            target = given.strip()
        elif self.labelled:
            target = next((name for name in reversed(header.names) if name and name not in self.ignored), NO_CLASS)
        else:
            return NO_CLASS
        declared = header.declared.get(target)
        if not target or given == NO_CLASS or target in self.ignored or (declared and declared.kind is Kind.IGNORED):
            raise InputError(f"{self.path}: this command needs a class; name a column that is not ignored in --target")
        return target

    def _column(self, name: str, place: int) -> Column:
        declared = self.header.declared.get(name)
        if not name or name in self.ignored or (declared and declared.kind is Kind.IGNORED):
            return Column(name, place)
        if declared and declared.kind is Kind.NOMINAL and not declared.collected:
            return KnownColumn(name, place, declared.values)
        if name in self.nominal or name in self.textual or place == LABEL or (declared and declared.collected):
            column = TextColumn(name, place)
            column.marks = frozenset() if name in self.nominal else NO_VALUE_MARKS
            return column
        kind = NumberColumn if declared else UndecidedColumn
        return kind(name, place, self.header.dialect.decimal_mark)

    def _censuses(self) -> list[Census]:
        """One for each column whose type was open."""
        tallies = self.reading.tallies
        words = tallies[:, Topic.COLLECTED]
        numbers = len(self.rows.labels) - words - tallies[:, Topic.UNKNOWN] - tallies[:, Topic.TAKEN_AS_UNKNOWN]
        return [
            Census(self.path, column, int(numbers[i]), int(words[i]))
            for i, column in enumerate(self.columns)
            if isinstance(column, CollectedColumn)
        ]

    def refuse_if_headless(self) -> None:
        """If the last name and most others could be values of their columns, the first row is a case."""
        censuses = [census for census in self._censuses() if census.numbers or not verdicts.why_useless(census)]
        names = self.header.names
        if self.header.declared or not censuses or names == [str(i) for i in range(len(names))]:
            return
        alike = [verdicts.is_named_like_a_value(census) for census in censuses]
        if alike[-1] and 2 * sum(alike) > len(alike):
            raise InputError(
                f"{self.path}:{self.header.line}: this row's values come again below, so it is a case or a header "
                "that is repeated; a table needs one first row that names its columns"
            )

    def mixed_columns(self) -> list[str]:
        """The columns of both numbers and words that are to be nominal."""
        mixed = []
        for census in self._censuses():
            column = census.column
            if isinstance(column, UndecidedColumn) and census.words:
                verdicts.refuse_dressed_numbers(census)
                if census.numbers and len(column.codes) <= MOST_VALUES:
                    verdicts.judge_mixture(census, self.rows.values[:, column.place], self.note)
                    mixed.append(column.name)
        return mixed

    def likely_class(self) -> str | None:
        """The last column, if it has the look of a class and is not the only one."""
        wanted = [column for column in self.columns if column.name and column.name not in self.ignored]
        if all(column.skipped for column in wanted[:-1]):
            return None
        last = wanted[-1]
        if isinstance(last, KnownColumn):
            return last.name
        for census in self._censuses():
            if census.column is last and census.words:
                return None if verdicts.why_useless(census) or len(census.column.codes) < 2 else last.name
            if census.column is last and verdicts.codes_classes(self.rows.values[:, last.place]):
                self.note(f"{self.path}: {shown(last.name)} is taken as the class; to have none, give --target ''")
                return last.name
        return None

    def cases(self, manner: Manner) -> Cases:
        """Settle each column's type and the order of its values."""
        self.note = manner.note
        cases = Cases(Schema((), (), self.target or "class"), *self.rows)
        if self.labelled:
            cases = labelled_only(cases, self.path, self.note)
        censuses = {census.column.name: census for census in self._censuses()}
        attributes, orders = {}, []
        for column in self.columns:
            if isinstance(column, CollectedColumn):
                attributes[column.name], positions = self._inferred(censuses[column.name], cases)
                orders += [(column, positions)] if attributes[column.name].kind is Kind.NOMINAL else []
            elif column.name:
                ignored = Attribute(column.name, Kind.IGNORED)
                attributes[column.name] = ignored if column.skipped else self.header.declared[column.name]
        renumber(cases.values, cases.labels, orders)
        classes = attributes.pop(self.target).values if self.target else ()
        schema = Schema(tuple(map(as_declarable, attributes.values())), classes, self.target or "class")
        cases.values[:, schema.numbers_of(Kind.IGNORED)] = np.nan
        used = {attribute.name for attribute in schema.attributes if attribute.kind is not Kind.IGNORED}
        self.reading.make_notes(self.note, used | {self.target})
        cases = Cases(schema, cases.values, cases.labels, cases.lines)
        return labelled_only(cases, self.path, self.note) if self.labelled else cases

    def _inferred(self, census: Census, cases: Cases) -> tuple[Attribute, dict[str, int]]:
        """A column's attribute, and each word's position among its values."""
        column, name = census.column, census.column.name
        insisted = name in self.nominal and len(column.codes) <= MOST_VALUES
        if column.place == LABEL:
            if not insisted:
                verdicts.check_classes(census)
        elif census.numbers and not census.words:
            return Attribute(name, Kind.CONTINUOUS), {}
        elif not insisted and (reason := verdicts.why_useless(census) if census.words else "has no values"):
            self.note(f"{self.path}: {shown(name)} {reason}, and is ignored")
            return Attribute(name, Kind.IGNORED), {}
        elif not insisted:
            verdicts.doubt_variety(census, self.note)
        words = set(column.codes)
        if len(cases) < len(self.rows.labels) and column.place != LABEL:  # some may be only in rows with no class
            used = set(np.unique(cases.values[:, column.place]).tolist())
            words = {word for word in words if column.codes[word] in used}
        if (others := words - NO_VALUE_MARKS) and all_numbers(others):
            words = others
        spellings = {plainest(word): word for word in sorted(words, reverse=True)}
        values = in_order(spellings.values())
        positions = {plainest(value): position for position, value in enumerate(values)}
        return Attribute(name, Kind.NOMINAL, values), {word: positions[plainest(word)] for word in words}


def as_declarable(attribute: Attribute) -> Attribute:
    """A names file cannot list fewer than two values, but it can have them collected."""
    if attribute.kind is not Kind.NOMINAL or len(attribute.values) > 1:
        return attribute
    if not attribute.values:
        return Attribute(attribute.name, Kind.IGNORED)
    return Attribute(attribute.name, Kind.NOMINAL, attribute.values, collected=True, limit=1)
