"""A problem as commands ask for it: a schema, training cases and perhaps test cases.

Tables are imported only when one is read, which spares the other runs their start-up.
"""

import os
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from c45py.core.cases import Cases
from c45py.core.errors import FOR_NUMBERS, ContinuousTargetError, InputError, setting
from c45py.core.read_options import DEFAULT_OPTIONS, ReadOptions
from c45py.core.run import QUIET, NoteObserver, Run, ignore
from c45py.core.schema import Kind, Schema
from c45py.core.text import shown
from c45py.files.blocks import BlockReader, opened
from c45py.files.data import Purpose, data_reading, labelled_only, read_cases
from c45py.files.file_reading import FileReading, KeptColumns
from c45py.files.names import read_names
from c45py.files.source import DATA_SUFFIXES, GZIP_SUFFIX, TABLE_NAMING, Source, named_columns
from c45py.files.targets import with_known_targets, with_target
from c45py.files.weights import declaring_weights, reading_weights, set_aside

if TYPE_CHECKING:
    from c45py.files.tables.table import Table


class Problem(NamedTuple):
    training: Cases
    test: Cases | None


def load_problem(
    source: Source,
    run: Run = QUIET,
    *,
    labelled: bool = True,
    numbers: bool = False,
    wary: bool = False,
    every_row: bool = False,
    schema: Schema | None = None,
    pooling: bool = False,
    keep: Sequence[str] = (),
    take_kept: Callable[[KeptColumns], None] = ignore,
) -> Problem:
    """Read the training cases, and the test cases if the source has any.

    Unless `labelled`, cases may lack a class, and a table may have no class column (then `classes` is empty).
    With the target NO_CLASS it has none, and every column is an attribute.
    For `numbers`, the target is a continuous attribute, and every case has a value for it.
    If `wary`, even a table's few classes are refused if they seem to be measurements.
    A command that answers for `every_row` gets a table's empty rows too, as cases with no known value.
    A command that works on a table's saved model passes its `schema`, so that the table is read as it was then.
    A test file with no cases is refused, unless the caller is `pooling` them with the training cases.
    `take_kept` is given the columns to `keep`, of the training cases and then of any test cases.
    """

    def read(path: str, schema: Schema, purpose: Purpose) -> Cases:
        needed = None
        if weight is not None:
            schema = declaring_weights(schema, weight, path if source.is_table else source.names_file)
            needed = [
                n for n, each in enumerate(schema.attributes) if each.name != weight or purpose is Purpose.TRAINING
            ]
        with _new_reading(path, schema, purpose, source.options, run, labelled, every_row, keep, needed) as reading:
            cases = reading.dialect.weighted(read_cases(reading, schema, purpose, run.note))
        take_kept(reading.kept)
        cases = labelled_only(cases, reading.name, run.note) if labelled else cases
        cases = with_known_targets(cases, reading.name, run.note) if numbers else cases
        return set_aside(cases, weight, reading.name, purpose is Purpose.TEST)

    weight, labelled = source.options.weight, labelled and not numbers
    if source.unseen and source.test is None and source.is_table and not os.path.exists(source.test_file):
        raise InputError(f"{source.stem}: a table has no test cases of its own; name their file with {setting('test')}")
    if source.is_table and schema is None:
        from c45py.files.tables.inference import infer_cases
        from c45py.files.tables.numbers import infer_numbers, refuse_measured_classes
        from c45py.files.tables.table_file import TableFile

        with opened(source.stem, source.options, run.note, twice=True) as reader:
            table = TableFile(reader, source.options, run, keep)
            options = reading_weights(source.options, table.header.names, table.name)
            if numbers:
                training = infer_numbers(table, options, run.note, table.dialect.weighted)
            else:
                training = table.dialect.weighted(infer_cases(table, options, run.note, labelled, every_row))
        if wary:
            refuse_measured_classes(training, table.header)
        training = set_aside(training, weight, table.name)
        source.note_class(training.schema.read_options, run.note, labelled or numbers, numbers)
        take_kept(table.kept)
    else:
        schema = _with_options(schema or _read_names(source, numbers), source, labelled)
        schema = with_target(schema, source.options.target, source.names_file) if numbers else schema
        if weight is None:
            weight = schema.read_options.weight or (source.declared_weight(schema) if source.weighted else None)
        training = read(source.data_file, schema, Purpose.TRAINING)
    if not len(training):
        raise InputError(f"{source.data_file}: there are no cases")
    test = read(source.test_file, training.schema, Purpose.TEST) if source.unseen else None
    if test is not None and not len(test) and not pooling:
        raise InputError(
            f"{source.test_file}: there are no cases; add some, or leave out {setting('unseen')} and {setting('test')}"
        )
    if test is not None and test.weights is not None and not test.weights.any() and not pooling:
        raise InputError(f"{source.test_file}: every case has a weight of zero, so there is nothing to test on")
    return Problem(training, test)


def load_classes_or_numbers(source: Source, run: Run, pooling: bool = False) -> Problem:
    """With a continuous target if that is plainly a measurement, and otherwise with classes."""
    notes: list[str] = []
    can_read_again = os.path.isfile(source.stem) or not source.is_table
    try:
        return load_problem(source, run._replace(note=notes.append), pooling=pooling, wary=can_read_again)
    except ContinuousTargetError:
        if not can_read_again:
            raise
        notes.clear()
    finally:
        for note in notes:
            run.note(note)
    return load_problem(source, run, numbers=True, pooling=pooling)


def load_schema(source: Source) -> Schema:
    """The schema for a model in release 8's format. The values of `discrete` attributes are in the model's own file."""
    schema = _read_names(source)
    if not schema.classes:  # that format holds no classes, so they are collected again
        schema = replace(schema, classes=load_problem(source._replace(unseen=False)).training.schema.classes)
    return schema


def stream_cases(
    path: str,
    schema: Schema,
    options: ReadOptions = DEFAULT_OPTIONS,
    run: Run = QUIET,
    needed: Collection[int] | None = None,
) -> Iterator[Cases]:
    """New cases for a model, in batches, from a data file, a table or `-` (standard input).

    Cases with no class have NO_LABEL, and values that the schema lacks are unknown.
    """
    return (cases for cases, _ in stream_rows(path, schema, options, run, needed, ()) if len(cases))


def stream_rows(
    path: str, schema: Schema, options: ReadOptions, run: Run, needed: Collection[int] | None, keep: Sequence[str]
) -> Iterator[tuple[Cases, KeptColumns]]:
    """The batches of `stream_cases`, each with the columns to `keep`. An empty one precedes each wait for a pipe."""
    with _new_reading(path, schema, Purpose.PREDICTION, options, run, False, True, keep, needed) as reading:
        for block, batch in reading.batches():
            yield Cases(schema, batch.values, batch.labels, batch.lines), reading.kept_cells(block, batch)
        reading.make_notes(run.note)


def table_cases(
    table: "Table", schema: Schema, purpose: Purpose, note: NoteObserver, needed: Container[int] | None = None
) -> Cases:
    """All the cases of a table that is already open. Test cases need their classes."""
    from c45py.files.tables.matching import matched_columns

    labelled = purpose is not Purpose.PREDICTION
    columns = matched_columns(table.header, schema, purpose, labelled, needed)
    cases = read_cases(table.reading(columns, len(schema.attributes), not labelled), schema, purpose, note)
    return labelled_only(cases, table.name, note) if labelled else cases


@contextmanager
def _new_reading(
    path: str,
    schema: Schema,
    purpose: Purpose,
    options: ReadOptions,
    run: Run,
    labelled: bool,
    every_row: bool,
    keep: Sequence[str],
    needed: Collection[int] | None = None,
) -> Iterator[FileReading]:
    """Of a data file or a table, for a schema that is already there."""
    remembered = schema.read_options
    options = options._replace(decimal=options.decimal or remembered.decimal)
    schema = _with_unknown_words(schema, options.unknown)
    date_formats = [each for each in options.date_format if each not in remembered.date_format]
    with opened(path, options, run.note, live=purpose is Purpose.PREDICTION) as reader:
        from_table = remembered.target is not None
        if from_table or not path.removesuffix(GZIP_SUFFIX).endswith(DATA_SUFFIXES):
            from c45py.files.tables.matching import matched_columns
            from c45py.files.tables.table_file import TableFile, holds_table, names_attributes

            if (from_table and purpose is Purpose.TRAINING) or holds_table(reader, schema, options, needed):
                if options.no_header or remembered.no_header:
                    options = options._replace(no_header=not names_attributes(reader, schema, options, needed))
                table = TableFile(reader, options, run, keep)
                columns = matched_columns(table.header, schema, purpose, labelled, needed, date_formats)
                yield table.reading(columns, len(schema.attributes), every_row)
                return
        _await_first_case(reader, len(schema.attributes) + 1)
        reading = data_reading(reader, schema, purpose, labelled, run, date_formats)
        reading.keep(keep)
        yield reading


def _with_unknown_words(schema: Schema, words: Sequence[str]) -> Schema:
    options = schema.read_options
    return replace(schema, read_options=options._replace(unknown=tuple(dict.fromkeys([*options.unknown, *words]))))


def _await_first_case(reader: BlockReader, width: int) -> None:
    """It shows whether there are classes, and a slow pipe may pause within it, after a line that ends in a comma."""
    for line in islice(reader.lines(), width):
        if (row := line.partition("|")[0].strip()) and not row.endswith(","):
            return


def _read_names(source: Source, numbers: bool = False) -> Schema:
    try:
        schema = read_names(source.names_file, None if source.is_table else source.options.encoding)
    except FileNotFoundError as error:
        stem = source.stem
        mend = ""
        if source.is_table:
            mend = f"; `c45py tree -f {stem}` saves it with the model"
        elif stem.endswith((*DATA_SUFFIXES, ".names", ".tree", ".rules")):
            mend = f"; give the stem without its suffix, as `{stem.rpartition('.')[0]}`"
            mend += ", or to read this file as a table, name it .csv" * stem.endswith(".data")
        elif os.path.isfile(stem):
            mend = f"; {TABLE_NAMING}"
        raise InputError(f"{source.names_file}: {error.strerror}{mend}") from None
    if schema.target is not None and not numbers:
        name = shown(schema.class_name)
        raise ContinuousTargetError(
            f"{source.names_file}: the class {name} is continuous; list its values, or {FOR_NUMBERS}"
        )
    # Release 8 has no dates, so it has no run to match.
    return replace(schema, release8=source.keeps_quirks and not any(each.date_format for each in schema.attributes))


def _with_options(schema: Schema, source: Source, labelled: bool) -> Schema:
    """The schema with the ignored attributes marked, once the other options are seen to agree with it."""
    names, options = [attribute.name for attribute in schema.attributes], source.options
    fixed = f"{source.stem}: its saved tree" if source.is_table else f"{source.names_file}: this file"
    mend = "; `c45py tree` with this option saves it anew" if source.is_table else ""
    if labelled and options.target not in (None, schema.class_name):
        fault = f"{fixed} fixes the class, so {setting('target')} cannot change it{mend}"
        if not source.is_table and options.target in (names[n] for n in schema.numbers_of(Kind.CONTINUOUS)):
            raise ContinuousTargetError(f"{fault}; {FOR_NUMBERS}")
        raise InputError(fault)
    for place in named_columns(options.nominal, [*names, schema.class_name], "nominal", source.names_file):
        if place < len(names) and schema.attributes[place].kind is Kind.CONTINUOUS:
            raise InputError(f"{fixed} makes {shown(names[place])} continuous, not {setting('nominal')}{mend}")
    for place in named_columns(options.continuous, [*names, schema.class_name], "continuous", source.names_file):
        if (kind := schema.attributes[place].kind if place < len(names) else Kind.NOMINAL) is not Kind.CONTINUOUS:
            name, made = shown([*names, schema.class_name][place]), "ignored" if kind is Kind.IGNORED else "nominal"
            remedy = mend or "; declare it `continuous` there"
            raise InputError(f"{fixed} makes {name} {made}, not {setting('continuous')}{remedy}")
    if set(options.date_format) - set(schema.read_options.date_format) and not any(
        a.date_format for a in schema.attributes
    ):
        remedy = mend or "; declare them as `date`, `time` or `timestamp` there"
        raise InputError(f"{fixed} has no dates for {setting('date_format')}{remedy}")
    ignored = named_columns(options.ignore, names, "ignore", source.names_file)
    attributes = [
        replace(attribute, kind=Kind.IGNORED, values=()) if place in ignored else attribute
        for place, attribute in enumerate(schema.attributes)
    ]
    return _with_unknown_words(replace(schema, attributes=tuple(attributes)), options.unknown)
