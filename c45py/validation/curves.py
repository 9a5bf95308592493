"""How well probabilities rank the cases of a class above the others: the ROC curve, and the area under it."""

from collections.abc import Iterator, Sequence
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
    """They are merged only now and then, since that takes as long as all of them are. That leaves one a class."""
    both = (*first, *second)
    return both if len(both) <= MOST_UNMERGED + _class_count(both) else tuple(_merged_by_class(both))


def curves(tallies: Sequence[ProbabilityTally]) -> Iterator[tuple[int, Curve]]:
    """For each class that some of the cases have, and some lack."""
    for label, (keys, weights) in enumerate(_merged_by_class(tallies)):
        descending, weight = keys[::-1], weights[::-1]
        is_last = np.r_[np.diff(descending >> 1) != 0, True]
        curve = Curve(*(np.r_[0, np.cumsum(weight * (descending & 1 == side))[is_last]] for side in (1, 0)))
        if curve.hits[-1] and curve.false_alarms[-1]:
            yield label, curve


def _class_count(tallies: Sequence[ProbabilityTally]) -> int:
    """The last tally always has the last class."""
    return 1 + (int(tallies[-1].keys[-1]) >> 32) if tallies else 0


def _merged_by_class(tallies: Sequence[ProbabilityTally]) -> Iterator[ProbabilityTally]:
    """One class at a time, since merging takes several times the memory of what is merged."""
    classes = _class_count(tallies)
    starts = [each.keys.searchsorted(np.arange(classes + 1) << 32).tolist() for each in tallies]
    for label in range(classes):
        parts = [slice(*own[label : label + 2]) for own in starts]
        yield _merged(
            [ProbabilityTally(keys[part], weights[part]) for (keys, weights), part in zip(tallies, parts, strict=True)]
        )


def _merged(tallies: Sequence[ProbabilityTally]) -> ProbabilityTally:
    keys, places = np.unique(np.concatenate([each.keys for each in tallies]), return_inverse=True)
    weights = np.bincount(places, np.concatenate([each.weights for each in tallies]))
    return ProbabilityTally(keys, weights.astype(np.float64))
