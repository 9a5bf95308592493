"""A problem as commands ask for it: a schema, training cases and perhaps test cases.

Tables are imported only when one is read, which spares the other runs their start-up.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.events import NoteObserver, ProgressObserver, ignore
from c45py.core.schema import Kind, Schema
from c45py.core.text import as_bytes, shown
from c45py.files.atomic import write_files
from c45py.files.data import Purpose, data_reading, labelled_only, read_cases
from c45py.files.feed import Feed, opened
from c45py.files.names import names_text, read_names
from c45py.files.reading import Manner, Reading
from c45py.files.saved.outdated import renewed_names
from c45py.files.source import DATA_SUFFIXES, Source, named_columns


class Problem(NamedTuple):
    source: Source
    training: Cases
    test: Cases | None

    @property
    def data_file(self) -> str:
        return self.source.data_file

    def save(self, models: dict[str, Iterable[bytes | memoryview]]) -> None:
        """Write these files, and for a table the names file without which they cannot be read."""
        if self.source.is_table:
            names = renewed_names(self.source.stem, as_bytes(names_text(self.training.schema)), models)
            models = {self.source.names_file: [names], **models}
        write_files(models)


def load_problem(
    source: Source,
    *,
    jobs: int = 1,
    note: NoteObserver = ignore,
    progress: ProgressObserver = ignore,
    labelled: bool = True,
    schema: Schema | None = None,
    pooling: bool = False,
) -> Problem:
    """Read the training cases, and the test cases if the source has any.

    Unless `labelled`, cases may lack a class, and a table may have no class column (then `classes` is empty).
    With the target NO_CLASS it has none, and every column is an attribute.
    A command that works on a saved model passes `schema=load_schema(source)`, so that a table is read as it was then.
    A test file with no cases is refused, unless the caller is `pooling` them with the training cases.
    """
    manner = Manner(source.encoding, jobs, note, progress)
    if source.unseen and source.test is None and source.is_table and not os.path.exists(source.test_file):
        raise InputError(f"{source.stem}: a table has no test cases of its own; name their file with --test")
    if source.is_table and schema is None:
        from c45py.files.tables.inference import infer_cases

        training = infer_cases(source, labelled, manner)
    else:
        schema = _with_options(schema or _read_names(source), source, labelled)
        training = _read(source.data_file, schema, Purpose.TRAINING, labelled, manner)
    if not len(training):
        raise InputError(f"{source.data_file}: there are no cases")
    test = _read(source.test_file, training.schema, Purpose.TEST, labelled, manner) if source.unseen else None
    if test is not None and not len(test) and not pooling:
        raise InputError(f"{source.test_file}: there are no cases; add some, or leave out -u and --test")
    return Problem(source, training, test)


def load_schema(source: Source) -> Schema:
    """The schema for a saved model. The values of `discrete` attributes are in the model's own file."""
    schema = _read_names(source)
    if not schema.classes:  # no model holds collected classes, so they are collected again
        schema = replace(schema, classes=load_problem(source._replace(unseen=False)).training.schema.classes)
    return schema


def stream_cases(
    path: str,
    schema: Schema,
    *,
    encoding: str | None = None,
    jobs: int = 1,
    note: NoteObserver = ignore,
    progress: ProgressObserver = ignore,
) -> Iterator[Cases]:
    """New cases for a model, in batches, from a data file, a table or `-` (standard input).

    Cases with no class have NO_LABEL, and values that the schema lacks are unknown.
    """
    with opened(path, encoding) as feed:
        reading = _reading(feed, schema, Purpose.PREDICTION, False, Manner(encoding, jobs, note, progress))
        for _, batch in reading.batches():
            if len(batch.labels):
                yield Cases(schema, batch.values, batch.labels, batch.lines)
        reading.make_notes(note)


def _read(path: str, schema: Schema, purpose: Purpose, labelled: bool, manner: Manner) -> Cases:
    with opened(path, manner.encoding) as feed:
        cases = read_cases(_reading(feed, schema, purpose, labelled, manner), schema, purpose)
    return labelled_only(cases, feed.name, manner.note) if labelled else cases


def _reading(feed: Feed, schema: Schema, purpose: Purpose, labelled: bool, manner: Manner) -> Reading:
    if not feed.name.endswith(DATA_SUFFIXES):
        from c45py.files.tables.matching import holds_table, table_reading

        if holds_table(feed, schema):
            return table_reading(feed, schema, purpose, labelled, manner)
    return data_reading(feed, schema, purpose, labelled, manner)


def _read_names(source: Source) -> Schema:
    try:
        schema = read_names(source.names_file, None if source.is_table else source.encoding)
        return replace(schema, release8=source.keeps_quirks)
    except FileNotFoundError as error:
        stem = source.stem
        mend = ""
        if source.is_table:
            mend = f"; `c45py tree -f {stem}` saves it with the model"
        elif stem.endswith((*DATA_SUFFIXES, ".names", ".tree", ".rules")):
            mend = f"; give the stem without its suffix, as `{stem.rpartition('.')[0]}`"
        elif os.path.isfile(stem):
            mend = f"; if {stem} is a table, save it as .csv, .tsv or .arff"
        raise InputError(f"{source.names_file}: {error.strerror}{mend}") from None


def _with_options(schema: Schema, source: Source, labelled: bool) -> Schema:
    """The schema with `source.ignore` applied, once the other options are seen to agree with it."""
    names = [attribute.name for attribute in schema.attributes]
    if labelled and source.target not in (None, schema.class_name):
        mend = "; `c45py tree` with this --target saves it anew" if source.is_table else ""
        raise InputError(f"{source.names_file}: this file fixes the class, so --target cannot change it{mend}")
    for place in named_columns(source.nominal, [*names, schema.class_name], "--nominal", source.names_file):
        if place < len(names) and schema.attributes[place].kind is Kind.CONTINUOUS:
            raise InputError(f"{source.names_file}: this file makes {shown(names[place])} continuous, not --nominal")
    ignored = named_columns(source.ignore, names, "--ignore", source.names_file)
    attributes = [
        replace(attribute, kind=Kind.IGNORED, values=()) if place in ignored else attribute
        for place, attribute in enumerate(schema.attributes)
    ]
    return replace(schema, attributes=tuple(attributes))
