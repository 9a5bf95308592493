"""What a clustering reads from a file: cases that need no class, or the distances between them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.run import QUIET, Run
from c45py.files.blocks import opened
from c45py.files.file_reading import KeptColumns
from c45py.files.problem import Problem, load_problem
from c45py.files.source import Source

if TYPE_CHECKING:
    from c45py.files.distances import DistanceTable
    from c45py.files.tables.table import Table

SPARE_ROWS = 10


def load_unlabelled(source: Source, run: Run, keep: Sequence[str] = ()) -> tuple[Problem, list[KeptColumns]]:
    """A case for every row, and each file's columns to `keep`.

    Unless a target is named, a table that seems to hold distances is refused.
    """
    kept: list[KeptColumns] = []
    try:
        problem = load_problem(source, run, labelled=False, every_row=True, keep=keep, take_kept=kept.append)
    except InputError:
        _refuse_distances(source)
        raise
    if could_be_square(problem.training):
        _refuse_distances(source)
    return problem, kept


def could_be_square(cases: Cases) -> bool:
    """Names, a class, empty rows and the lack of a header blur a table's shape."""
    width = len(cases.schema.attributes)
    return width - 1 <= len(cases) <= width + SPARE_ROWS


def load_distances(source: Source, run: Run) -> "DistanceTable":
    from c45py.files.distances import read_distances

    with _table(source, run) as table:
        return read_distances(table)


def _refuse_distances(source: Source) -> None:
    if source.is_table and source.options.target is None and os.path.isfile(source.stem):
        from c45py.files.distances import refuse_distances

        with _table(source, QUIET) as table:
            refuse_distances(table)


@contextmanager
def _table(source: Source, run: Run) -> Iterator["Table"]:
    from c45py.files.tables.table_file import TableFile

    with opened(source.stem, source.options, run.note) as reader:
        yield TableFile(reader, source.options, run)
