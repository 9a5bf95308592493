"""How well a model's classes match the known ones."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, LongArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.run import QUIET, Run
from c45py.model.base import Model

# A larger matrix could not be read, and would grow with the square of the classes.
MOST_CLASSES_IN_MATRIX = 100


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


class Scores(NamedTuple):
    counts: LongArray
    """A row for each field of ClassScore, and a column for each class."""
    confusion: LongArray | None
    """How many cases of each class (rows) were given each class (columns), unless there are too many classes."""

    @staticmethod
    def of(actual: IntArray, predicted: IntArray, classes: int) -> "Scores":
        """Cases with no class are left out."""
        if not (known := actual != NO_LABEL).all():
            actual, predicted = actual[known], predicted[known]
        if classes > MOST_CLASSES_IN_MATRIX:
            rows = actual, predicted, actual[actual == predicted]
            return Scores(np.array([np.bincount(labels, minlength=classes) for labels in rows]), None)
        confusion = np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes)
        return Scores(np.array([confusion.sum(axis=1), confusion.sum(axis=0), confusion.diagonal()]), confusion)

    def plus(self, other: "Scores") -> "Scores":
        both = None if self.confusion is None or other.confusion is None else self.confusion + other.confusion
        return Scores(self.counts + other.counts, both)

    @property
    def by_class(self) -> list[ClassScore]:
        return [ClassScore(*counts) for counts in self.counts.T.tolist()]

    @property
    def tested(self) -> int:
        return int(self.counts[0].sum())

    @property
    def errors(self) -> int:
        return self.tested - int(self.counts[2].sum())

    @property
    def error(self) -> float:
        return self.errors / self.tested

    @property
    def commonest_class_error(self) -> float:
        return 1 - int(self.counts[0].max()) / self.tested


def evaluate(model: Model, cases: Cases, run: Run = QUIET) -> Scores:
    return Scores.of(cases.labels, model.classify(cases, run), len(model.schema.classes))
