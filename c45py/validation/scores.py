"""How well a model's answers match the known classes. A case counts as its weight."""

from functools import reduce
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.run import QUIET, Run
from c45py.core.workers import slices
from c45py.model.base import Model
from c45py.model.predictions import Predictions

if TYPE_CHECKING:
    from c45py.model.regression import RegressionModel
    from c45py.validation.curves import Curve, ProbabilityTally
    from c45py.validation.number_scores import NumberScores

# A larger matrix could not be read, and would grow with the square of the classes.
MOST_CLASSES_IN_MATRIX = 100
PROBABILITIES_AT_ONCE = 1 << 21

AnyScores: TypeAlias = "Scores | NumberScores"
"""`Scores` for a model of classes, and `NumberScores` for one of a number."""


class ClassScore(NamedTuple):
    cases: float
    predicted: float
    right: float

    @property
    def precision(self) -> float | None:
        return self.right / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.right / self.cases if self.cases else None


class Scores(NamedTuple):
    counts: AnyArray
    """A row for each field of ClassScore, and a column for each class. They are integers if the weights are."""
    confusion: AnyArray | None
    """How many cases of each class (rows) were given each class (columns), unless there are too many classes."""
    total_cost: float = 0.0
    squared_error: float = 0.0
    tallies: "tuple[ProbabilityTally, ...]" = ()

    @staticmethod
    def of(actual: IntArray, predicted: IntArray, classes: int, weights: AnyArray | None = None) -> "Scores":
        """The counts alone. Cases with no class are left out."""
        if not (known := actual != NO_LABEL).all():
            actual, predicted, weights = actual[known], predicted[known], None if weights is None else weights[known]
        kind = np.int64 if weights is None or not (weights % 1).any() else np.float64
        if classes > MOST_CLASSES_IN_MATRIX:
            rows = actual, predicted, np.where(actual == predicted, actual, classes)
            return Scores(np.array([np.bincount(labels, weights, classes)[:classes] for labels in rows], kind), None)
        confusion = np.bincount(actual * classes + predicted, weights, classes**2).astype(kind).reshape(classes, -1)
        return Scores(np.array([confusion.sum(axis=1), confusion.sum(axis=0), confusion.diagonal()]), confusion)

    @staticmethod
    def in_full(cases: Cases, predictions: Predictions, costs: DoubleArray | None) -> "Scores":
        from c45py.validation.curves import ProbabilityTally

        classes, known = len(cases.schema.classes), np.flatnonzero(cases.labels != NO_LABEL)
        scores = Scores.of(cases.labels, predictions.labels, classes, cases.weights)
        if not len(known):
            return scores
        actual, given, shares = cases.labels[known], predictions.labels[known], predictions.shares(classes)[known]
        weights = None if cases.weights is None else cases.weights[known]
        squares = np.einsum("ij,ij->i", shares, shares) - 2 * shares[np.arange(len(known)), actual] + 1
        total_cost, squared_error = (
            float(np.sum(each if weights is None else each * weights))
            for each in (given != actual if costs is None else costs[given, actual], squares)
        )
        tallies = (ProbabilityTally.of(actual, shares, weights),) if classes <= MOST_CLASSES_IN_MATRIX else ()
        return Scores(scores.counts, scores.confusion, total_cost, squared_error, tallies)

    def plus(self, other: "Scores") -> "Scores":
        from c45py.validation.curves import joined

        both = None if self.confusion is None or other.confusion is None else self.confusion + other.confusion
        sums = self.total_cost + other.total_cost, self.squared_error + other.squared_error
        return Scores(self.counts + other.counts, both, *sums, joined(self.tallies, other.tallies))

    @property
    def by_class(self) -> list[ClassScore]:
        return [ClassScore(*counts) for counts in self.counts.T.tolist()]

    @property
    def tested(self) -> float:
        total: float = self.counts[0].sum().item()
        return total

    @property
    def errors(self) -> float:
        total: float = (self.counts[0] - self.counts[2]).sum().item()
        return total

    @property
    def error(self) -> float:
        return self.errors / self.tested

    @property
    def commonest_class_error(self) -> float:
        return 1 - float(self.counts[0].max()) / self.tested

    @property
    def cost(self) -> float:
        """For each case, on average."""
        return self.total_cost / self.tested

    @property
    def balanced_accuracy(self) -> float:
        return float(np.mean([each.recall for each in self.by_class if each.recall is not None]))

    @property
    def brier(self) -> float:
        """The squared error of the probabilities, summed over the classes."""
        return self.squared_error / self.tested

    @property
    def curves(self) -> "dict[int, Curve]":
        from c45py.validation.curves import curves

        return dict(curves(self.tallies))

    @property
    def auc(self) -> float | None:
        """The mean over the classes, each against the rest."""
        from c45py.validation.curves import curves

        areas = [curve.area for _, curve in curves(self.tallies)]
        return sum(areas) / len(areas) if areas else None


def of_classes(scores: AnyScores) -> Scores:
    assert isinstance(scores, Scores)
    return scores


def of_numbers(scores: AnyScores) -> "NumberScores":
    assert not isinstance(scores, Scores)
    return scores


def pooled(one: AnyScores, other: AnyScores) -> AnyScores:
    return one.plus(of_classes(other)) if isinstance(one, Scores) else one.plus(of_numbers(other))


def count_errors(model: Model, cases: Cases, run: Run = QUIET) -> Scores:
    """The counts alone, which some models give far sooner."""
    return Scores.of(cases.labels, model.classify(cases, run), len(model.schema.classes), cases.weights)


def scores_of(model: Model, cases: Cases, predictions: Predictions) -> AnyScores:
    if model.schema.target is None:
        return Scores.in_full(cases, predictions, model.costs)
    from c45py.validation.number_scores import NumberScores

    return NumberScores.of(cases, predictions, float(cast("RegressionModel", model).means[0]))


def evaluate(model: Model, cases: Cases, run: Run = QUIET) -> AnyScores:
    if model.schema.target is not None:
        return scores_of(model, cases, model.predict(cases, run))
    batches = (cases.take(part) for part in slices(len(cases), 1 + PROBABILITIES_AT_ONCE // len(model.classes)))
    nothing = Scores.of(cases.labels[:0], cases.labels[:0], len(model.classes))
    return reduce(
        Scores.plus, (Scores.in_full(each, model.predict(each, run), model.costs) for each in batches), nothing
    )


def evaluate_sizes(model: Model, cases: Cases, run: Run = QUIET) -> dict[int, Scores]:
    """The counts and the cost of each of `model.by_size`."""
    found = {}
    for size, other in model.by_size.items():
        given = other.classify(cases, run)
        costs = given != cases.labels if model.costs is None else model.costs[given, cases.labels]
        total = float(np.sum(costs if cases.weights is None else costs * cases.weights))
        found[size] = Scores.of(cases.labels, given, len(model.classes), cases.weights)._replace(total_cost=total)
    return found
