"""Naive Bayes, with smoothed counts for nominal attributes and normals for continuous ones. Unknowns have no say."""

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind
from c45py.model.base import Model
from c45py.model.predictions import Predictions, softmax


class BayesModel(Model):
    """Its tables have a column for each class."""

    kind = "bayes"
    size_unit = "parameter"
    priors: DoubleArray
    nominal: list[int]
    log_chances: DoubleArray
    """A row for each value of each of the nominal attributes."""
    continuous: list[int]
    normals: DoubleArray
    """The means and the variances of each of the continuous attributes."""

    @property
    def size(self) -> int:
        return self.priors.size + self.log_chances.size + self.normals.size

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        with np.errstate(divide="ignore"):  # a class with no cases is never given
            scores = np.tile(np.log(self.priors), (len(cases), 1))
        start = 0
        for number in self.nominal:
            count = len(self.schema.attributes[number].values)
            # A value that the training cases' schema lacks joins the unknowns, in a row that adds nothing.
            table = np.vstack([self.log_chances[start + np.arange(count)], np.zeros(len(self.priors))])
            scores += table.take(np.fmin(cases.values[:, number], count).astype(np.intp), axis=0)
            start += count
        for number, (means, variances) in zip(self.continuous, self.normals, strict=True):
            terms = np.square(cases.values[:, number, None] - means) / variances + np.log(variances)
            scores -= np.where(np.isnan(terms), 0, terms / 2)
        return Predictions.of(softmax(scores), self.costs)


def fit_bayes(cases: Cases, smoothing: float, variance_smoothing: float) -> BayesModel:
    class_count = len(cases.schema.classes)
    log_chances, normals = {}, {}
    for number, attribute in enumerate(cases.schema.attributes):
        column = cases.values[:, number].astype(np.float64)
        known = ~np.isnan(column)
        column, labels = column[known], cases.labels[known]
        weights = None if cases.weights is None else cases.weights[known].astype(np.float64)
        if attribute.kind is Kind.NOMINAL and len(column):
            cells = column.astype(np.intp) * class_count + labels
            counts = np.bincount(cells, weights, minlength=len(attribute.values) * class_count)
            table = smoothing + counts.reshape(-1, class_count)
            log_chances[number] = np.log(table / table.sum(axis=0))
        elif len(column) and np.ptp(column):
            normals[number] = _normals(column, labels, weights, class_count, variance_smoothing)
    return BayesModel(
        schema=cases.schema,
        priors=cases.class_shares(),
        nominal=list(log_chances),
        log_chances=np.vstack([np.empty((0, class_count)), *log_chances.values()]),
        continuous=list(normals),
        normals=np.array(list(normals.values())),
    )


def _normals(
    values: DoubleArray, labels: IntArray, weights: DoubleArray | None, class_count: int, smoothing: float
) -> tuple[DoubleArray, DoubleArray]:
    """Each class's mean and variance. A class with no known value takes those of all the cases."""
    totals = np.bincount(labels, weights, class_count)
    mean = np.average(values, weights=weights)
    variance = np.average(np.square(values - mean), weights=weights)

    def by_class(figures: DoubleArray, otherwise: float) -> DoubleArray:
        sums = np.bincount(labels, figures if weights is None else figures * weights, class_count)
        return np.where(totals, sums / np.where(totals, totals, 1), otherwise)

    means = by_class(values, mean)
    return means, by_class(np.square(values - means[labels]), variance) + smoothing * variance
