"""Baskets from a table in whichever shape it comes: long, one-hot, padded, or with a case in each row."""

from collections.abc import Callable, Container
from dataclasses import replace

import numpy as np

from c45py.core.arrays import SingleArray
from c45py.core.baskets import Baskets, in_item_order
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import InputError, setting
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver, Run, ignore
from c45py.core.text import counted, shown
from c45py.files import basket_shapes as shapes
from c45py.files.basket_layout import is_key_name, item_columns, long_column_names
from c45py.files.basket_tables import grouped, item_name, long_baskets, padded_baskets, repeats_values
from c45py.files.blocks import opened
from c45py.files.problem import load_problem
from c45py.files.source import Source, class_remark, named_columns
from c45py.files.tables.delimited import best_guess
from c45py.files.tables.inference import infer_cases
from c45py.files.tables.table import Table, distinct_names
from c45py.files.tables.table_file import TableFile
from c45py.itemsets.items import baskets_of
from c45py.learners.apriori.basket_input import BasketInput
from c45py.learners.apriori.options import AprioriSettings

AS_BASKETS = f"if each line is a basket, give the file to {setting('baskets')}"
AS_CASES = f"if its rows are cases, give {setting('target')}"


def file_input(source: Source, settings: AprioriSettings, run: Run) -> BasketInput:
    options, labelled = source.options, settings.needs_class
    if not (source.is_table or settings.basket):
        return cases_input(load_problem(source, run, labelled=labelled).training, settings, run)
    with opened(source.stem, options, run.note, twice=True) as reader:
        guess = best_guess(reader, options.separator)
        is_ragged = len({len(row.cells) for row in guess.rows[1:]}) != 1 or bool(guess.titles[1:])
        table = TableFile(reader, options, run)
        if len(table.header.names) == 1 and not (settings.itemsets or settings.basket):
            raise InputError(f"{table.header.place}: there is only one column; {AS_BASKETS}")
        if _is_open(options, settings) and shapes.has_baskets_in_cells([row.cells for row in guess.rows]):
            raise InputError(f"{table.name}: its last column seems to hold lists; {AS_BASKETS}, and {AS_CASES}")

        def infer(note: NoteObserver) -> Cases:
            try:
                cases = table.dialect.weighted(infer_cases(table, options, note, labelled))
            except InputError as error:
                if table.header.certain or not (is_ragged or setting("no_header") in error.message):
                    raise
                first = error.message.partition("\n")[0]
                raise InputError(f"{first}; {AS_BASKETS}") from None
            source.note_class(cases.schema.read_options, note, labelled)
            return cases

        return table_input(table, options, settings, run, infer)


def table_input(
    table: Table, options: ReadOptions, settings: AprioriSettings, run: Run, infer: Callable[[NoteObserver], Cases]
) -> BasketInput:
    """`infer` reads the table as cases. With a target, it is not taken for a long or a padded table."""
    if settings.basket:
        return BasketInput(long_baskets(table, settings.basket, settings.item, options.unknown, run.note))
    header, is_open = table.header, _is_open(options, settings)
    ignored = {header.names[place] for place in named_columns(options.ignore, header.names, "ignore", table.name)}
    names = [name for name in header.names if name and name not in ignored]
    for key, item in long_column_names(names) if is_open else ():
        if repeats_values(table, key):
            raise _long_table_error(table.name, key, item)

    # Numbers may name the items of a one-hot table, though over other columns they would be a case.
    is_doubtful = not header.certain and all(name.isdecimal() for name in header.names[1:])
    table.header = header._replace(certain=header.certain or is_doubtful)
    notes: list[str] = []
    cases = infer(notes.append)
    table.header = header
    class_notes = {class_remark(table.name, cases.schema.class_name, labelled=False)}
    if read := one_hot_input(cases, table.name, options, settings, run._replace(note=notes.append)):
        for note in notes:
            (ignore if note in class_notes and not read.classes else run.note)(note)
        return read
    if is_doubtful:
        cases = infer(ignore)
    if is_open and (baskets := _padded(table, cases, names, options, run.note)):
        return BasketInput(baskets)
    if is_open and (pair := shapes.long_columns(shapes.columns_in_use(cases, with_class=True))):
        raise _long_table_error(table.name, *pair)
    for note in notes:
        run.note(note)
    return cases_input(cases, settings, run)


def _is_open(options: ReadOptions, settings: AprioriSettings) -> bool:
    """Whether the user has said nothing of the table's shape."""
    return options.target is None and not (settings.needs_class or settings.basket)


def cases_input(cases: Cases, settings: AprioriSettings, run: Run) -> BasketInput:
    if settings.absent:
        run.note(f"{setting('absent')} has no effect, since this is no one-hot table; every value is an item already")
    baskets, attributes, classes = baskets_of(cases, settings.binning, settings.bins, run.jobs)
    return BasketInput(baskets, cases, attributes, classes)


def one_hot_input(
    cases: Cases, place: str, options: ReadOptions, settings: AprioriSettings, run: Run
) -> BasketInput | None:
    """If the columns are items. Any others among them are attributes, as in a table of cases."""
    has_class = bool(options.target) or settings.needs_class
    every = shapes.columns_in_use(cases, with_class=not has_class)
    typed = {name.strip() for text in (*options.nominal, *options.continuous) for name in (text, *text.split(","))}
    ids = [column.name for column in every if column.name not in typed and shapes.is_id(column, column is every[0])]
    columns = [column for column in every if column.name not in (*typed, *ids)]
    if not (counts := shapes.one_hot_columns(columns, len(every) - len(columns) - len(ids), has_class)):
        return None
    for name in ids:
        run.note(f"{place}: {shown(name)} is an id, and is ignored; to use it, give it to {setting('nominal')}")
    if len(counts) + len(ids) < len(every) + has_class and not settings.absent:
        run.note(
            f"{place}: each of {counted(len(counts), 'column')} is an item, where it is present; "
            f"{setting('absent')} adds the absences"
        )
    rest, attributes, classes = baskets_of(_without(cases, {*counts, *ids}), settings.binning, settings.bins, run.jobs)
    return BasketInput(_with_flags(rest, counts, settings.absent), None, attributes, classes)


def _without(cases: Cases, names: Container[str]) -> Cases:
    schema = cases.schema
    kept = [number for number, attribute in enumerate(schema.attributes) if attribute.name not in names]
    has_class = bool(schema.classes) and schema.class_name not in names
    attributes = tuple(schema.attributes[number] for number in kept)
    schema = replace(schema, attributes=attributes, classes=schema.classes * has_class)
    labels = cases.labels if has_class else np.full_like(cases.labels, NO_LABEL)
    return replace(cases, schema=schema, values=cases.values[:, kept], labels=labels)


def _with_flags(rest: Baskets, counts: dict[str, SingleArray], with_absences: bool) -> Baskets:
    """An empty cell is an absence, unless its column has another way to write one."""
    by_name = dict(zip(distinct_names(map(item_name, counts)), counts.values(), strict=True))
    holders = [(name, np.flatnonzero(by_name[name] > 0)) for name in in_item_order(by_name)]
    for name, _ in list(holders) if with_absences else ():
        zeros = by_name[name] == 0
        holders.append((f"not {name}", np.flatnonzero(zeros if zeros.any() else np.isnan(by_name[name]))))
    names = distinct_names([*rest.names, *(name for name, _ in holders)])
    rows = [np.repeat(np.arange(rest.total), np.diff(rest.starts)), *(each for _, each in holders)]
    items = np.repeat(np.arange(len(rest.names), len(names)), [len(each) for _, each in holders])
    return grouped(names, np.concatenate(rows), np.concatenate([np.asarray(rest.items), items]), rest.total)


def _padded(table: Table, cases: Cases, names: list[str], options: ReadOptions, note: NoteObserver) -> Baskets | None:
    columns = shapes.columns_in_use(cases, with_class=True)
    if is_named_so := bool(item_columns(names)):
        names = item_columns(names)
        columns = [column for column in columns if column.name in names]
    else:
        columns = [each for each in columns if not (is_key_name(each.name) or shapes.is_id(each, each is columns[0]))]
        starts = names.index(columns[0].name) if columns and columns[0].name in names else len(names)
        names = [name for name in names[starts:] if not is_key_name(name)]
    if not shapes.are_padded(columns, is_named_so):
        return None
    if not (is_named_so or table.header.certain or table.header.numbered):
        raise InputError(f"{table.name}: its columns seem to share their items; {AS_BASKETS}, and {AS_CASES}")
    note(f"{table.name}: each row is read as a basket, with items from {shown(names[0])} on; {AS_CASES}")
    return padded_baskets(table, list(map(table.header.names.index, names)), options.unknown)


def _long_table_error(place: str, key: str, item: str) -> InputError:
    return InputError(
        f"{place}: this table seems to have a row for each item of a basket; if so, name the columns, as in "
        f"{setting('basket', key)} {setting('item', item)}, and {AS_CASES}"
    )
