"""`c45py compare`: several learners on the same folds."""

from pathlib import Path

import click

from c45py.cli.console import running
from c45py.cli.costs import cost_options
from c45py.cli.learners import named_learner
from c45py.cli.options import dask_option, example, format_option, given_options, jobs_option
from c45py.cli.pictures import picture_format, plot_option
from c45py.cli.pool import FOLD_COUNT, load_pool, pooled_test_option
from c45py.cli.results import print_result
from c45py.cli.source import TABLE_OPTIONS, file_option, source_from, weight_option
from c45py.core.text import counted
from c45py.files.atomic import write_files
from c45py.files.costs import CostOptions, with_costs
from c45py.files.source import Source
from c45py.learners.base import Learner
from c45py.learners.registry import LEARNERS
from c45py.model.base import Model
from c45py.report.comparison import comparison_text
from c45py.report.layout import cases_read, header
from c45py.validation.comparison import compare, too_slow
from c45py.validation.folds import DEFAULT_FOLDS
from c45py.validation.measures import measure_named, measures_for

DEFAULT_LEARNERS = "majority, compact, tree, rules, cn2, knn, bayes"
DEFAULT_NUMBER_LEARNERS = ("mean", "linear", "model-tree --constant", "model-tree")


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
@source_from(file_option, pooled_test_option, *TABLE_OPTIONS, weight_option)
@cost_options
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
@click.option(
    "--by",
    metavar="SCORE",
    help="Rank on error, cost, balanced-accuracy, auc, brier, precision[=CLASS] or recall[=CLASS]; "
    "for a number, on rmse, mae or r-squared.  "
    "[default: cost if there are costs, or else error or rmse]",
)
@click.option("--repeats", type=click.IntRange(1, 100), default=1, metavar="N", help="Deal the folds so many times.")
@plot_option("the score")
@format_option("json", "csv")
@jobs_option
@dask_option
def command(
    source: Source,
    costs: CostOptions,
    folds: int,
    learners: dict[str, Learner[Model]],
    by: str | None,
    repeats: int,
    plot: str | None,
    output_format: str,
    jobs: int,
    dask: str | None,
) -> None:
    """Cross-validate several learners on the same folds.

    Pools STEM.data and any STEM.test, or reads a table, and deals the folds as `c45py xval` does. Marks the learners
    that are not significantly worse than the best. `c45py learn LEARNER --help` lists a learner's options.
    For a target that is a measurement, the default learners are those that predict a number. On large data, a
    default learner that would take minutes is left out.
    """
    with running(jobs, dask=dask) as run:
        are_named = "learners" in given_options(click.get_current_context())
        numbers = any(learner.predicts_numbers for learner in learners.values()) if are_named else None
        cases, files = load_pool(source._replace(weighted=True), run, numbers)
        if cases.schema.target is not None and not are_named:
            learners = {text: named_learner(text, "--learners") for text in DEFAULT_NUMBER_LEARNERS}
        elif cases.weights is not None and not are_named:
            left_out = [name for name, learner in learners.items() if not learner.takes_weights]
            learners = {name: learner for name, learner in learners.items() if name not in left_out}
            run.note(f"{', '.join(left_out)} cannot use weights, and are left out")
        for name, seconds in ({} if are_named else too_slow(cases, learners, folds, repeats)).items():
            del learners[name]
            minutes = counted(round(seconds / 60), "minute")
            run.note(f"{name} would take about {minutes}, and is left out; --learners can name it")
        cases = with_costs(cases, costs.beside(source, cases, run.note), source.options.encoding)
        measure = measure_named(by, cases)
        standings = compare(cases, learners, folds, run, measure, repeats)
    if plot:
        from c45py.export import comparison_plot

        write_files({plot: [comparison_plot.plot(standings, measure, Path(source.stem).name, picture_format(plot))]})
    if output_format == "text":
        opening = header("comparison of learners", [f"File stem <{source.stem}>"]) + cases_read(cases, files)
        print_result([opening, comparison_text(standings, measure, cases)])
        return
    from c45py.export.comparison import comparison_csv, comparison_json

    measures = measures_for(cases)
    if output_format == "json":
        print_result([comparison_json(standings, measure, measures)], "json")
    else:
        print_result([comparison_csv(standings, measures)], "csv")
