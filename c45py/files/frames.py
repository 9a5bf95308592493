"""Cases from arrays, DataFrames and rows in memory. Text is typed as it would be in a table on disk."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import InputError
from c45py.core.events import NoteObserver
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import nearest, shown
from c45py.files.cells import UNKNOWN_MARKS, NumberColumn, Topic
from c45py.files.tables import verdicts
from c45py.files.tables.columns import KnownColumn, TextColumn, UndecidedColumn, in_order, plainest
from c45py.files.tables.inference import as_declarable

PLACE = "data"
"""What messages call the table, whose rows they count from 1."""
NUMBER_KINDS = "iuf"
NUMBER_TYPES = (Real, Decimal)
MISSING_TYPES = ("NoneType", "NAType", "NaTType")  # by name, since pandas may not be installed


class Frame(NamedTuple):
    names: list[str] | None
    columns: Sequence[Any]
    """Arrays or pandas Series."""
    matrix: AnyArray | None = None
    """The same cells, if all are numbers: converting them at once is several times quicker."""

    @staticmethod
    def of(data: Any) -> "Frame":
        if hasattr(data, "iloc") and data.ndim == 2:
            names = list(data.columns) if all(isinstance(name, str) for name in data.columns) else None
            plain = all(isinstance(kind, np.dtype) and kind.kind == "f" for kind in data.dtypes)
            return Frame(names, [column for _, column in data.items()], data.to_numpy() if plain else None)
        if isinstance(data, Mapping):
            return Frame.of_columns(data)
        if isinstance(data, Sequence) and data and isinstance(data[0], Mapping):
            return Frame.of_mappings(data, list(dict.fromkeys(name for row in data for name in row)))
        array = np.asarray(data, object if isinstance(data, Sequence) else None)
        if array.ndim != 2:
            raise InputError(f"{PLACE}: there must be a row for each case, with a value for each attribute")
        names = list(data.columns) if hasattr(data, "columns") else None
        return Frame(names, list(array.T), array if array.dtype.kind in NUMBER_KINDS else None)

    @staticmethod
    def of_columns(columns: Mapping[str, Any]) -> "Frame":
        arrays = [np.asarray(column, object) for column in columns.values()]
        if any(array.shape != (arrays[0].size,) for array in arrays):
            raise InputError(f"{PLACE}: a dictionary of columns must have a list of the same length for each")
        return Frame(list(columns), arrays)

    @staticmethod
    def of_mappings(rows: Sequence[Mapping[str, object]], names: list[str]) -> "Frame":
        return Frame(names, [np.fromiter((row.get(name) for row in rows), object) for name in names])

    @staticmethod
    def of_cases(cases: Cases) -> "Frame":
        """Cases with their values spelled out, so that another schema can number them its own way."""
        schema = cases.schema
        columns = [
            np.array([*attribute.values, None])[np.nan_to_num(column, nan=-1).astype(np.intp)]
            if attribute.kind is Kind.NOMINAL
            else column
            for attribute, column in zip(schema.attributes, cases.values.T, strict=True)
        ]
        names = [*(attribute.name for attribute in schema.attributes), schema.class_name]
        return Frame(names, [*columns, np.array([*schema.classes, None])[cases.labels]])

    def without(self, position: int) -> tuple["Frame", Any, str | None]:
        """The other columns, and this one with its name."""
        names, columns = self.names and list(self.names), list(self.columns)
        return Frame(names, columns), columns.pop(position), names.pop(position) if names else None

    def position(self, name: str | int) -> int:
        if self.names and name in self.names:
            return self.names.index(str(name))
        if not isinstance(name, str | bool | np.bool) and 0 <= name < len(self.columns):
            return name
        raise InputError(f"{PLACE}: there is no column {shown(str(name))}{nearest(str(name), self.names or [])}")


class Words(NamedTuple):
    """A column as its distinct texts. The last is empty, for the unknown cells."""

    texts: list[str]
    codes: AnyArray
    declared: bool = False
    """Whether the texts are a categorical column's, and so in an order that the user chose."""

    @staticmethod
    def of(column: Any) -> "Words":
        if hasattr(column, "cat"):
            return Words([*map(_text, column.cat.categories), ""], column.cat.codes.to_numpy(), True)
        if hasattr(column, "factorize"):
            codes, distinct = column.factorize()
        elif column.dtype.kind in NUMBER_KINDS + "b":
            distinct, codes = np.unique(column, return_inverse=True)
        else:
            cells = [cell if type(cell) is str else _text(cell) for cell in column.tolist()]
            distinct = {text: code for code, text in enumerate(dict.fromkeys(cells))}
            codes = np.fromiter(map(distinct.__getitem__, cells), np.intp, len(cells))
        return Words([*map(_text, distinct), ""], codes)

    def spread(self, meanings: Sequence[float]) -> SingleArray:
        cells: SingleArray = np.array(meanings, np.float32)[self.codes]
        return cells


def training_cases(
    frame: Frame, classes: Any, class_name: str, nominal: Collection[int], ignored: Collection[int], note: NoteObserver
) -> Cases:
    """Infer a schema. `classes` is a column, and cases with no class are left out."""
    names = frame.names or [f"x{number}" for number in range(len(frame.columns))]
    class_names, labels = _labels(classes)
    if not names or len(labels) != len(frame.columns[0]):
        raise InputError(f"{PLACE}: there must be some attributes, and one class for each row")
    attributes = [
        Attribute(name, Kind.IGNORED) if number in ignored else _inferred(name, column, number in nominal, note)
        for number, (name, column) in enumerate(zip(names, frame.columns, strict=True))
    ]
    schema = Schema(tuple(attributes), class_names, class_name)
    cases = Cases(schema, _values(frame, schema), labels)
    if unlabelled := np.count_nonzero(labels == NO_LABEL):
        note(f"{PLACE}: rows with no class are left out ({unlabelled:,})")
        return cases.take(np.flatnonzero(labels != NO_LABEL))
    return cases


def new_cases(frame: Frame, schema: Schema) -> Cases:
    """Cases for a model. Named columns are matched by name, and may include the class."""
    size = len(frame.columns[0]) if frame.columns else 0
    labels = np.full(size, NO_LABEL, np.int32)
    names = [attribute.name for attribute in schema.attributes]
    if frame.names is None and len(frame.columns) != len(names):
        raise InputError(f"{PLACE}: a row has {len(frame.columns)} values, and the model has {len(names)} attributes")
    if frame.names is not None and frame.names != names:
        if schema.class_name in frame.names:
            classes = _codes(frame.columns[frame.position(schema.class_name)], schema.classes)
            labels = np.nan_to_num(classes, nan=NO_LABEL).astype(np.int32)
        positions = [0 if a.kind is Kind.IGNORED else frame.position(a.name) for a in schema.attributes]
        frame = Frame(names, [frame.columns[position] for position in positions])
    return Cases(schema, _values(frame, schema), labels)


def _labels(column: Any) -> tuple[tuple[str, ...], IntArray]:
    words = Words.of(column if hasattr(column, "iloc") else np.asarray(column, getattr(column, "dtype", object)))
    names = _listed(words, [text for text in words.texts if text not in UNKNOWN_MARKS])
    positions = {name: position for position, name in enumerate(names)}
    return names, np.array([positions.get(text, NO_LABEL) for text in words.texts], np.int32)[words.codes]


def _inferred(name: str, column: Any, insisted: bool, note: NoteObserver) -> Attribute:
    if not insisted and _holds_numbers(column):
        return Attribute(name, Kind.CONTINUOUS)
    words = Words.of(column)
    reader = TextColumn(name, 0)
    if insisted or words.declared:
        reader.marks = frozenset()
    elif all(issubclass(kind, (str, *NUMBER_TYPES)) for kind in _cell_types(column)):
        reader = UndecidedColumn(name, 0, ".")
    meanings, topics = zip(*map(reader.meaning, words.texts), strict=True)
    is_word = (np.array(topics) == Topic.COLLECTED)[words.codes]
    cells = words.spread(meanings)
    word_count = int(is_word.sum())
    census = verdicts.Census(PLACE, reader, int(np.count_nonzero(~np.isnan(cells))) - word_count, word_count)
    if census.numbers and not census.words:
        return Attribute(name, Kind.CONTINUOUS)
    if census.numbers:
        row = int(is_word.argmax())
        reader.first_lines[words.texts[words.codes[row]]] = row + 1
        verdicts.judge_mixture(census, cells, note)
    elif not (insisted or words.declared) and (reason := verdicts.why_useless(census)):
        note(f"{PLACE}: {shown(name)} {reason}, and is ignored")
        return Attribute(name, Kind.IGNORED)
    known = [text for text, meaning in zip(words.texts, meanings, strict=True) if meaning == meaning]
    return as_declarable(Attribute(name, Kind.NOMINAL, _listed(words, known)))


def _listed(words: Words, texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts)) if words.declared else in_order(set(texts))


def _values(frame: Frame, schema: Schema) -> SingleArray:
    with np.errstate(over="ignore"):
        if frame.matrix is None:
            values = np.empty((len(frame.columns[0]), len(frame.columns)), np.float32)
        else:
            values = np.array(frame.matrix, np.float32, order="C")
        for number, (attribute, column) in enumerate(zip(schema.attributes, frame.columns, strict=True)):
            if attribute.kind is Kind.IGNORED:
                values[:, number] = np.nan
            elif attribute.kind is Kind.NOMINAL:
                values[:, number] = _codes(column, attribute.values)
            elif frame.matrix is None:
                values[:, number] = _numbers(column, attribute.name)
    if np.isinf(values).any():
        row, number = np.argwhere(np.isinf(values))[0]
        name = shown(schema.attributes[number].name)
        raise InputError(f"{PLACE}:{row + 1}: {name} is infinite or too large; numbers must be within ±3.4e38")
    values += 0  # −0 becomes 0
    return values


def _codes(column: Any, values: Sequence[str]) -> SingleArray:
    words, reader = Words.of(column), KnownColumn("", 0, values)
    return words.spread([reader.meaning(text)[0] for text in words.texts])


def _numbers(column: Any, name: str) -> AnyArray:
    if _holds_numbers(column):
        if column.dtype == object:
            return np.array([None if type(c).__name__ in MISSING_TYPES else c for c in column.tolist()], float)
        return np.asarray(column.to_numpy(float, na_value=np.nan) if hasattr(column, "iloc") else column)
    words, reader = Words.of(column), NumberColumn(name, 0)
    meanings, topics = zip(*map(reader.meaning, words.texts), strict=True)
    for row in np.flatnonzero((np.array(topics) == Topic.FAULT)[words.codes])[:1]:
        raise InputError(f"{PLACE}:{row + 1}: {reader.complaint(words.texts[words.codes[row]])}")
    return words.spread(meanings)


def _holds_numbers(column: Any) -> bool:
    if column.dtype != object:
        return column.dtype.kind in NUMBER_KINDS
    kinds = _cell_types(column)
    return bool not in kinds and all(issubclass(kind, NUMBER_TYPES) for kind in kinds)


def _cell_types(column: Any) -> set[type]:
    """The types of the known cells, if the column's own type leaves them open."""
    if column.dtype != object:
        return set()
    return {kind for kind in set(map(type, column.tolist())) if kind.__name__ not in MISSING_TYPES}


def _text(cell: object) -> str:
    if isinstance(cell, float | np.floating):
        return "" if cell != cell else plainest(str(cell))
    return "" if type(cell).__name__ in MISSING_TYPES else str(cell).strip()
