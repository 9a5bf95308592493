"""The inner step of k-means: moving each case to its nearest centre.

Few cases need measuring. One whose nearest centre led the next by some margin stays where it is until the
centres have drifted by that much in all (Hamerly, 2010).
"""

import cython
import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import IntArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.clusters.tally import ClusterSums
    from cython.cimports.c45py.core.distance import Distance
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Longs,
        Single,
        Singles,
        SingleTable,
        f32,
        sqrt,
        trunc,
    )
else:
    from c45py.clusters.tally import ClusterSums
    from c45py.core.distance import Distance
    from c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Longs,
        Single,
        Singles,
        SingleTable,
        f32,
        sqrt,
        trunc,
    )

UNASSIGNED = cython.declare(Int, -1)
BATCH = cython.declare(Int, 240)  # cases measured together
INFINITY = cython.declare(Single, float("inf"))
# Margins are narrowed by this factor, which covers the rounding of float32 distances.
CAUTION = cython.declare(Double, 1 - 1e-4)


@cython.final
@cython.cclass
class Assigner:
    """Keeps the labels, and the clusters' totals, for one part of the cases."""

    tally = cython.declare(ClusterSums, visibility="readonly")
    sizes = cython.declare(Longs, visibility="readonly")
    distance: Distance
    points: SingleTable
    labels: Ints
    safe_until: Doubles
    batch: Ints
    separations: SingleTable
    nearest: Singles
    least: Singles
    next_least: Singles
    manhattan: Flag

    def __init__(self, space: Space, labels: IntArray, k: int) -> None:
        labels.fill(UNASSIGNED)
        self.tally = ClusterSums(space.points, space.value_counts, k)
        self.sizes = scratch(k, np.int64)
        self.distance = space.centre_distance(np.zeros((BATCH, space.points.shape[1]), np.float32))
        self.points = view(space.points)
        self.labels = view(labels)
        self.safe_until = scratch(space.size, np.float64)  # the drift up to which a case keeps its cluster
        self.batch = scratch(BATCH, np.int32)
        self.separations = scratch((k, BATCH), np.float32)
        self.nearest = scratch(BATCH, np.float32)  # as floats, so that one vectorised loop keeps all three
        self.least = scratch(BATCH, np.float32)
        self.next_least = scratch(BATCH, np.float32)
        self.manhattan = space.metric.manhattan

    def assign(self, centres: SingleTable, drifts: Doubles) -> int:
        """Move the cases, and say how many moved. `drifts` is how much each cluster's margins may have shrunk."""
        moved: Int = 0
        case: Int = 0
        total: Int = len(self.labels)
        with cython.nogil:
            while case < total:
                count: Int = 0
                while case < total and count < BATCH:
                    self.batch[count] = case
                    label: Int = self.labels[case]
                    count += label == UNASSIGNED or self.safe_until[case] <= drifts[label]
                    case += 1
                self._rank(centres, count)
                moved += self._settle(drifts, count)
        return moved

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def move(self, case: Int, cluster: Int) -> cython.void:
        if self.labels[case] != UNASSIGNED:
            self.tally.add(case, self.labels[case], -1)
            self.sizes[self.labels[case]] -= 1
        self.tally.add(case, cluster, 1)
        self.sizes[cluster] += 1
        self.labels[case], self.safe_until[case] = cluster, 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rank(self, centres: SingleTable, count: Int) -> cython.void:
        """Find the nearest two centres to each case of the batch."""
        i: Int
        cluster: Int
        for i in range(count):
            self.distance.put(i, self.points, self.batch[i])
            self.least[i] = self.next_least[i] = INFINITY
        for cluster in range(len(centres)):
            self.distance.measure(centres, cluster, count, self.separations, cluster)
            number: Single = f32(cluster)
            for i in range(count):
                separation: Single = self.separations[cluster, i]
                least: Single = self.least[i]
                nearest: Single = self.nearest[i]
                self.nearest[i] = number if separation < least else nearest
                self.next_least[i] = min(self.next_least[i], max(least, separation))
                self.least[i] = min(least, separation)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, drifts: Doubles, count: Int) -> Int:
        moved: Int = 0
        i: Int
        for i in range(count):
            case: Int = self.batch[i]
            label: Int = self.labels[case]
            least: Double = self.least[i]
            next_least: Double = self.next_least[i]
            # A tie moves nothing, so the iterations cannot go round in a circle.
            if label == UNASSIGNED or self.separations[label, i] > least:
                label = trunc(self.nearest[i])
                self.move(case, label)
                moved += 1
            if not self.manhattan:
                least, next_least = sqrt(least), sqrt(next_least)
            self.safe_until[case] = drifts[label] + CAUTION * next_least - least
        return moved
