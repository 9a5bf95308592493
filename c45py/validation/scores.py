"""How well predictions match the known classes, kept in space that grows only with the number of classes."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import NO_LABEL


class ClassScore(NamedTuple):
    cases: int
    predicted: int
    right: int

    @property
    def precision(self) -> float | None:
        return self.right / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.right / self.cases if self.cases else None


class Scores:
    def __init__(self, classes: int) -> None:
        self._counts = np.zeros((len(ClassScore._fields), classes), np.int64)

    def add(self, actual: IntArray, predicted: IntArray) -> None:
        """Count a batch. Cases with no class are left out."""
        known = actual != NO_LABEL
        actual, predicted = actual[known], predicted[known]
        for counts, labels in zip(self._counts, (actual, predicted, actual[actual == predicted]), strict=True):
            counts += np.bincount(labels, minlength=len(counts))

    @property
    def by_class(self) -> list[ClassScore]:
        return [ClassScore(*counts) for counts in self._counts.T.tolist()]

    @property
    def tested(self) -> int:
        return sum(score.cases for score in self.by_class)

    @property
    def errors(self) -> int:
        return sum(score.cases - score.right for score in self.by_class)
