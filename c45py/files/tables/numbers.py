"""A table whose target is a number."""

from collections.abc import Callable
from dataclasses import replace

from c45py.core.cases import Cases
from c45py.core.errors import FOR_NUMBERS, ContinuousTargetError
from c45py.core.read_options import NO_CLASS, ReadOptions
from c45py.core.run import NoteObserver
from c45py.core.text import shown
from c45py.files.source import named_columns
from c45py.files.tables import types
from c45py.files.tables.dates import are_dates
from c45py.files.tables.inference import infer_cases
from c45py.files.tables.table import Header, Table
from c45py.files.targets import with_known_targets, with_target


def infer_numbers(
    table: Table,
    options: ReadOptions,
    note: NoteObserver,
    weighted: Callable[[Cases], Cases] = lambda cases: cases,
    seeks_ids: bool = True,
) -> Cases:
    """The cases that have a value for the target, which is the column that would be the class."""
    header = table.header
    ignored = {header.names[n] for n in named_columns(options.ignore, header.names, "ignore", table.name)}
    given = header.target if options.target is None else options.target
    name = types.class_column(table.name, header, given, ignored, labelled=True)
    cases = infer_cases(table, options._replace(target=NO_CLASS), note, False, seeks_ids=seeks_ids, number=name)
    schema = with_target(cases.schema, name, table.name)
    schema = replace(schema, class_name=name, read_options=schema.read_options._replace(target=name))
    return with_known_targets(weighted(replace(cases, schema=schema)), table.name, note)


def refuse_measured_classes(cases: Cases, header: Header) -> None:
    """Classes that are too few to have been refused as they were read, unless the user or the file insists on them."""
    schema = cases.schema
    name, classes, declared = schema.class_name, schema.classes, header.declared.get(schema.class_name)
    insisted = name in (header.names[n] for n in named_columns(schema.read_options.nominal, header.names, "", ""))
    are_many = len(classes) > types.MOST_CATEGORIES
    if insisted or (declared and declared.values) or not (are_many or len(classes) == len(cases) >= types.FEWEST_IDS):
        return
    formats = schema.read_options.date_format
    if types.are_measurements(classes, len(cases)) or (are_many and are_dates(classes, formats)):
        raise ContinuousTargetError(f"the class column {shown(name)} holds measurements; {FOR_NUMBERS}")
