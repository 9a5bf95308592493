"""`c45py tree`: release 8's `c4.5`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import click

from c45py.cli.console import note, progress_bar
from c45py.cli.options import example, jobs_option, together
from c45py.cli.release8 import COMMON_ECHOES, Given, Release8Command, confidence_option, echoes, verbosity_option
from c45py.cli.source import source_options
from c45py.core.text import as_bytes
from c45py.files.problem import load_problem
from c45py.files.saved.format import check_savable
from c45py.files.saved.trees import tree_chunks
from c45py.files.source import Source
from c45py.report.layout import cases_read, release8_header
from c45py.report.tree_run import TreeReport
from c45py.tree.events import TreeGrown
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings

TITLE = "decision tree generator"
ECHOES = COMMON_ECHOES | {
    "unseen": "Trees evaluated on unseen cases",
    "gain": "Gain criterion used",
    "groups": "Tests on discrete attribute groups",
    "min_cases": "Sensible test requires 2 branches with >=%d cases",
    "soft": "Probability thresholds used",
    "trials": "Windowing enabled with %d trials",
    "window": "Initial window size of %d items",
    "increment": "Maximum window increment of %d items",
    "batch": "Windowing disabled (now the default)",
}
CASES_FOR_OVERLAP = 20_000
CASE_COUNT = click.IntRange(1, 1_000_000)

tree_options = together(
    click.option("-g", "--gain", is_flag=True, help="Choose tests by gain instead of gain ratio."),
    click.option("-s", "--groups", is_flag=True, help="Test groups of nominal values."),
    click.option(
        "-m",
        "--min-cases",
        type=CASE_COUNT,
        default=TreeSettings.min_cases,
        show_default=True,
        metavar="N",
        help="A test needs two branches with so many cases.",
    ),
    click.option("-p", "--soft", is_flag=True, help="Soften thresholds, for `consult`."),
    click.option(
        "-t", "--trials", type=click.IntRange(1, 10_000), metavar="N", help="Keep the best of so many windowed trees."
    ),
    click.option("-w", "--window", type=CASE_COUNT, metavar="N", help="Use windowing, from a window of this size."),
    click.option(
        "-i", "--increment", type=CASE_COUNT, metavar="N", help="Use windowing, adding so many cases a cycle."
    ),
    click.option("-b", "--batch", is_flag=True, help="Turn windowing off again."),
)
"""The options that only the tree learner takes."""


def tree_settings(given: Sequence[Given]) -> TreeSettings:
    switches = [name for name, _ in given if name in ("trials", "window", "increment", "batch")]
    known = {field.name for field in fields(TreeSettings)}
    values = {name: value for name, value in given if name in known}
    return TreeSettings(**values, windowing=bool(switches) and switches[-1] != "batch")


@click.command(
    "tree", cls=Release8Command, epilog=example("c45py tree -f data/labor-neg -u", "c45py tree -f data/iris -m 5 -c 10")
)
@source_options
@tree_options
@confidence_option
@verbosity_option
@jobs_option
def command(source: Source, given: list[Given], jobs: int, **_: Any) -> None:
    """Grow and prune a decision tree, as C4.5 release 8 does.

    Reads STEM.names and STEM.data, prints the report, and saves STEM.tree and STEM.unpruned.
    """
    settings = tree_settings(given)
    write = sys.stdout.buffer.write
    heading = release8_header(TITLE, echoes(given, ECHOES))
    with progress_bar(not (settings.verbosity and sys.stdout.isatty())) as progress:
        problem = load_problem(source, jobs=jobs, note=note, progress=progress)
        schema = problem.training.schema
        check_savable(schema, source.names_file)
        opening = as_bytes(heading + cases_read(problem.training, problem.data_file))
        report = TreeReport(write, schema, settings.verbosity, note)
        # A trace is printed as it comes. Otherwise the model is saved first, so that `| head` cannot lose it.
        held_back: list[object] = []
        overlapping = jobs > 1 and not settings.windowing and len(problem.training) >= CASES_FOR_OVERLAP
        if settings.verbosity:
            write(opening)

        def hold_back(event: object) -> None:
            held_back.append(event)
            if isinstance(event, TreeGrown) and overlapping:
                report.start_evaluating(event.tree, problem.training, problem.test)

        observer = report.observe if settings.verbosity else hold_back
        learned = learn_trees(problem.training, settings, jobs, observer, progress)
        models: dict[str, Iterable[bytes | memoryview]] = {
            f"{source.stem}.unpruned": tree_chunks(learned.unpruned, schema),
            f"{source.stem}.tree": tree_chunks([learned.tree], schema),
        }
        problem.save(models)
    if not settings.verbosity:
        write(opening)
    for event in held_back:
        report.observe(event)
    report.finish(learned, problem.training, problem.test, jobs)
