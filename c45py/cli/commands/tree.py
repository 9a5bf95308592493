"""`c45py tree`: release 8's `c4.5`."""

import os
from typing import Any

import click

from c45py.cli.console import running
from c45py.cli.options import example, jobs_option
from c45py.cli.release8.options import Given, Release8Command, verbosity_option
from c45py.cli.release8.tree import tree_options, tree_run
from c45py.cli.results import report_writer
from c45py.cli.source import TABLE_OPTIONS, TEST_OPTIONS, file_option, source_from, weight_option
from c45py.files.problem import load_problem
from c45py.files.saved.models import check_same_class, check_savable_beside, save_beside
from c45py.files.source import Source


@click.command(
    "tree", cls=Release8Command, epilog=example("c45py tree -f data/labor-neg -u", "c45py tree -f data/iris -m 5 -c 10")
)
@source_from(file_option, *TEST_OPTIONS, *TABLE_OPTIONS, weight_option)
@tree_options
@verbosity_option
@jobs_option
def command(source: Source, given: list[Given], verbosity: int, jobs: int, **_: Any) -> None:
    """Grow and prune a decision tree, as C4.5 release 8 does.

    Reads STEM.names and STEM.data, prints the report, and saves STEM.tree and STEM.unpruned.
    """
    write = report_writer(source)
    with running(jobs, verbosity=verbosity) as run:
        training, test = load_problem(source, run)
        if os.path.exists(source.costs_file):
            run.note(f"{source.costs_file} is ignored, as release 8 has no costs; `c45py learn` uses it")
        if training.weights is None and source.declared_weight(training.schema):
            run.note(
                "`case weight` is an attribute like any other, as in release 8; `c45py learn` weights the cases by it"
            )
        check_savable_beside(source, training.schema)
        check_same_class(source, training.schema, f"{source.stem}.tree")
        outcome = tree_run(given, training, test, source.data_file, run, write if verbosity else None)
        save_beside(source, outcome.model, run.note)
    write(outcome.rest)
