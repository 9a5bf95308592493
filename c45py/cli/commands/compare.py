"""`c45py compare`: several learners on the same folds."""

import sys
from pathlib import Path

import click

from c45py.cli.console import running
from c45py.cli.learners import named_learner
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.pictures import picture_format, plot_option
from c45py.cli.pool import FOLD_COUNT, load_pool, pooled_test_option
from c45py.cli.source import TABLE_OPTIONS, file_option, source_from
from c45py.files.atomic import write_files
from c45py.files.source import Source
from c45py.learners.base import Learner
from c45py.learners.registry import LEARNERS
from c45py.model.base import Model
from c45py.report.comparison import comparison_text
from c45py.report.layout import cases_read, header
from c45py.validation.comparison import compare
from c45py.validation.folds import DEFAULT_FOLDS

DEFAULT_LEARNERS = "majority, tree, rules, cn2, knn, bayes"


def _learners(ctx: click.Context, param: click.Parameter, lists: tuple[str, ...]) -> dict[str, Learner[Model]]:
    texts = [" ".join(text.split()) for text in ",".join(lists).split(",")]
    return {text: named_learner(text, "--learners") for text in texts}


@click.command(
    "compare",
    epilog=example(
        "c45py compare -f data/diabetes",
        "c45py compare -f data/diabetes --learners 'tree -c 10, tree -c 25, knn -k 15'",
    ),
)
@source_from(file_option, pooled_test_option, *TABLE_OPTIONS)
@click.option(
    "-k", "--folds", type=FOLD_COUNT, default=DEFAULT_FOLDS, show_default=True, metavar="N", help="How many folds."
)
@click.option(
    "--learners",
    multiple=True,
    default=[DEFAULT_LEARNERS],
    show_default=True,
    metavar="LIST",
    callback=_learners,
    help=f"Learners with commas between, each followed by its own options: any of {', '.join(LEARNERS)}.",
)
@plot_option("the errors")
@format_option("json", "csv")
@jobs_option
def command(
    source: Source, folds: int, learners: dict[str, Learner[Model]], plot: str | None, output_format: str, jobs: int
) -> None:
    """Cross-validate several learners on the same folds.

    Pools STEM.data and any STEM.test, or reads a table, and deals the folds as `c45py xval` does. Marks the learners
    that are not significantly worse than the best. `c45py learn LEARNER --help` lists a learner's options.
    """
    with running(jobs) as run:
        cases, files = load_pool(source, run)
        standings = compare(cases, learners, folds, run)
    if plot:
        from c45py.export import comparison_plot

        write_files({plot: [comparison_plot.plot(standings, Path(source.stem).name, picture_format(plot))]})
    if output_format == "text":
        sys.stdout.write(header("comparison of learners", [f"File stem <{source.stem}>"]))
        sys.stdout.write(cases_read(cases, files) + comparison_text(standings))
        return
    from c45py.export.comparison import comparison_csv, comparison_json

    sys.stdout.write((comparison_json if output_format == "json" else comparison_csv)(standings))
