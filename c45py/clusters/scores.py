"""How good a clustering is: by its own distances, and against the classes."""

import numpy as np

from c45py.clusters.space import Space, sample_rows
from c45py.core.arrays import DoubleArray, IntArray, LongArray
from c45py.core.cases import NO_LABEL, Cases

MOST_CASES_IN_SILHOUETTE = 2000


class Silhouettes:
    """Rousseeuw's silhouettes of any labelling of a space, among a sample of its cases if they are many."""

    def __init__(self, space: Space, seed: int) -> None:
        self.rows = sample_rows(space.size, MOST_CASES_IN_SILHOUETTE, seed)
        sample = space.take(self.rows)
        self.distances = space.metric.distances(sample.distance().table(sample.points))
        np.fill_diagonal(self.distances, 0)

    def of(self, labels: IntArray) -> DoubleArray:
        """Widths for `rows`, given their labels: 0 for a case that is alone, or has no other cluster to go to."""
        sizes = np.bincount(labels)
        own = ((sizes > 0).cumsum() - 1)[labels]
        sizes, each = sizes[sizes > 0], np.arange(len(own))
        if len(sizes) < 2:
            return np.zeros(len(own))
        sums = np.stack([self.distances[own == cluster].sum(axis=0, dtype=np.float64) for cluster in range(len(sizes))])
        within = sums[own, each] / np.maximum(sizes[own] - 1, 1)
        sums[own, each] = np.inf
        between = (sums / sizes[:, None]).min(axis=0)
        greater = np.maximum(within, between)
        return np.where(sizes[own] > 1, (between - within) / np.where(greater, greater, 1), 0)


def class_matrix(cases: Cases, labels: IntArray, k: int) -> LongArray:
    """How many cases of each class (rows) are in each cluster."""
    classes = len(cases.schema.classes)
    cells = (cases.labels.astype(np.int64) * k + labels)[cases.labels != NO_LABEL]
    return np.bincount(cells, minlength=classes * k).reshape(classes, k)


def adjusted_rand(matrix: LongArray) -> float:
    """Hubert and Arabie's index: 1 if the clusters are the classes, and about 0 if they agree only by chance."""
    both, by_class, by_cluster, pairs = (
        int((counts * (counts - 1) // 2).sum())
        for counts in (matrix, matrix.sum(axis=1), matrix.sum(axis=0), matrix.sum(keepdims=True))
    )
    room = pairs * (by_class + by_cluster) - 2 * by_class * by_cluster
    return 2 * (pairs * both - by_class * by_cluster) / room if room else 1.0
