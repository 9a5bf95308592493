"""Least squares for one continuous attribute on all the others."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from c45py.baselines.encoding import CONTINUOUS, Encoding, fit_encoding
from c45py.core.arrays import DoubleArray, FlagArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import refuse_weights
from c45py.core.run import Progress, ProgressObserver, ignore
from c45py.core.workers import spans, streamed_map

Result = TypeVar("Result")

CELLS_PER_BATCH = 1 << 17
FEWEST_ROWS_PER_BATCH = 1024
# Values are held as float32, so a sum that is exact in the file is off by about this share of its parts.
ROUNDING = 2.0**-23
# A column has a part in another if it accounts for this share of the other's spread.
SMALLEST_PART = 1e-4


class RegressionTerm(NamedTuple):
    attribute: str
    value: str | None
    """The nominal value that the term indicates."""

    def __str__(self) -> str:
        return self.attribute if self.value is None else f"{self.attribute} = {self.value}"


class Coefficient(NamedTuple):
    term: RegressionTerm | None
    """None for the intercept."""
    estimate: float
    standard_error: float | None
    """None if there are no more cases than coefficients."""


class GoodnessOfFit(NamedTuple):
    cases: int
    rmse: float
    r_squared: float | None
    """None if the target does not vary."""


class Regression(NamedTuple):
    target: str
    coefficients: list[Coefficient]
    references: list[RegressionTerm]
    """Each nominal attribute's first value, which the coefficients of its others are measured from."""
    collinear: dict[RegressionTerm, list[RegressionTerm]]
    """Each column that was left out, and the earlier ones that it is a linear function of; none if it is constant."""
    training: GoodnessOfFit
    test: GoodnessOfFit | None


def regress(
    training: Cases, target: int, test: Cases | None = None, jobs: int = 1, progress: ProgressObserver = ignore
) -> Regression:
    """Solve the normal equations of the centred columns. Every case must have its target."""
    refuse_weights(training.weights, "regression")
    encoding = fit_encoding(training, [target])
    count, level = len(training), float(training.values[:, target].mean(dtype=np.float64))
    rows = _EncodedRows(encoding, target, level, jobs, progress)
    products, with_target = rows.products(training)
    nominal = encoding.indicated != CONTINUOUS
    is_reference = nominal & (np.diff(encoding.attributes, prepend=-1) != 0)
    sizes = np.sqrt(products.diagonal() + count * encoding.means**2)
    basis, dependent = _orthonormal_basis(products, sizes, ~is_reference)
    slopes = basis.T @ (basis @ with_target)

    fit = rows.fit(training, slopes)
    freedom = count - len(basis) - 1
    origins = np.array([attribute.origin for attribute in training.schema.attributes])
    means = encoding.means + origins[encoding.attributes]
    estimates = [level + float(origins[target] - slopes @ means), *slopes.tolist()]
    spreads = [1 / count + float(np.square(basis @ means).sum()), *np.square(basis).sum(axis=0).tolist()]
    terms = _terms(training, encoding)
    coefficients = [
        Coefficient(term, estimate, fit.rmse * math.sqrt(spread * count / freedom) if freedom > 0 else None)
        for term, estimate, spread in zip([None, *terms], estimates, spreads, strict=True)
        if spread
    ]
    references = [terms[column] for column in np.flatnonzero(is_reference)]
    collinear = {terms[column]: [terms[part] for part in parts] for column, parts in dependent.items()}
    name = training.schema.attributes[target].name
    return Regression(name, coefficients, references, collinear, fit, rows.fit(test, slopes) if test else None)


def _terms(cases: Cases, encoding: Encoding) -> list[RegressionTerm]:
    attributes = [cases.schema.attributes[number] for number in encoding.attributes]
    return [
        RegressionTerm(attribute.name, None if value == CONTINUOUS else attribute.values[value])
        for attribute, value in zip(attributes, encoding.indicated.tolist(), strict=True)
    ]


def _orthonormal_basis(
    products: DoubleArray, sizes: DoubleArray, wanted: FlagArray
) -> tuple[DoubleArray, dict[int, list[int]]]:
    """Gram-Schmidt on the wanted columns in order, from their products alone.

    Gives a row of weights over the columns for each one that adds a direction, and for each that adds none,
    the columns that it is made of. `sizes` are the columns' lengths before they were centred.
    """
    basis = np.zeros_like(products)
    lengths = np.sqrt(products.diagonal())
    rank = 0
    dependent = {}
    for column in np.flatnonzero(wanted).tolist():
        earlier = basis[:rank, :column]
        shadow = earlier @ products[column, :column]
        weights = shadow @ earlier
        remainder = math.sqrt(max(products[column, column] - shadow @ shadow, 0))
        if remainder <= ROUNDING * (sizes[column] + np.abs(weights) @ sizes[:column]):
            parts = np.abs(weights) * lengths[:column] > max(SMALLEST_PART * lengths[column], ROUNDING * sizes[column])
            dependent[column] = np.flatnonzero(parts).tolist()
        else:
            basis[rank, : column + 1] = np.append(-weights, 1) / remainder
            rank += 1
    return basis[:rank], dependent


class _EncodedRows(NamedTuple):
    """Passes over the encoded cases, a batch at a time, so that they are never all in memory."""

    encoding: Encoding
    target: int
    level: float
    """The target's mean over the training cases."""
    jobs: int
    progress: ProgressObserver

    def products(self, cases: Cases) -> tuple[DoubleArray, DoubleArray]:
        """The sums of the columns' products with each other, and with the target."""
        width = len(self.encoding.means)
        products, with_target = np.zeros((width, width)), np.zeros(width)
        for square, vector in self._each(cases, "Fitting", lambda x, y: (x.T @ x, y @ x)):
            products += square
            with_target += vector
        return products, with_target

    def fit(self, cases: Cases, slopes: DoubleArray) -> GoodnessOfFit:
        squares = sum(self._each(cases, "Evaluating", lambda x, y: float(np.square(y - x @ slopes).sum())))
        targets = cases.values[:, self.target].astype(np.float64)
        mean_square = squares / len(cases)
        r_squared = 1 - mean_square / float(targets.var()) if np.ptp(targets) else None
        return GoodnessOfFit(len(cases), math.sqrt(mean_square), r_squared)

    def _each(self, cases: Cases, task: str, work: Callable[[DoubleArray, DoubleArray], Result]) -> Iterator[Result]:
        def on_batch(values: SingleArray) -> Result:
            return work(self.encoding.centred(values), values[:, self.target].astype(np.float64) - self.level)

        size = max(FEWEST_ROWS_PER_BATCH, CELLS_PER_BATCH // (len(self.encoding.means) + 1))
        batches = [cases.values[start:stop] for start, stop in spans(len(cases), size)]
        for done, result in enumerate(streamed_map(on_batch, batches, self.jobs), 1):
            self.progress(Progress(task, done, len(batches)))
            yield result
