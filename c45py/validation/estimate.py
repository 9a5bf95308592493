"""A model's error on unseen cases, by the best means at hand."""

from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.validation.cross_validation import cross_validate
from c45py.validation.folds import DEFAULT_FOLDS, folds
from c45py.validation.scores import Scores, evaluate

# From so many cases on, a fifth of them measures an error to within about a point, and one more fit is enough.
CASES_FOR_HOLD_OUT = 10_000
HOLD_OUT_PARTS = 5


class Estimate(NamedTuple):
    method: str
    """`test`, `cross-validation` or `hold-out`."""
    scores: Scores
    folds: int | None = None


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
        return Estimate("test", evaluate(model, test, run))
    if fold_count == 0 or len(training) < 2:
        return None
    if fold_count is None and len(training) >= CASES_FOR_HOLD_OUT:
        held_out = folds(training.labels, HOLD_OUT_PARTS, seed)[:1]
        return Estimate("hold-out", cross_validate([learner], training, held_out, run)[0].pooled)
    dealt = folds(training.labels, fold_count or min(DEFAULT_FOLDS, len(training)), seed)
    return Estimate("cross-validation", cross_validate([learner], training, dealt, run)[0].pooled, len(dealt))
