"""Training cases and new cases from data in memory."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.read_options import NO_CLASS, ReadOptions
from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.core.text import nearest, shown
from c45py.files.data import Purpose
from c45py.files.frames.cells import cells_of, factors_of
from c45py.files.frames.frame import Frame, column_of, frame_of, frame_of_cases
from c45py.files.frames.reading import PLACE
from c45py.files.problem import table_cases
from c45py.files.tables.inference import infer_cases
from c45py.files.tables.matching import matched_names
from c45py.files.tables.numbers import infer_numbers
from c45py.files.weights import reading_weights, set_aside


def training_cases(
    data: Any,
    classes: Any,
    target: Any,
    nominal: Iterable[Any],
    ignore: Iterable[Any],
    note: NoteObserver,
    labelled: bool = True,
    continuous: Iterable[Any] = (),
    unknown: tuple[str, ...] = (),
    date_format: tuple[str, ...] = (),
    weight: Any = None,
    numbers: bool = False,
) -> Cases:
    """Columns are given by name, or by their position in `data`. `classes`, if given, has one for each row."""
    frame = frame_of(data)
    if not frame.columns:
        raise InputError(f"{PLACE}: there are no cases")
    names = frame.header.names
    nominal, ignore, continuous = (
        [_name(column, names) for column in columns] for columns in (nominal, ignore, continuous)
    )
    seeks_ids = (
        frame.is_named and classes is None
    )  # columns that come apart from their classes were chosen as attributes
    if classes is not None:
        wanted = target or getattr(classes, "name", None)
        target = (
            wanted
            if wanted and isinstance(wanted, str) and wanted.strip() not in names
            else "target"
            if numbers
            else "class"
        )
        frame = Frame([*names, target], [*frame.columns, column_of(classes, setting("classes"))], frame.matrix)
        target = frame.header.names[-1]
        nominal += [target] * (not numbers)
    elif target is not None and (labelled or target != NO_CLASS):
        target = _name(target, names)
    options = ReadOptions(
        target, tuple(nominal), tuple(ignore), continuous=tuple(continuous), unknown=unknown, date_format=date_format
    )
    options = options._replace(weight=None if weight is None else _name(weight, names))
    options = reading_weights(options, frame.header.names, PLACE)
    if numbers:
        return set_aside(infer_numbers(frame, options.checked(), note, seeks_ids=seeks_ids), options.weight, PLACE)
    cases = infer_cases(frame, options.checked(), note, labelled, not labelled, exact_classes=True, seeks_ids=seeks_ids)
    cases = set_aside(cases, options.weight, PLACE)
    if not cases.schema.classes and not labelled:
        return cases

    given = factors_of(frame.columns[frame.header.names.index(cases.schema.class_name)])
    values = dict(zip(given.texts, given.distinct, strict=True))
    class_name = cases.schema.class_name if frame.is_named else "class"
    class_values = tuple(_plain(values[name]) for name in cases.schema.classes)
    class_values = () if class_values == cases.schema.classes else class_values
    return replace(cases, schema=replace(cases.schema, class_name=class_name, class_values=class_values))


def new_cases(data: Any, schema: Schema, tested: Collection[int], note: NoteObserver) -> Cases:
    """Named columns are matched by name, and may include the class. Others are taken in order."""
    names = [attribute.name for attribute in schema.attributes]
    if type(data).__name__ == "Series" and hasattr(data, "to_dict"):
        data = data.to_dict() if any(isinstance(key, str) for key in data.index) else [data.tolist()]
    if isinstance(data, Mapping) and not any(_is_column(value) for value in data.values()):
        data = [data]
    if isinstance(data, list | tuple) and all(isinstance(row, Mapping) for row in data):
        frame = _frame_of_records(data, names + [schema.class_name] * (not schema.target_is_class_column), tested)
    else:
        frame = frame_of_cases(data) if isinstance(data, Cases) else frame_of(data)
    if not frame.is_named and not _matches_labels(frame, names):
        if len(frame.columns) != len(names) and schema.target is not None:
            del names[schema.target]
        if len(frame.columns) != len(names):
            raise InputError(
                f"{PLACE}: a row has {len(frame.columns)} values, and the model has {len(names)} attributes"
            )
        frame = Frame(names, frame.columns, frame.matrix)
    return table_cases(frame, schema, Purpose.PREDICTION, note, tested)


def _matches_labels(frame: Frame, names: Sequence[str]) -> bool:
    """Whether a frame's whole-number labels, unless they only count its columns, are the attributes' names."""
    return frame.labels != list(range(len(frame.labels))) and bool(set(frame.header.names) & set(names))


def _frame_of_records(rows: Sequence[Mapping[Any, Any]], names: list[str], tested: Collection[int]) -> Frame:
    """A key that a row lacks is unknown, unless another of its keys may be that one misspelt."""
    absent = object()
    key_for: dict[tuple[Any, ...], list[Any]] = {}
    layouts = []
    for number, row in enumerate(rows, 1):
        if (layout := key_for.get(keys := tuple(row))) is None:
            matches = matched_names(names, list(map(str, keys)))
            layout = key_for[keys] = [keys[matches[n]] if n in matches else absent for n in range(len(names))]
            strays = [str(key) for key in keys if key not in layout]
            missing = [names[place] for place in sorted(tested) if place not in matches]
            if strays and missing:
                raise InputError(
                    f"{PLACE}:{number}: {shown(strays[0])} is no attribute, and {shown(missing[0])} is missing"
                    f"{nearest(strays[0], missing)} (give None for an unknown value)"
                )
        layouts.append(layout)
    # Row by row, so that each is fetched from memory once.
    cells = np.fromiter(chain.from_iterable(map(map, (row.get for row in rows), layouts)), object)
    return Frame(names, list(map(cells_of, cells.reshape(len(rows), len(names)).T)))


def _name(column: Any, names: Sequence[str]) -> str:
    if isinstance(column, int | np.integer) and not isinstance(column, bool) and 0 <= column < len(names):
        return names[int(column)]
    if str(column).strip() not in names:
        raise InputError(f"{PLACE}: there is no column {shown(str(column))}{nearest(str(column), names)}")
    return str(column).strip()


def _is_column(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
