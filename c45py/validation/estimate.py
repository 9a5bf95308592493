"""A model's error on unseen cases, by the best means at hand."""

from collections.abc import Mapping
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.learners.base import Learner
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


def estimate(
    learner: Learner[Model],
    model: Model,
    training: Cases,
    test: Cases | None,
    fold_count: int | None,
    seed: int,
    run: Run,
) -> Estimate | None:
    """None if there are to be no folds, or cannot be."""
    if test is not None:
        return Estimate("test", evaluate(model, test, run), None, evaluate_sizes(model, test, run))
    if fold_count == 0 or len(training := dealable(training)) < 2:
        return None
    if fold_count is None and (left_out := learner.left_out(model, training, run)):
        return Estimate("out-of-bag", Scores.in_full(*left_out, model.costs))
    holds_out = fold_count is None and len(training) >= CASES_FOR_HOLD_OUT
    count = HOLD_OUT_PARTS if holds_out else fold_count or min(DEFAULT_FOLDS, len(training))
    dealt = folds(training.labels, count, seed)[: 1 if holds_out else count]
    (result,) = cross_validate([learner], training, dealt, run, sized=True)
    method = "hold-out" if holds_out else "cross-validation"
    return Estimate(method, result.pooled, None if holds_out else count, result.pooled_by_size)
