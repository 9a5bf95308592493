"""Samples of the cases, drawn with replacement. Neither their order nor a weight in place of copies changes one."""

import numpy as np

from c45py.core.arrays import AnyArray, view
from c45py.core.cases import Cases
from c45py.tree.training.presort import row_hashes

# Weights that average more than this are scaled down to it.
MOST_DRAWS_PER_CASE = 10


class Bootstrap:
    def __init__(self, cases: Cases, seed: int) -> None:
        self.cases, self.seed = cases.take(row_hashes(view(cases.values), cases.labels).argsort()), seed
        weights = self.cases.weights
        self._ends = None if weights is None else weights.cumsum(dtype=np.float64)
        self.size = len(cases) if self._ends is None else min(round(self._ends[-1]), MOST_DRAWS_PER_CASE * len(cases))

    def random(self, number: int) -> np.random.Generator:
        """The stream of one tree."""
        return np.random.default_rng([self.seed, number])

    def draw(self, random: np.random.Generator, count: int | None = None) -> AnyArray:
        """Positions in `cases`; by default as many as they weigh."""
        points = random.random(self.size if count is None else count)
        if self._ends is None:
            return (points * len(self.cases)).astype(np.intp)
        rows: AnyArray = self._ends[:-1].searchsorted(points * self._ends[-1], "right")
        return rows

    def counts(self, rows: AnyArray) -> AnyArray:
        return np.bincount(rows, minlength=len(self.cases)).astype(np.float64)
