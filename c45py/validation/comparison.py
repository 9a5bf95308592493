"""Several learners cross-validated on the same folds."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import QUIET, Run
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.tree.counts import dealable
from c45py.validation.cross_validation import ERROR, CrossValidation, cross_validate
from c45py.validation.folds import folds
from c45py.validation.measures import Measure
from c45py.validation.significance import corrected_p_value

SIGNIFICANCE = 0.05
MOST_SECONDS = 60
# Cases × cells × repeats. No learner needs minutes for less, so small runs are spared the estimates.
LEAST_WORK_TO_ESTIMATE = 10**11


class Standing(NamedTuple):
    learner: str
    result: CrossValidation
    p_value: float | None
    """Of its difference from the best learner, which itself has none."""

    @property
    def among_best(self) -> bool:
        return self.p_value is None or self.p_value >= SIGNIFICANCE


def too_slow(cases: Cases, learners: Mapping[str, Learner[Model]], fold_count: int, repeats: int) -> dict[str, float]:
    """The learners whose quadratic work would take over a minute, each with a guess at its processor seconds."""
    if len(cases) * cases.values.size * repeats < LEAST_WORK_TO_ESTIMATE:
        return {}
    training, test = folds(cases.labels, fold_count)[0].split(cases)
    seconds = {name: each.quadratic_seconds(training, test) * fold_count * repeats for name, each in learners.items()}
    return {name: figure for name, figure in seconds.items() if figure > MOST_SECONDS}


def compare(
    cases: Cases,
    learners: Mapping[str, Learner[Model]],
    fold_count: int,
    run: Run = QUIET,
    by: Measure = ERROR,
    repeats: int = 1,
) -> list[Standing]:
    """The best learner is the first with the best mean."""
    cases = dealable(cases)
    dealt = [fold for seed in range(repeats) for fold in folds(cases.labels, fold_count, seed)]
    results = [each._replace(repeats=repeats) for each in cross_validate(list(learners.values()), cases, dealt, run)]
    figures = np.array([by.sign * result.figures(by) for result in results])
    figures = figures[:, ~np.isnan(figures).any(axis=0)]
    if figures.shape[1] < 2:
        raise InputError(f"too few folds have a figure for {by.title}; try fewer folds, or another {setting('by')}")
    best = figures.mean(axis=1).round(12).argmin()  # the order of a sum must not break a tie
    return [
        Standing(name, result, None if place == best else corrected_p_value(figures[place] - figures[best], fold_count))
        for place, (name, result) in enumerate(zip(learners, results, strict=True))
    ]
