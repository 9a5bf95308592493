"""How well probabilities rank the cases of a class above the others: the ROC curve, and the area under it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, LongArray

MOST_UNMERGED = 64


class ProbabilityTally(NamedTuple):
    """The weight of the cases with each probability of each class."""

    keys: LongArray
    """Ascending. From the high bits down: the class, its probability as a float32, and whether it is the case's."""
    weights: DoubleArray

    @staticmethod
    def of(actual: IntArray, probabilities: AnyArray, weights: AnyArray | None) -> "ProbabilityTally":
        labels = np.arange(probabilities.shape[1])
        bits = np.abs(probabilities, dtype=np.float32).view(np.int32).astype(np.int64)
        keys = (labels << 32 | bits << 1 | (labels == actual[:, None])).ravel()
        if weights is not None:
            return _merged([ProbabilityTally(keys, weights.repeat(len(labels)))])
        keys, counts = np.unique(keys, return_counts=True)
        return ProbabilityTally(keys, counts.astype(np.float64))


class Curve(NamedTuple):
    """The weight of a class's cases, and of the others, at or above each of its probabilities. Both start from 0."""

    hits: DoubleArray
    false_alarms: DoubleArray

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.hits, self.false_alarms) / (self.hits[-1] * self.false_alarms[-1]))


def joined(first: Sequence[ProbabilityTally], second: Sequence[ProbabilityTally]) -> tuple[ProbabilityTally, ...]:
    """They are merged only now and then, since that takes as long as all of them are."""
    both = (*first, *second)
    return both if len(both) <= MOST_UNMERGED else (_merged(both),)


def curves(tallies: Sequence[ProbabilityTally]) -> dict[int, Curve]:
    """For each class that some of the cases have, and some lack."""
    if not tallies:
        return {}
    keys, weights = _merged(tallies)
    found = {}
    for label in np.unique(keys >> 32).tolist():
        own = slice(*keys.searchsorted([label << 32, (label + 1) << 32]))
        descending, weight = keys[own][::-1], weights[own][::-1]
        is_last = np.r_[np.diff(descending >> 1) != 0, True]
        curve = Curve(*(np.r_[0, np.cumsum(weight * (descending & 1 == side))[is_last]] for side in (1, 0)))
        if curve.hits[-1] and curve.false_alarms[-1]:
            found[label] = curve
    return found


def _merged(tallies: Sequence[ProbabilityTally]) -> ProbabilityTally:
    keys, places = np.unique(np.concatenate([each.keys for each in tallies]), return_inverse=True)
    weights = np.bincount(places, np.concatenate([each.weights for each in tallies]))
    return ProbabilityTally(keys, weights.astype(np.float64))
