"""Random samples of the cases. Neither their order nor a weight in place of copies changes one."""

import numpy as np

from c45py.core.arrays import AnyArray, view
from c45py.core.cases import Cases
from c45py.tree.counts import MOST_COPIES, is_contingency_table
from c45py.tree.training.presort import row_hashes

# Weights that average more than this are scaled down to it, unless they are a contingency table's counts.
MOST_COPIES_PER_CASE = 10
SUBSAMPLE = 0.5


class Sampler:
    def __init__(self, cases: Cases, seed: int) -> None:
        self.cases, self.seed = cases.take(row_hashes(view(cases.values), cases.labels).argsort()), seed
        weights = self.cases.weights
        self._ends = None if weights is None else weights.cumsum(dtype=np.float64)
        total, most = len(cases) if self._ends is None else round(self._ends[-1]), MOST_COPIES_PER_CASE * len(cases)
        if total > most and is_contingency_table(cases):
            most = max(most, MOST_COPIES)
        self.size = min(total, most)
        """How many cases they count as."""

    def random(self, number: int) -> np.random.Generator:
        """The stream of one tree."""
        return np.random.default_rng([self.seed, number])

    def draw(self, random: np.random.Generator, count: int) -> AnyArray:
        """Positions in `cases`, with replacement."""
        return self._rows(random.random(count) * self.size)

    def subsample(self, random: np.random.Generator) -> AnyArray:
        """How often each case is drawn, without replacement, which lets most trees be grown with no weights."""
        chances = random.random(self.size)
        places = np.flatnonzero(chances <= max(SUBSAMPLE, chances.min()))
        return np.bincount(self._rows(places + chances[places] / SUBSAMPLE % 1), minlength=len(self.cases))

    def _rows(self, points: AnyArray) -> AnyArray:
        if self._ends is None:
            return np.minimum(points.astype(np.intp), self.size - 1)
        rows: AnyArray = self._ends[:-1].searchsorted(points * (self._ends[-1] / self.size), "right")
        return rows
