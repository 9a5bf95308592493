"""How near a model's numbers come to the known targets. A case counts as its weight."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.model.predictions import Predictions

# A picture could show no more.
MOST_POINTS = 5000


class Errors(NamedTuple):
    """Sums over some cases."""

    weight: float
    squared: float
    absolute: float

    @staticmethod
    def of(errors: DoubleArray, weights: DoubleArray) -> "Errors":
        return Errors(float(weights.sum()), float(weights @ np.square(errors)), float(weights @ np.abs(errors)))

    def plus(self, other: "Errors") -> "Errors":
        return Errors(self.weight + other.weight, self.squared + other.squared, self.absolute + other.absolute)

    @property
    def rmse(self) -> float:
        return float(np.sqrt(self.squared / self.weight))

    @property
    def mae(self) -> float:
        return self.absolute / self.weight


class NumberScores(NamedTuple):
    errors: Errors
    baseline: Errors
    """Of always predicting the training cases' mean."""
    mean: float
    variation: float
    """The targets' sum of squares about their own mean."""
    points: DoubleArray
    """For some of the cases, a row of the target and the prediction."""

    @staticmethod
    def of(cases: Cases, predictions: Predictions, training_mean: float) -> "NumberScores":
        """Cases with no target are left out."""
        assert predictions.numbers is not None
        known = np.flatnonzero(~np.isnan(cases.targets) & (cases.all_weights() > 0))
        targets, predicted, weights = cases.targets[known], predictions.numbers[known], cases.all_weights()[known]
        errors, baseline = (Errors.of(each, weights) for each in (predicted - targets, training_mean - targets))
        mean, spread = cases.target_moments(known) if len(known) else (0.0, 0.0)
        return NumberScores(errors, baseline, mean, errors.weight * spread**2, _thinned(np.c_[targets, predicted]))

    def plus(self, other: "NumberScores") -> "NumberScores":
        errors, step = self.errors.plus(other.errors), other.mean - self.mean
        share = other.errors.weight / (errors.weight or 1)
        variation = self.variation + other.variation + step**2 * self.errors.weight * share
        points = _thinned(np.vstack([self.points, other.points]))
        return NumberScores(errors, self.baseline.plus(other.baseline), self.mean + step * share, variation, points)

    @property
    def tested(self) -> float:
        weight = self.errors.weight
        return int(weight) if weight.is_integer() else weight

    @property
    def rmse(self) -> float:
        return self.errors.rmse

    @property
    def mae(self) -> float:
        return self.errors.mae

    @property
    def r_squared(self) -> float | None:
        """None if the targets do not vary."""
        return self.explained(self.errors)

    def explained(self, errors: Errors) -> float | None:
        return 1 - errors.squared / self.variation if self.variation else None


def _thinned(points: DoubleArray) -> DoubleArray:
    return points[:: 1 + len(points) // MOST_POINTS].copy()
