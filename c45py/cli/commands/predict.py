"""`c45py predict`: predict for a stream of new cases."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

import click
import numpy as np

from c45py.cli.console import remark, running
from c45py.cli.options import example, jobs_option
from c45py.cli.paths import INPUT_FILE
from c45py.cli.results import goes_to_file, output_option, vetted, write_result
from c45py.cli.saved import chosen_model, model_option
from c45py.cli.source import training_options
from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.core.run import Progress, ProgressObserver, Run, ignore
from c45py.core.text import as_bytes, nearest, shown
from c45py.core.workers import spans, streamed_map
from c45py.export.predictions import LAYOUTS, Kept, PredictionLayout
from c45py.export.spreadsheet import check_kept
from c45py.files.problem import load_problem, stream_rows
from c45py.files.saved.models import remembered
from c45py.files.source import Source
from c45py.model.base import Model
from c45py.report.scores import scores_text
from c45py.validation.scores import AnyScores, pooled, scores_of

# Batches are cut to about this size, so that memory stays small however many classes there are.
PROBABILITIES_PER_BATCH = 1 << 18
# Models other than trees and rules take far longer over a case, so threads should share even a short file.
CASES_PER_SLOW_BATCH = 2048


@click.command(
    "predict",
    epilog=example(
        "c45py tree -f data/labor-neg",
        "c45py predict -f data/labor-neg data/labor-neg.test --explain",
        "c45py predict -f data/iris data/iris.test --learner 'knn -k 3'",
    ),
)
@training_options
@click.argument("cases", type=INPUT_FILE, required=False, metavar="[FILE|-]")
@model_option
@click.option("--rules", is_flag=True, help="Use the rules in STEM.rules instead of the tree.")
@click.option(
    "--learner",
    metavar="NAME",
    help="Learn from the training cases instead, with a learner and its options, such as 'knn -k 3'.",
)
@click.option(
    "--keep", multiple=True, metavar="COLUMNS", help="Copy these columns of FILE to the output, such as an id."
)
@click.option("--explain", is_flag=True, help="Add the conditions that decided each class, or each number's equation.")
@click.option(
    "--sort",
    metavar="CLASS",
    help="Put first the cases that are likeliest to have this class; for numbers, high or low.",
)
@click.option(
    "--format", "output_format", type=click.Choice(LAYOUTS), default="csv", show_default=True, help="The output format."
)
@output_option
@jobs_option
def command(
    source: Source,
    cases: str | None,
    model: str | None,
    rules: bool,
    learner: str | None,
    keep: tuple[str, ...],
    explain: bool,
    sort: str | None,
    output_format: str,
    output: str | None,
    jobs: int,
) -> None:
    """Predict the class or the number of each case in FILE, or on standard input, with a saved model.

    FILE is laid out as a .data file or is a table. If its cases have their targets, standard error gets the
    error rate or the RMSE, and other scores.
    """
    if cases is None and sys.stdin.isatty():
        raise click.UsageError(f"Name a file of cases, such as {source.test_file}, or - to type them.")
    if learner is None and (source.options.target is not None or source.options.nominal or source.options.ignore):
        raise click.UsageError("--target, --nominal and --ignore need --learner; a saved model has its own.")
    if learner is not None and (rules or model):
        raise click.UsageError("--rules and --model name a saved model, and cannot go with --learner.")
    typed = cases == "-" and sys.stdin.isatty()
    with running(jobs, goes_to_file(output) and not typed) as run:
        if learner is None:
            chosen = chosen_model(source, model, "rules" if rules else "tree")
        else:
            chosen = _learned(source, learner, run)
        pace = _Pace(run.progress)
        reading = run._replace(progress=pace.block_read)
        batches = stream_rows(cases or "-", chosen.schema, source.options, reading, chosen.tested, keep)
        ordered = batches if sort is None else _sorted(batches, chosen, sort, run)
        totals: list[AnyScores] = []
        chunks = _chunks(chosen, ordered, LAYOUTS[output_format](chosen, explain), totals, jobs, pace)
        write_result(vetted(chunks, output_format), output, flush=True)
    if totals and totals[0].tested:
        remark(scores_text(totals[0], chosen))


def _learned(source: Source, name: str, run: Run) -> Model:
    from c45py.cli.learners import named_learner
    from c45py.files.costs import CostOptions, with_costs
    from c45py.learners.registry import fit

    learner = named_learner(name, "--learner")
    source = remembered(source)._replace(release8=False, weighted=True)
    training = load_problem(source, run, numbers=learner.predicts_numbers).training
    costs = CostOptions().beside(source, training, run.note)
    return fit(learner, with_costs(training, costs, source.options.encoding), run)


def _sorted(batches: Iterable[tuple[Cases, Kept]], model: Model, first: str, run: Run) -> Iterator[tuple[Cases, Kept]]:
    """All the cases as one batch. Those that tie stay in their order."""
    choices = ("low", "high") if model.outcome == "prediction" else model.classes
    if first not in choices:
        raise click.BadParameter(f"{shown(first)} is not predicted{nearest(first, choices)}", param_hint="--sort")

    def merit(cases: Cases) -> AnyArray:
        predictions, place = model.predict(cases), choices.index(first)
        if predictions.numbers is not None:
            return predictions.numbers if place else -predictions.numbers
        if model.has_confidence:
            return predictions.shares(len(choices))[:, place].copy()
        return np.equal(predictions.labels, place)

    cases, kept = _joined(list(batches))
    small = (part for part, _ in _small([(cases, {})], model, _Pace(ignore)))
    order = np.argsort(-np.concatenate([[], *streamed_map(merit, small, run.jobs)]), kind="stable")
    yield cases.take(order), {name: np.array(cells, object)[order].tolist() for name, cells in kept.items()}


class _Pace:
    """Progress through the file, within a block too, over which `knn` may take minutes."""

    def __init__(self, progress: ProgressObserver) -> None:
        self.progress, self.start, self.end = progress, 0.0, Progress("", 0)

    def block_read(self, end: Progress) -> None:
        self.start, self.end = self.end.done, end

    def share_done(self, share: float) -> None:
        self.progress(Progress("Classifying", self.start + share * (self.end.done - self.start), self.end.total))


def _chunks(
    model: Model,
    batches: Iterator[tuple[Cases, Kept]],
    layout: PredictionLayout,
    totals: list[AnyScores],
    jobs: int,
    pace: _Pace,
) -> Iterator[bytes | memoryview]:
    """Leaves the scores so far in `totals`."""

    def classify(batch: tuple[Cases, Kept]) -> "tuple[AnyScores | None, memoryview]":
        cases, kept = batch
        predictions = model.predict(cases)
        scores = None if model.outcome == "cluster" else scores_of(model, cases, predictions)
        return scores, layout.lines(cases, predictions, kept)

    # The opening waits for the first case, so that a file which cannot be read leaves no output.
    first = next(batches)
    check_kept(first[1], layout.fields())
    opening = as_bytes(layout.opening(first[1]))
    # An empty batch comes before a wait for a pipe, by when the threads must have given up all their results.
    bursts = groupby(chain([first], batches), lambda batch: not len(batch[0]))
    sized = (_small(_large(burst, model), model, pace) for _, burst in bursts)
    results = (streamed_map(classify, each, jobs, long=model.least_batch > 0) for each in sized)
    for scores, lines in chain.from_iterable(results):
        if scores:
            totals[:] = [pooled(scores, totals[0]) if totals else scores]
        yield opening + lines[layout.skipped :] if opening else lines
        opening = b""
    yield opening + layout.closing


def _large(batches: Iterable[tuple[Cases, Kept]], model: Model) -> Iterator[tuple[Cases, Kept]]:
    """Joined, until they have enough cases to pay for reading a large model."""
    waiting: list[tuple[Cases, Kept]] = []
    for batch in batches:
        waiting.append(batch)
        if sum(len(cases) for cases, _ in waiting) >= model.least_batch:
            yield _joined(waiting)
            waiting.clear()
    if waiting:
        yield _joined(waiting)


def _joined(batches: Sequence[tuple[Cases, Kept]]) -> tuple[Cases, Kept]:
    if len(batches) == 1:
        return batches[0]
    parts, kept = zip(*batches, strict=True)
    return Cases.joined(parts[0].schema, parts), {name: [c for each in kept for c in each[name]] for name in kept[0]}


def _small(batches: Iterable[tuple[Cases, Kept]], model: Model, pace: _Pace) -> Iterator[tuple[Cases, Kept]]:
    size = 1 + PROBABILITIES_PER_BATCH // max(len(model.classes), 1)
    if (model.family or model.kind) not in ("tree", "rules", "ensemble", "regression"):
        size = min(size, CASES_PER_SLOW_BATCH)
    for batch, kept in batches:
        for start, stop in spans(len(batch), size):
            pace.share_done(start / len(batch))
            cases = Cases(batch.schema, batch.values[start:stop], batch.labels[start:stop])
            yield cases, {name: cells[start:stop] for name, cells in kept.items()}
