"""Several learners cross-validated on the same folds."""

from collections.abc import Mapping
from typing import NamedTuple

from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.validation.cross_validation import CrossValidation, cross_validate
from c45py.validation.folds import folds
from c45py.validation.significance import corrected_p_value

SIGNIFICANCE = 0.05


class Standing(NamedTuple):
    learner: str
    result: CrossValidation
    p_value: float | None
    """Of its difference from the best learner, which itself has none."""

    @property
    def among_best(self) -> bool:
        return self.p_value is None or self.p_value >= SIGNIFICANCE


def compare(cases: Cases, learners: Mapping[str, Learner[Model]], fold_count: int, run: Run = QUIET) -> list[Standing]:
    """The best learner is the first with the least mean error."""
    results = cross_validate(list(learners.values()), cases, folds(cases.labels, fold_count), run)
    best = min(results, key=lambda result: round(result.error, 12))  # the order of a sum must not break a tie
    return [
        Standing(name, result, None if result is best else corrected_p_value(result.rates - best.rates))
        for name, result in zip(learners, results, strict=True)
    ]
