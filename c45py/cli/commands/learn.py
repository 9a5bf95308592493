"""`c45py learn`: any learner of the registry, from a file of cases to a model file."""

import os
from typing import Any

import click
import numpy as np
from click.core import ParameterSource

from c45py.cli.console import running
from c45py.cli.costs import cost_options
from c45py.cli.options import dask_option, example, flags, format_option, jobs_option, parameters
from c45py.cli.paths import OUTPUT_FILE
from c45py.cli.pictures import picture_format, plot_option
from c45py.cli.release8.options import Given, Release8Command, configured
from c45py.cli.results import print_result
from c45py.cli.source import TABLE_OPTIONS, TEST_OPTIONS, file_option, source_from, weight_option
from c45py.core.cases import Cases
from c45py.core.errors import setting
from c45py.core.options import SEED
from c45py.core.run import Run
from c45py.core.text import first_few, shown
from c45py.files.atomic import write_files
from c45py.files.costs import CostOptions, with_costs
from c45py.files.problem import load_classes_or_numbers, load_problem
from c45py.files.saved.models import MODEL_SUFFIX, check_same_class, save_model
from c45py.files.source import Source
from c45py.learners.registry import DEFAULT_NUMBER_LEARNER, LEARNERS, learner_named
from c45py.model.base import Model
from c45py.report.layout import cases_read, header
from c45py.validation.estimate import fit_and_estimate

DEFAULT_LEARNER = "compact"
MOST_CLASSES_NAMED = 3
# Classes are looked for among their own cases, and first among only so many.
FIRST_TRIED = 500


class LearnCommand(Release8Command):
    """Gains the options of the learner that its arguments name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        parser = self.make_parser(ctx)
        parser.ignore_unknown_options = True
        values, others, _ = parser.parse_args(list(args))
        default = DEFAULT_NUMBER_LEARNER if "--constant" in args else DEFAULT_LEARNER
        name = next((word for word in (values["learner"], *others) if word in LEARNERS), default)
        if (word := values["learner"]) not in LEARNERS and not ctx.resilient_parsing and _names_data(word):
            ctx.fail(f"{word!r} is not a learner. A stem or a table is named with -f.")
        ctx.meta["learner"] = name
        ctx.meta["learner's options"] = parameters(o for o in learner_named(name).options() if o.name != SEED.name)
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if owners := [each for each in LEARNERS if error.option_name in _spellings(each)]:
                ctx.fail(
                    f"{error.option_name} is not an option of {name}. Name a learner that has it: {', '.join(owners)}."
                )
            raise

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get("learner's options", ())]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        own = ctx.meta.get("learner's options", [])
        sections: dict[str, list[tuple[str, str] | None]] = {
            "Learners": [(name, str(learner_named(name).__doc__)) for name in LEARNERS],
            "Options": [each.get_help_record(ctx) for each in super().get_params(ctx)],
            f"Options of {ctx.meta.get('learner')}": [each.get_help_record(ctx) for each in own],
        }
        for title, rows in sections.items():
            if any(rows):
                with formatter.section(title):
                    formatter.write_dl([row for row in rows if row])


def _spellings(learner: str) -> set[str]:
    return {spelling for each in parameters(learner_named(learner).options()) for spelling in each.opts}


def _names_data(word: object) -> bool:
    return isinstance(word, str) and any(map(os.path.isfile, (word, f"{word}.names")))


def _fold_count(ctx: click.Context, param: click.Parameter, count: int | None) -> int | None:
    if count == 1:
        raise click.BadParameter("give 2 or more, or 0 for no estimate.")
    return count


@click.command(
    "learn",
    cls=LearnCommand,
    epilog=example(
        "c45py learn -f data/weather.csv",
        "c45py learn cn2 -f data/iris -u --beam 10 -o iris.model",
        "c45py predict --model iris.model data/iris.test",
    ),
)
@click.argument("learner", type=click.Choice(list(LEARNERS)), default=DEFAULT_LEARNER, metavar="[LEARNER]")
@source_from(file_option, *TEST_OPTIONS, *TABLE_OPTIONS, weight_option)
@cost_options
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the model here.  [default: STEM.model]")
@click.option(
    "--folds",
    type=click.IntRange(0),
    metavar="N",
    callback=_fold_count,
    help="Cross-validate on so many folds; 0 skips the estimate.  [default: 10, or on large data a hold-out]",
)
@flags([SEED])
@plot_option("the ROC and gains curves and any error by size, or predicted against actual")
@format_option("json")
@jobs_option
@dask_option
def command(
    source: Source,
    costs: CostOptions,
    learner: str,
    output: str | None,
    given: list[Given],
    folds: int | None,
    seed: int,
    plot: str | None,
    output_format: str,
    jobs: int,
    dask: str | None,
    **_: Any,
) -> None:
    """Learn a model, estimate its error on unseen cases, and save it as one file.

    `c45py predict --model` and `c45py export --model` need only that file. `c45py learn LEARNER --help` lists a
    learner's own options. If none is named, it is compact, or for a target that is a measurement, model-tree.
    """
    if output in ("-", "/dev/stdout"):
        raise click.BadParameter("standard output has the report; name a file for the model.", param_hint="-o")
    if folds and source.unseen:
        raise click.UsageError("--folds cannot go with test cases, which give the estimate.")
    if plot and folds == 0 and not source.unseen:
        raise click.UsageError("--plot draws the estimate, which --folds 0 skips.")
    context, source = click.get_current_context(), source._replace(release8=False, weighted=True)
    is_named = context.get_parameter_source("learner") is ParameterSource.COMMANDLINE
    learner = learner if is_named else context.meta["learner"]
    chosen, path = configured(learner_named(learner), given), output or source.stem + MODEL_SUFFIX
    with running(jobs, dask=dask) as run:
        if is_named or chosen.predicts_numbers:
            training, test = load_problem(source, run, numbers=chosen.predicts_numbers)
        else:
            training, test = load_classes_or_numbers(source, run)
        if training.schema.target is not None and not chosen.predicts_numbers:
            learner, name = DEFAULT_NUMBER_LEARNER, shown(training.schema.target_attribute.name)
            chosen = configured(learner_named(learner), given)
            run.note(f"{name} is a measurement, so the learner is {learner}")
        training = with_costs(training, costs.beside(source, training, run.note), source.options.encoding)
        check_same_class(source, training.schema, path)
        model, found = fit_and_estimate(chosen, training, test, folds, seed, run)
        save_model(path, model)
        if not chosen.predicts_numbers:
            _note_classes_never_given(model, training, run)
    if plot and found:
        from c45py.export import learning_plot, number_plot

        draw = number_plot.plot if chosen.predicts_numbers else learning_plot.plot
        write_files({plot: [draw(model, found, picture_format(plot))]})
    if output_format == "json":
        from c45py.export.learning import learning_json

        print_result([learning_json(model, training, found, path)], "json")
    else:
        from c45py.report.learning import learning_text

        opening = header("learner", [f"Learner {learner}"]) + cases_read(training, source.data_file)
        print_result([opening, learning_text(model, training, found, path)])


def _note_classes_never_given(model: Model, training: Cases, run: Run) -> None:
    missing = training.class_weights() > 0
    for most in FIRST_TRIED, len(training):
        rows = np.flatnonzero(missing[training.labels])
        missing[model.classify(training.take(rows[:: 1 + len(rows) // (most + 1)]), run)] = False
    if names := [shown(model.classes[label]) for label in np.flatnonzero(missing)]:
        listed = first_few(names, MOST_CLASSES_NAMED)
        mend = f"give {setting('balance')}, or a cost with" if model.costs is None else "raise the cost with"
        run.note(f"the model never predicts {listed}; to make rare classes count, {mend} {setting('miss')}")
