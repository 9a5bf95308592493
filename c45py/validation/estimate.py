"""A model's error on unseen cases, by the best means at hand."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.workers import in_background
from c45py.learners.base import Learner
from c45py.learners.registry import fit
from c45py.model.base import Model
from c45py.tree.counts import dealable
from c45py.validation.cross_validation import cross_validate
from c45py.validation.folds import DEFAULT_FOLDS, folds
from c45py.validation.scores import AnyScores, Scores, evaluate, evaluate_sizes

# From so many cases on, a fifth of them measures an error to within about a point, and one more fit is enough.
CASES_FOR_HOLD_OUT = 10_000
HOLD_OUT_PARTS = 5


class Estimate(NamedTuple):
    method: str
    """`test`, `cross-validation`, `hold-out` or `out-of-bag`."""
    scores: AnyScores
    folds: int | None = None
    by_size: Mapping[int, Scores] = {}
    """For a learner that chooses among sizes."""


def fit_and_estimate(
    learner: Learner[Model], training: Cases, test: Cases | None, fold_count: int | None, seed: int, run: Run
) -> tuple[Model, Estimate | None]:
    """The estimate is None if there are to be no folds, or cannot be."""
    if test is not None:
        model = fit(learner, training, run)
        return model, Estimate("test", evaluate(model, test, run), None, evaluate_sizes(model, test, run))
    if fold_count == 0 or len(cases := dealable(training)) < 2:
        return fit(learner, training, run), None
    if learner.is_sequential and run.jobs > 1 and _holds_out(cases, fold_count):
        held_out = in_background(partial(_by_folds, learner, cases, fold_count, seed, Run(run.jobs // 2)))
        return fit(learner, training, run._replace(jobs=run.jobs - run.jobs // 2)), held_out()
    model = fit(learner, training, run)
    if fold_count is None and (left_out := learner.left_out(model, cases, run)):
        return model, Estimate("out-of-bag", Scores.in_full(*left_out, model.costs))
    return model, _by_folds(learner, cases, fold_count, seed, run)


def _holds_out(cases: Cases, fold_count: int | None) -> bool:
    return fold_count is None and len(cases) >= CASES_FOR_HOLD_OUT


def _by_folds(learner: Learner[Model], cases: Cases, fold_count: int | None, seed: int, run: Run) -> Estimate:
    holds_out = _holds_out(cases, fold_count)
    count = HOLD_OUT_PARTS if holds_out else fold_count or min(DEFAULT_FOLDS, len(cases))
    dealt = folds(cases.labels, count, seed)[: 1 if holds_out else count]
    (result,) = cross_validate([learner], cases, dealt, run, sized=True)
    method = "hold-out" if holds_out else "cross-validation"
    return Estimate(method, result.pooled, None if holds_out else count, result.pooled_by_size)
