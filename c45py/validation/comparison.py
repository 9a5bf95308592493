"""Several learners cross-validated on the same folds."""

import time
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from c45py.core.cases import Cases
from c45py.core.events import Progress, ProgressObserver, ignore
from c45py.validation.estimates import FoldScore, estimate
from c45py.validation.folds import Fold, folds
from c45py.validation.learners import Learner
from c45py.validation.processes import forked_map
from c45py.validation.significance import corrected_p_value

SIGNIFICANCE = 0.05


class Standing(NamedTuple):
    learner: str
    error: float
    standard_error: float
    size: float
    seconds: float
    """Processor time to learn and to classify, over all the folds."""
    p_value: float | None
    """Of its difference from the best learner, which itself has none."""
    folds: list[FoldScore]

    @property
    def among_best(self) -> bool:
        return self.p_value is None or self.p_value >= SIGNIFICANCE


def compare(
    cases: Cases, learners: Mapping[str, Learner], fold_count: int, jobs: int = 1, progress: ProgressObserver = ignore
) -> list[Standing]:
    """The best learner is the first with the least mean error."""
    trials = list(product(learners, folds(cases.labels, fold_count)))
    progress(Progress("Cross-validating", 0, len(trials)))
    outcomes = forked_map(lambda n: _score(learners[trials[n][0]], trials[n][1], cases), len(trials), jobs)
    scores: dict[str, list[FoldScore]] = {name: [] for name in learners}
    seconds = dict.fromkeys(learners, 0.0)
    for done, ((name, _), (score, spent)) in enumerate(zip(trials, outcomes, strict=True), 1):
        progress(Progress(f"Cross-validating {name}", done, len(trials)))
        scores[name].append(score)
        seconds[name] += spent

    rates = {name: np.array([score.errors / score.cases for score in each]) for name, each in scores.items()}
    best = min(rates, key=lambda name: round(rates[name].mean(), 12))  # the order of a sum must not break a tie
    p_values = {name: corrected_p_value(rates[name] - rates[best]) for name in rates if name != best}
    return [Standing(name, *estimate(each), seconds[name], p_values.get(name), each) for name, each in scores.items()]


def _score(learner: Learner, fold: Fold, cases: Cases) -> tuple[FoldScore, float]:
    """The learner sees only the training cases, so nothing that it scales or encodes can leak from the others."""
    training, test = fold.split(cases)
    started = time.process_time()
    model = learner(training)
    errors = int((model.predict(test).labels != test.labels).sum())
    return FoldScore(len(test), errors, model.size), time.process_time() - started
