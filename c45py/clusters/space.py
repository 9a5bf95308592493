"""Cases as points to be clustered."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from c45py.clusters.matrix import MatrixDistance
from c45py.clusters.scaling import Ranks, fit_ranks, ranked, with_equal_spreads
from c45py.core.arrays import AnyArray, LongArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.distance import Distance
from c45py.core.metric import Metric, fit_metric
from c45py.core.schema import Schema
from c45py.core.workers import slices, spans

# A table of separations with this many cells stays in the cache.
CELLS_PER_BLOCK = 1 << 20


class Space(NamedTuple):
    metric: Metric
    points: SingleArray
    value_counts: LongArray
    """How many values each nominal coordinate has; 0 for a continuous one."""
    ranks: tuple[Ranks, ...] = ()
    """The metric takes these attributes' percentile ranks for their values."""
    matrix: SingleArray | None = None
    """The distances, if they were given. A point is then the number of its row."""

    @property
    def size(self) -> int:
        return len(self.points)

    def take(self, rows: AnyArray) -> "Space":
        return self._replace(points=self.points[rows])

    def with_cases(self, values: SingleArray, jobs: int = 1) -> "Space":
        """Other rows of `Cases.values`, scaled as its own were."""
        return self._replace(points=self.metric.points(ranked(values, self.ranks, jobs), jobs))

    def distance(self) -> Distance | MatrixDistance:
        """To its own points."""
        return self.metric.distance_to(self.points) if self.matrix is None else MatrixDistance(self.matrix, self.points)

    def centre_distance(self, points: SingleArray) -> Distance:
        """A distance that leaves unknowns out. They would add the same to a case's distance from every centre."""
        return self.metric._replace(unknown_terms=np.zeros_like(self.metric.unknown_terms)).distance_to(points)

    def distinct(self, enough: int) -> int:
        """How many different points there are, counting no further than `enough`."""
        if not self.points.size:
            return min(self.size, 1)
        rows = self.points.view(f"V{self.points[0].nbytes}").ravel()
        seen: set[bytes] = set()
        for start, stop in spans(self.size, 1024):
            seen.update(rows[start:stop].tolist())
            if len(seen) >= enough:
                return enough
        return len(seen)


def space_of(
    cases: Cases, manhattan: bool = False, scale: str = "spread", jobs: int = 1, around_modes: bool = False
) -> Space:
    ranks = fit_ranks(cases, jobs) if scale == "rank" else ()
    values, counts = ranked(cases.values, ranks, jobs), value_counts(cases.schema)
    metric = fit_metric(replace(cases, values=values), manhattan=manhattan, scale=scale != "none", jobs=jobs)
    if scale in ("spread", "rank"):
        metric = with_equal_spreads(metric, values, counts, around_modes, jobs)
    return Space(metric, metric.points(values, jobs), counts[metric.attributes], ranks)


def matrix_space(matrix: SingleArray) -> Space:
    """As under Manhattan distance, its separations are the distances themselves, and have no centroids."""
    doubles, singles = np.zeros(0), np.zeros(0, np.float32)
    metric = Metric(np.zeros(0, np.int64), 0, doubles, doubles, singles, singles, manhattan=True)
    return Space(metric, np.arange(len(matrix), dtype=np.float32)[:, None], np.zeros(1, np.int64), matrix=matrix)


def value_counts(schema: Schema) -> LongArray:
    return np.array([len(attribute.values) for attribute in schema.attributes], np.int64)


def blocks(rows: int, columns: int) -> list[slice]:
    """The rows of a large table, a few at a time."""
    return slices(rows, max(1, CELLS_PER_BLOCK // columns))


def sample_rows(count: int, most: int, seed: int) -> LongArray:
    """All of `range(count)`, or one at random from each of `most` equal stretches, which suits sorted files."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    rows: LongArray = edges[:-1] + np.frombuffer(Random(seed).randbytes(4 * most), "<u4") % np.diff(edges)
    return rows
