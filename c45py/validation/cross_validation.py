"""How learners do on cases that they have not seen."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.workers import prepared_map
from c45py.learners.base import Learner
from c45py.learners.registry import check_takes_weights, check_target, fit
from c45py.model.base import Model
from c45py.validation.folds import Fold
from c45py.validation.measures import MEASURES, Measure
from c45py.validation.scores import AnyScores, Scores, evaluate, evaluate_sizes, pooled

Result = TypeVar("Result")

# Smaller folds spend their time in Python, where threads only get in each other's way.
CELLS_FOR_THREADS = 20_000
ERROR = MEASURES["error"]


class FoldScore(NamedTuple):
    """How one fold's model did on that fold's test cases."""

    scores: AnyScores
    size: int
    seconds: float = 0.0
    """Processor time to learn and to classify."""
    by_size: Mapping[int, Scores] = {}


class CrossValidation(NamedTuple):
    """Each fold counts equally, as in release 8."""

    folds: list[FoldScore]
    repeats: int = 1

    def figures(self, measure: Measure = ERROR) -> DoubleArray:
        """For each fold; NaN where it has none."""
        return np.array([measure.of(fold.scores) if fold.scores.tested else None for fold in self.folds], np.float64)

    def mean(self, measure: Measure = ERROR) -> float | None:
        figures = self._known(measure)
        return float(figures.mean()) if len(figures) else None

    def standard_error(self, measure: Measure = ERROR) -> float:
        """Repeats bring no new cases, so they do not lessen it."""
        figures = self._known(measure)
        return float(figures.std(ddof=1) / np.sqrt(len(figures) / self.repeats)) if len(figures) > 1 else 0.0

    def _known(self, measure: Measure) -> DoubleArray:
        figures = self.figures(measure)
        return figures[~np.isnan(figures)]

    @property
    def size(self) -> float:
        return float(np.mean([fold.size for fold in self.folds]))

    @property
    def seconds(self) -> float:
        return sum(fold.seconds for fold in self.folds)

    @property
    def pooled(self) -> AnyScores:
        return reduce(pooled, (fold.scores for fold in self.folds))

    @property
    def pooled_by_size(self) -> dict[int, Scores]:
        return {
            size: reduce(Scores.plus, (fold.by_size[size] for fold in self.folds)) for size in self.folds[0].by_size
        }


def cross_validate(
    learners: Sequence[Learner[Model]], cases: Cases, folds: Sequence[Fold], run: Run = QUIET, sized: bool = False
) -> list[CrossValidation]:
    """A learner sees only a fold's training cases, so nothing that it scales or encodes can leak from the others."""
    for doubt in (doubt for learner in learners for doubt in learner.doubts()):
        run.note(doubt)
    for learner in learners:
        check_target(learner, cases)
        if cases.weights is not None:
            check_takes_weights(learner)
    teams: dict[int, dict[int, Learner[Model]]] = {}  # a learner, and then any that build on its model
    for place, learner in enumerate(learners):
        leader = next((each for each in teams if learner.builds_on(learners[each], cases)), place)
        teams.setdefault(leader, {})[place] = learner
    results = [CrossValidation([]) for _ in learners]
    tasks = [partial(_scores, team, sized) for team in teams.values()]
    for scores in on_each_fold(tasks, cases, folds, run, forked=True):
        for place, score in scores.items():
            results[place].folds.append(score)
    return results


def on_each_fold(
    tasks: Sequence[Callable[[Cases, Cases, Run], Result]], cases: Cases, folds: Sequence[Fold], run: Run, forked: bool
) -> Iterator[Result]:
    """Each task's result for each fold's training and test cases. The jobs are shared out among them.

    They come fold by fold, so that the pace so far tells the time remaining.
    """
    pairs: list[tuple[Fold, Callable[[Cases, Cases, Run], Result]]] = list(product(folds, tasks))
    large = cases.values.size >= CELLS_FOR_THREADS
    run = run if large or forked else run._replace(jobs=1)
    # A lone fold stays here, where it has every thread, and may send out work of its own.
    within = Run(verbosity=run.verbosity, executor=run.executor if len(pairs) == 1 else None)
    prepare = partial(_fold_runner, pairs, within)
    run.progress(Progress("Cross-validating", 0, len(pairs)))
    results = prepared_map(prepare, cases, range(len(pairs)), run, long=large, ahead=len(pairs), forked=forked)
    for done, each in enumerate(results, 1):
        run.progress(Progress("Cross-validating", done, len(pairs)))
        yield each


def _fold_runner(
    pairs: Sequence[tuple[Fold, Callable[[Cases, Cases, Run], Result]]], run: Run, cases: Cases, jobs: int
) -> Callable[[int], Result]:
    def result(number: int) -> Result:
        fold, task = pairs[number]
        return task(*fold.split(cases), run._replace(jobs=max(1, jobs // len(pairs))))

    return result


def _scores(
    team: Mapping[int, Learner[Model]], sized: bool, training: Cases, test: Cases, run: Run
) -> dict[int, FoldScore]:
    """The time to learn the first one's model counts for the others too."""
    results: dict[int, FoldScore] = {}
    prepared: dict[str, Model] = {}
    spared = 0.0
    clock = time.thread_time if run.jobs == 1 else time.process_time  # other threads may have other folds
    for place, learner in team.items():
        started = clock() - spared
        model = fit(learner, training, run, **prepared)
        if not prepared:
            prepared, spared = {"grown": model}, clock() - started
        scores, seconds = evaluate(model, test, run), clock() - started
        results[place] = FoldScore(scores, model.size, seconds, evaluate_sizes(model, test, run) if sized else {})
    return results
