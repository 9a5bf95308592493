"""`c45py predict`: classify a stream of new cases."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import click

from c45py.cli.console import note, progress_bar
from c45py.cli.options import example, jobs_option
from c45py.cli.paths import INPUT_FILE
from c45py.cli.results import goes_to_file, output_option, write_result
from c45py.cli.source import training_options
from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.events import ProgressObserver
from c45py.core.schema import Schema
from c45py.core.text import as_bytes
from c45py.core.workers import spans, streamed_map
from c45py.export.predictions import LAYOUTS, Layout, RuleName
from c45py.files.problem import load_problem, stream_cases
from c45py.files.saved.models import load_model
from c45py.files.source import Source
from c45py.model.predictions import Predictor, predictor
from c45py.model.ruleset import Ruleset
from c45py.report.scores import scores_text
from c45py.validation.scores import Scores

if TYPE_CHECKING:
    from c45py.export.explanations import Explainer

# Batches are cut to about this size, so that memory stays small however many classes there are.
PROBABILITIES_PER_BATCH = 1 << 18
# Other learners take far longer over a case, so threads should share even a short file.
CASES_PER_SLOW_BATCH = 2048


class Classifier(NamedTuple):
    """All that the command needs of a model. Several threads may call its functions at once."""

    schema: Schema
    predict: Predictor
    rules: list[RuleName] | None = None
    explain: "Explainer | None" = None
    most_cases: int = PROBABILITIES_PER_BATCH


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
@click.option("--rules", is_flag=True, help="Use the rules in STEM.rules instead of the tree.")
@click.option(
    "--learner",
    metavar="NAME",
    help="Learn from the training cases instead, with knn, bayes, svm or network, as `c45py compare` has them.",
)
@click.option("--explain", is_flag=True, help="Add the conditions that decided each class.")
@click.option(
    "--format", "output_format", type=click.Choice(LAYOUTS), default="csv", show_default=True, help="The output format."
)
@output_option
@jobs_option
def command(
    source: Source,
    cases: str | None,
    rules: bool,
    learner: str | None,
    explain: bool,
    output_format: str,
    output: str | None,
    jobs: int,
) -> None:
    """Classify the cases in FILE, or on standard input, with a saved model.

    FILE is laid out as a .data file or is a table. If its cases have their classes, standard error gets the
    error rate, and each class's precision and recall.
    """
    if cases is None and sys.stdin.isatty():
        raise click.UsageError(f"Name a file of cases, such as {source.test_file}, or - to type them.")
    if learner is None and (source.target is not None or source.nominal or source.ignore):
        raise click.UsageError("--target, --nominal and --ignore need --learner; a saved model has its own.")
    if learner is not None and (rules or explain):
        raise click.UsageError("--rules and --explain are for saved models, and cannot go with --learner.")
    typed = cases == "-" and sys.stdin.isatty()
    with progress_bar(goes_to_file(output) and not typed) as progress:
        if learner is None:
            classifier = _saved_classifier(source, rules, explain)
        else:
            classifier = _learned_classifier(source, learner, jobs, progress)
        schema = classifier.schema
        layout = LAYOUTS[output_format](schema.classes, classifier.rules, explain)
        scores = Scores(len(schema.classes))
        batches = stream_cases(cases or "-", schema, encoding=source.encoding, jobs=jobs, note=note, progress=progress)
        write_result(_chunks(classifier, batches, layout, scores, jobs), output, flush=True)
    if scores.tested:
        sys.stderr.write(scores_text(scores, schema.classes))


def _saved_classifier(source: Source, rules: bool, explain: bool) -> Classifier:
    model, schema = load_model(source, "rules" if rules else "tree")
    classifier = Classifier(schema, predictor(model))
    if isinstance(model, Ruleset):
        classifier = classifier._replace(rules=[*(rule.number for rule in model.rules), None])
    if explain:
        from c45py.export.explanations import explainer

        classifier = classifier._replace(explain=explainer(model, schema))
    return classifier


def _learned_classifier(source: Source, name: str, jobs: int, progress: ProgressObserver) -> Classifier:
    from c45py.cli.learners import BASELINES, named_learner

    learner = named_learner(name, "--learner", BASELINES)
    training = load_problem(source, jobs=jobs, note=note, progress=progress).training
    return Classifier(training.schema, learner(training).predict, most_cases=CASES_PER_SLOW_BATCH)


def _chunks(
    classifier: Classifier, batches: Iterable[Cases], layout: Layout, scores: Scores, jobs: int
) -> Iterator[bytes | memoryview]:
    def classify(cases: Cases) -> tuple[IntArray, IntArray, memoryview]:
        predictions = classifier.predict(cases)
        explanations = classifier.explain(cases.values, predictions) if classifier.explain else None
        return cases.labels, predictions.labels, layout.lines(predictions, explanations)

    # The opening waits for the first case, so that a file which cannot be read leaves no output.
    opening = as_bytes(layout.opening())
    for actual, predicted, lines in streamed_map(classify, _small(batches, classifier.most_cases), jobs):
        scores.add(actual, predicted)
        yield opening + lines[layout.skipped :] if opening else lines
        opening = b""
    yield opening + layout.closing


def _small(batches: Iterable[Cases], most_cases: int) -> Iterator[Cases]:
    for batch in batches:
        for start, stop in spans(len(batch), min(most_cases, 1 + PROBABILITIES_PER_BATCH // len(batch.schema.classes))):
            yield Cases(batch.schema, batch.values[start:stop], batch.labels[start:stop])
