"""Least squares for one continuous attribute on all the others."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from c45py.baselines.encoding import CONTINUOUS, Encoding, fit_encoding
from c45py.core.arrays import DoubleArray, FlagArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.student import t_tails
from c45py.core.workers import slices, streamed_map
from c45py.model.equations import FINEST_SHARE, Equation, round_centre, round_equation, rounded
from c45py.model.regression import LinearModel
from c45py.model.sums import Term
from c45py.model.tree import Tree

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
    p_value: float | None
    """The chance of an estimate so far from 0, if the term had no effect."""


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


class LeastSquares:
    """It solves the normal equations of the centred columns. Every case must have its target."""

    def __init__(self, cases: Cases, run: Run = QUIET) -> None:
        assert cases.schema.target is not None
        self.cases, self.run, self.weight = cases, run, float(cases.all_weights().sum())
        weights = None if cases.weights is None else cases.all_weights()
        self.encoding = encoding = fit_encoding(cases, [cases.schema.target], weights)
        self.level, self.spread = cases.target_moments()
        self.products, with_target = np.zeros((len(encoding.means),) * 2), np.zeros(len(encoding.means))
        for square, vector in self._each(cases, "Fitting", lambda x, y: (x.T @ x, y @ x)):
            self.products += square
            with_target += vector
        self.is_reference = (encoding.indicated != CONTINUOUS) & (np.diff(encoding.attributes, prepend=-1) != 0)
        sizes = np.sqrt(self.products.diagonal() + self.weight * encoding.means**2)
        self.basis, self.dependent = _orthonormal_basis(self.products, sizes, ~self.is_reference)
        self.slopes = self.basis.T @ (self.basis @ with_target)

    def regression(self, test: Cases | None = None) -> Regression:
        schema, basis, slopes = self.cases.schema, self.basis, self.slopes
        fit, freedom = self._goodness(self.cases), self.weight - len(basis) - 1
        origins = np.array([attribute.origin for attribute in schema.attributes])
        means = self.encoding.means + origins[self.encoding.attributes]
        estimates = [self.level - float(slopes @ means), *slopes.tolist()]
        spreads = [1 / self.weight + float(np.square(basis @ means).sum()), *np.square(basis).sum(axis=0).tolist()]
        terms = _terms(self.cases, self.encoding)
        coefficients = []
        for term, estimate, spread in zip([None, *terms], estimates, spreads, strict=True):
            error = fit.rmse * math.sqrt(spread * self.weight / freedom) if freedom > 0 else None
            if spread:
                coefficients.append(
                    Coefficient(term, estimate, error, t_tails(estimate / error, freedom) if error else None)
                )
        references = [terms[column] for column in np.flatnonzero(self.is_reference)]
        collinear = {terms[column]: [terms[part] for part in parts] for column, parts in self.dependent.items()}
        tested = self._goodness(test) if test else None
        return Regression(schema.target_attribute.name, coefficients, references, collinear, fit, tested)

    def model(self) -> LinearModel:
        schema, (attributes, indicated, means) = self.cases.schema, self.encoding
        spreads = np.sqrt(self.products.diagonal() / self.weight)
        slopes = self._shortest_slopes(spreads)
        columns = zip(*(each.tolist() for each in (attributes, indicated, slopes, means, spreads)), strict=True)
        terms = [Term._make(column) for column in columns]
        # A value that no training case has counts as unknown, and so as the mean of the others.
        for number in set(attributes[indicated != CONTINUOUS].tolist()):
            own = attributes == number
            unseen = set(range(len(schema.attributes[number].values))) - set(indicated[own].tolist())
            terms += [Term(number, value, float(slopes[own] @ means[own]), 0.0, 0.0) for value in unseen]
        terms.sort()
        centred = [
            term._replace(centre=round_centre(term.centre, FINEST_SHARE * term.part, schema.attributes[term.attribute]))
            for term in terms
        ]
        tolerance = FINEST_SHARE * self.spread
        equation = round_equation(self.level, centred, [term.centre for term in terms], tolerance, schema)
        return LinearModel.of(self.cases, Tree.blank(1, 1), {0: equation})

    def _shortest_slopes(self, spreads: DoubleArray) -> DoubleArray:
        """Collinear columns share their effect. The fit is the same, and safer for new cases in which they differ."""
        shared = [column for column, parts in self.dependent.items() if parts]
        idle = -self.basis.T @ (self.basis @ self.products[:, shared])
        idle[shared, range(len(shared))] = 1
        slopes: DoubleArray = self.slopes - idle @ np.linalg.lstsq(idle * spreads[:, None], self.slopes * spreads)[0]
        return slopes

    def _goodness(self, cases: Cases) -> GoodnessOfFit:
        squares = sum(self._each(cases, "Evaluating", lambda x, y: float(np.square(y - x @ self.slopes).sum())))
        mean_square, spread = squares / float(cases.all_weights().sum()), cases.target_moments()[1]
        return GoodnessOfFit(len(cases), math.sqrt(mean_square), 1 - mean_square / spread**2 if spread else None)

    def _each(self, cases: Cases, task: str, work: Callable[[DoubleArray, DoubleArray], Result]) -> Iterator[Result]:
        """A pass over the centred cases, a batch at a time, so that they are never all in memory."""

        def on_batch(part: slice) -> Result:
            batch = cases.take(part)
            rows, targets = self.encoding.centred(batch.values), batch.targets - self.level
            if batch.weights is None:
                return work(rows, targets)
            roots = np.sqrt(batch.all_weights())
            return work(rows * roots[:, None], targets * roots)

        parts = slices(len(cases), max(FEWEST_ROWS_PER_BATCH, CELLS_PER_BATCH // (len(self.encoding.means) + 1)))
        for done, result in enumerate(streamed_map(on_batch, parts, self.run.jobs), 1):
            self.run.progress(Progress(task, done, len(parts)))
            yield result


def mean_model(cases: Cases) -> LinearModel:
    mean, spread = cases.target_moments()
    return LinearModel.of(cases, Tree.blank(1, 1), {0: Equation(rounded(mean, FINEST_SHARE * spread))})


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
