"""The numbers that a model tree's equations may use: continuous attributes, and indicators of nominal values."""

import math
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.schema import Kind
from c45py.core.workers import slices
from c45py.model.equations import round_centre
from c45py.tree.training.prepared import usable_count

# A node takes time with the square of the columns. Tests can still use any attribute.
MOST_COLUMNS = 40
MOST_CANDIDATES = 400
CELLS_AT_ONCE = 1 << 20
# Of a column's spread.
CENTRE_TOLERANCE = 0.02
# The ridge penalty under which columns are chosen.
SELECTION_PENALTY = 5.0
FEW_VALUES = 10


class Regressors(NamedTuple):
    attribute: IntArray
    indicated: IntArray
    """The value that it indicates, or -1."""
    centre: DoubleArray
    scale: DoubleArray
    """A continuous attribute's spread. An indicator's is 1, so that a rare value's coefficient is shrunk the most."""

    def take(self, places: IntArray) -> "Regressors":
        return Regressors._make(array[places] for array in self)

    def standardised(self, values: SingleArray) -> DoubleArray:
        """An unknown counts as the centre, which for an indicator is 0."""
        cells = values.take(self.attribute, axis=1)
        rows: DoubleArray = np.where(self.indicated < 0, cells, cells == self.indicated) - self.centre
        rows /= self.scale
        rows[np.isnan(rows)] = 0
        return rows


NO_COLUMNS = Regressors(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0), np.zeros(0))


def useful_columns(cases: Cases, targets: DoubleArray, weights: DoubleArray) -> Regressors:
    """All that vary, or if they are many, those that forward selection takes first. The targets' mean is 0."""
    columns = _candidates(cases, targets, weights)
    values = [len(cases.schema.attributes[number].values) for number in columns.attribute.tolist()]
    hurdles = np.array([_chance_best(count / FEW_VALUES) for count in values])
    hurdles += _chance_best(usable_count(cases.schema) / MOST_COLUMNS)
    if (count := len(columns.attribute)) <= MOST_COLUMNS and not hurdles.any():
        return columns
    products = np.zeros((count + 2, count + 2))
    for part in slices(len(cases), CELLS_AT_ONCE // count):
        rows = np.c_[columns.standardised(cases.values[part]), targets[part], np.ones_like(targets[part])]
        rows *= np.sqrt(weights[part])[:, None]
        products += rows.T @ rows
    products[np.arange(count), np.arange(count)] += SELECTION_PENALTY
    chosen = [count + 1]
    for _ in range(MOST_COLUMNS):
        products -= np.outer(products[chosen[-1]], products[chosen[-1]] / products[chosen[-1], chosen[-1]])
        gains = np.square(products[count, :count]) / np.maximum(products.diagonal()[:count], SELECTION_PENALTY)
        gains -= hurdles * products[count, count] / weights.sum()
        gains[chosen[1:]] = -1
        if gains.max() < 0:
            break
        chosen.append(int(gains.argmax()))
    return columns.take(np.sort(chosen[1:]).astype(np.int32))


def _candidates(cases: Cases, targets: DoubleArray, weights: DoubleArray) -> Regressors:
    """Those that explain the most on their own."""
    found: list[tuple[int, int, float, float, float]] = []
    total = float(weights.sum())
    for number, attribute in enumerate(cases.schema.attributes):
        if attribute.kind is Kind.IGNORED:
            continue
        cells = cases.values[:, number].astype(np.float64)
        known = ~np.isnan(cells)
        cells, own, products = cells[known], weights[known], (weights * targets)[known]
        if not len(cells) or (not np.ptp(cells) and (attribute.kind is Kind.CONTINUOUS or known.all())):
            continue
        if attribute.kind is Kind.NOMINAL:
            sizes, sums = (np.bincount(cells.astype(np.intp), each) for each in (own, products))
            gains = np.square(sums) / (sizes * (1 - sizes / total) + SELECTION_PENALTY)
            found += [(number, value, 0, 1, gains[value]) for value in np.flatnonzero(sizes).tolist()]
            continue
        cells -= (mean := float(own @ cells / own.sum()))
        spread = float(np.sqrt(own @ np.square(cells) / total))
        centre = round_centre(mean, CENTRE_TOLERANCE * spread, attribute)
        found.append((number, -1, centre, spread, float(products @ cells / spread) ** 2 / (total + SELECTION_PENALTY)))
    attributes, indicated, centres, scales, gains = np.array(found, np.float64).reshape(-1, 5).T
    best = np.sort(np.argsort(-gains, kind="stable")[:MOST_CANDIDATES]).astype(np.int32)
    return Regressors(attributes.astype(np.int32), indicated.astype(np.int32), centres, scales).take(best)


def _chance_best(times: float) -> float:
    """What the best of so many times more candidates gains by chance, in units of the variance."""
    return 2 * math.log(max(times, 1))
