"""Naive Bayes, with smoothed counts for nominal attributes and normals for continuous ones. Unknowns have no say."""

import numpy as np

from c45py.baselines.probabilities import softmax
from c45py.core.arrays import DoubleArray, IntArray
from c45py.core.cases import Cases
from c45py.core.schema import Kind
from c45py.model.predictions import Predictions


class NaiveBayes:
    """Its tables have a column for each class."""

    def __init__(self, cases: Cases, smoothing: float, variance_smoothing: float) -> None:
        counts = cases.class_counts()
        with np.errstate(divide="ignore"):  # a class with no cases is never given
            self.log_priors = np.log(counts / len(cases))
        self.log_chances: dict[int, DoubleArray] = {}
        self.normals: dict[int, tuple[DoubleArray, DoubleArray]] = {}
        widest = 0.0
        for number, attribute in enumerate(cases.schema.attributes):
            column = cases.values[:, number].astype(np.float64)
            known = ~np.isnan(column)
            column, labels = column[known], cases.labels[known]
            if attribute.kind is Kind.NOMINAL and len(column):
                table = np.full((len(attribute.values), len(counts)), smoothing)
                cells = column.astype(np.intp) * len(counts) + labels
                table += np.bincount(cells, minlength=table.size).reshape(table.shape)
                self.log_chances[number] = np.log(table / table.sum(axis=0))
            elif len(column) and np.ptp(column):
                self.normals[number] = _normals(column, labels, len(counts))
                widest = max(widest, float(column.var()))
        for _, variances in self.normals.values():
            variances += variance_smoothing * widest
        self.size = len(counts) * (1 + 2 * len(self.normals)) + sum(table.size for table in self.log_chances.values())

    def predict(self, cases: Cases) -> Predictions:
        scores = np.tile(self.log_priors, (len(cases), 1))
        for number, table in self.log_chances.items():
            # A value that the training cases' schema lacks joins the unknowns, in a row that adds nothing.
            rows = np.fmin(cases.values[:, number], len(table)).astype(np.intp)
            scores += np.vstack([table, np.zeros(len(self.log_priors))]).take(rows, axis=0)
        for number, (means, variances) in self.normals.items():
            terms = np.square(cases.values[:, number, None] - means) / variances + np.log(variances)
            scores -= np.where(np.isnan(terms), 0, terms / 2)
        return Predictions.likeliest(softmax(scores))


def _normals(values: DoubleArray, labels: IntArray, class_count: int) -> tuple[DoubleArray, DoubleArray]:
    """Each class's mean and variance. A class with no known value takes those of all the cases."""
    counts = np.bincount(labels, minlength=class_count)

    def by_class(figures: DoubleArray, otherwise: float) -> DoubleArray:
        return np.where(counts, np.bincount(labels, figures, class_count) / np.maximum(counts, 1), otherwise)

    means = by_class(values, float(values.mean()))
    return means, by_class(np.square(values - means[labels]), float(values.var()))
