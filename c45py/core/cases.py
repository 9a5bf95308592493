"""Cases in memory, as every learner takes them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, LongArray, SingleArray
from c45py.core.schema import Schema

NO_LABEL = -1
MOST_WEIGHT = MOST_COST = 1e9


@dataclass(frozen=True, eq=False)
class Cases:
    """A row for each case and a column for each attribute.

    A cell holds a continuous value (finite, never −0), or a nominal value's position in
    `Attribute.values`. It is NaN if the value is unknown or the attribute is ignored.

    Test cases may carry a schema whose collected attributes have gained values at the end.
    """

    schema: Schema
    values: SingleArray
    labels: IntArray
    """Each case's position in `Schema.classes`, or NO_LABEL where a command allows cases with no class."""
    lines: IntArray | None = None
    """The line on which each case starts, if they came from a file."""
    weights: SingleArray | None = None
    """How many cases each counts as, from 0 up, unless each counts as one."""
    costs: DoubleArray | None = None
    """What it costs to give a class (row) to a case of a class (column), unless every error costs 1."""

    def __len__(self) -> int:
        return len(self.values)

    @staticmethod
    def joined(schema: Schema, parts: Sequence["Cases"]) -> "Cases":
        """The values and classes of one part after another."""
        return Cases(schema, np.concatenate([p.values for p in parts]), np.concatenate([p.labels for p in parts]))

    def take(self, rows: AnyArray | slice) -> "Cases":
        """A copy of the cases at these positions, in this order; or a view of a slice of them."""
        lines = None if self.lines is None else self.lines[rows]
        weights = None if self.weights is None else self.weights[rows]
        return Cases(self.schema, self.values[rows], self.labels[rows], lines, weights, self.costs)

    @property
    def targets(self) -> DoubleArray:
        """The numbers to predict, with their origin; NaN where unknown."""
        return self.values[:, self.schema.target].astype(np.float64) + self.schema.target_attribute.origin

    def all_weights(self) -> DoubleArray:
        return np.ones(len(self)) if self.weights is None else self.weights.astype(np.float64)

    def target_moments(self, rows: AnyArray | slice = slice(None)) -> tuple[float, float]:
        """The mean and the standard deviation."""
        cells = self.values[rows, self.schema.target].astype(np.float64)
        first, weights = cells[0], None if self.weights is None else self.weights[rows].astype(np.float64)
        cells -= first  # so that equal targets have no spread at all
        mean = np.average(cells, weights=weights)
        spread = np.sqrt(np.average(np.square(cells - mean), weights=weights))
        return float(first + mean + self.schema.target_attribute.origin), float(spread)

    def class_counts(self) -> LongArray:
        return np.bincount(self.labels, minlength=len(self.schema.classes))

    def class_weights(self) -> DoubleArray:
        return np.bincount(self.labels, self.weights, len(self.schema.classes)).astype(np.float64)

    def class_shares(self) -> DoubleArray:
        weights = self.class_weights()
        return weights / float(weights.sum())
