"""A run of release 8's `c4.5`, but for its files."""

from collections.abc import Callable, Sequence
from functools import partial

from c45py.cli.options import flags
from c45py.cli.release8.options import COMMON_ECHOES, Given, configured, echoed_options, echoes
from c45py.cli.release8.transcript import Outcome, Transcript, Writer
from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.workers import in_background
from c45py.learners.registry import fit
from c45py.learners.tree import C45Tree
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel
from c45py.report.layout import cases_read, release8_header
from c45py.report.tree_run import tree_event_text, trials_text
from c45py.tree.events import TreeGrown
from c45py.validation.scores import Scores, count_errors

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

tree_options = flags(echoed_options(C45Tree, ECHOES))


def tree_run(
    given: Sequence[Given], training: Cases, test: Cases | None, file: str, run: Run, write: Writer
) -> Outcome:
    learner, parts = configured(C45Tree, given), [training] if test is None else [training, test]
    transcript = Transcript(
        release8_header(TITLE, echoes(given, ECHOES)) + cases_read(training, file),
        partial(tree_event_text, schema=training.schema, verbosity=run.verbosity, note=run.note),
        write,
    )
    started: dict[int, Callable[[], list[Scores]]] = {}

    def scores_of(tree: Tree, run: Run) -> list[Scores]:
        return [count_errors(TreeModel(schema=training.schema, tree=tree), cases, run) for cases in parts]

    def observe(event: object) -> None:
        transcript.observe(event)
        if isinstance(event, TreeGrown) and run.jobs > 1 and len(training) >= CASES_FOR_OVERLAP:
            # Pruning leaves the other cores idle.
            started[id(event.tree)] = in_background(partial(scores_of, event.tree, Run(run.jobs - 1)))

    model = fit(learner, training, run._replace(trace=observe))
    after = [scores_of(trial.pruned, run) for trial in model.trials]
    before = [started.get(id(tree), partial(scores_of, tree, run))() for tree, _ in model.trials]
    on_training, *on_test = (
        [(b[part], a[part]) for b, a in zip(before, after, strict=True)] for part in range(len(parts))
    )
    ending = trials_text(model, on_training, on_test[0] if on_test else None, run.note)
    return Outcome(model, after[model.best_trial][1] if on_test else None, transcript.rest([ending]))
