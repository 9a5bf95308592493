"""Ward's linkage from the clusters' centroids, in linear memory.

Each round joins all the pairs that are each other's nearest. That brings no cluster nearer to a third, so
only those that have lost their neighbour look again. They do so together: a float32 matrix product rules
out nearly all the candidates, and the rest are measured in double precision.
"""

import cython
import numpy as np

from c45py.clusters.dendrogram import Join
from c45py.clusters.embedding import Embedding, embed
from c45py.clusters.space import Space, blocks
from c45py.core.arrays import DoubleArray, LongArray, view
from c45py.core.events import Progress, ProgressObserver
from c45py.core.workers import parallel_map

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Longs,
        Single,
        Singles,
        SingleTable,
        f32,
    )
else:
    from c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Longs, Single, Singles, SingleTable, f32

STRETCH = cython.declare(Int, 128)  # candidates ruled out together
CAUTION = cython.declare(Double, 1 + 1e-5)
EPSILON = 2.0**-23
WIDEST_BLOCK = 1 << 15  # a product with fewer rows than this leaves would be slow


def ward_joins(space: Space, jobs: int, progress: ProgressObserver) -> list[Join]:
    centroids, signs, spreads = embed(space)
    names, sizes = np.arange(space.size), np.ones(space.size)
    neighbours, costs = np.zeros(space.size, np.int64), np.zeros(space.size)
    stale = np.ones(space.size, np.bool_)
    joins: list[Join] = []
    while len(names) > 1:
        progress(Progress("Joining clusters", len(joins), space.size))
        _renew(np.flatnonzero(stale), Embedding(centroids, signs, spreads), sizes, neighbours, costs, jobs)
        places = np.arange(len(names))
        kept = np.flatnonzero((neighbours[neighbours] == places) & (places < neighbours))
        if not len(kept):  # ties can point round in a circle
            kept = costs.argmin(axis=0, keepdims=True)
        gone = neighbours[kept]
        heights = np.sqrt(2 * np.maximum(costs[kept], 0))
        joins += map(Join, names[kept].tolist(), names[gone].tolist(), heights.tolist())

        sizes[kept] += sizes[gone]
        share = sizes[gone] / sizes[kept]
        centroids[kept] += share[:, None] * (centroids[gone] - centroids[kept])
        spreads[kept] = (1 - share) ** 2 * spreads[kept] + share**2 * spreads[gone]

        changed, alive = np.zeros(len(names), np.bool_), np.ones(len(names), np.bool_)
        changed[kept] = changed[gone] = True
        alive[gone] = False
        stale, neighbours = changed[neighbours][alive], (alive.cumsum() - 1)[neighbours[alive]]
        centroids, spreads = centroids[alive], spreads[alive]
        names, sizes, costs = names[alive], sizes[alive], costs[alive]
    return joins


def _renew(
    places: LongArray, clusters: Embedding, sizes: DoubleArray, neighbours: LongArray, costs: DoubleArray, jobs: int
) -> None:
    """Find the neighbours and costs at these places."""
    centroids, signs, spreads = clusters
    # left[i] · right[j] is the separation of two clusters, less the most that float32 could add to it.
    slack = 2 * (len(signs) + 8) * EPSILON
    own = np.square(centroids) @ (signs - slack) + spreads * (1 - slack)
    right = np.ones((len(sizes), len(signs) + 2), np.float32)
    right[:, :-2], right[:, -1] = centroids, own
    left = np.ones((len(places), len(signs) + 2), np.float32)
    left[:, :-2], left[:, -2] = centroids[places] * (-2 * signs), own[places]
    search = _Search(clusters, sizes, neighbours, costs)
    shares = blocks(len(places), min(len(sizes), WIDEST_BLOCK))
    parallel_map(lambda block: search.scan(view(places[block]), view(left[block] @ right.T)), shares, jobs)


@cython.final
@cython.cclass
class _Search:
    """Finds the neighbour whose joining a cluster would add least to the squared error, and that cost."""

    centroids: DoubleTable
    signs: Doubles
    spreads: Doubles
    inverses: Doubles
    rough_inverses: Singles
    neighbours: Longs
    costs: Doubles

    def __init__(self, clusters: Embedding, sizes: DoubleArray, neighbours: LongArray, costs: DoubleArray) -> None:
        centroids, signs, spreads = clusters
        self.centroids, self.signs, self.spreads = view(centroids), view(signs), view(spreads)
        self.inverses, self.rough_inverses = view(1 / sizes), view((1 / sizes).astype(np.float32))
        self.neighbours, self.costs = view(neighbours), view(costs)

    def scan(self, places: Longs, floors: SingleTable) -> None:
        """`floors` has a row for each place, with a lower bound on its separation from each cluster."""
        count: Int = len(self.costs)
        row: Int
        other: Int
        with cython.nogil:
            for row in range(len(places)):
                place: Int = places[row]
                # In a sorted file the next case is a good first guess.
                self.neighbours[place] = place + 1 if place + 1 < count else place - 1
                self.costs[place] = self._cost(place, self.neighbours[place])
                inverse: Single = self.rough_inverses[place]
                start: Int = 0
                while start < count:
                    stop: Int = min(start + STRETCH, count)
                    limit: Single = f32(CAUTION * max(self.costs[place], 0))
                    hopeful: Flag = False
                    for other in range(start, stop):
                        hopeful |= floors[row, other] <= f32(limit * f32(inverse + self.rough_inverses[other]))
                    for other in range(start, stop if hopeful else start):
                        if floors[row, other] <= f32(limit * f32(inverse + self.rough_inverses[other])):
                            self._consider(place, other)
                            limit = f32(CAUTION * max(self.costs[place], 0))
                    start = stop

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _consider(self, place: Int, other: Int) -> cython.void:
        # Both ends of a pair rank a tie alike, so that many equal cases pair off in one round.
        wins_tie: Flag = place ^ other < place ^ self.neighbours[place]
        if other != place and (wins_tie or self.costs[place] > 0):
            cost: Double = self._cost(place, other)
            if cost < self.costs[place] or (cost == self.costs[place] and wins_tie):
                self.neighbours[place], self.costs[place] = other, cost

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _cost(self, first: Int, second: Int) -> Double:
        separation: Double = self.spreads[first] + self.spreads[second]
        j: Int
        for j in range(len(self.signs)):
            difference: Double = self.centroids[first, j] - self.centroids[second, j]
            separation += self.signs[j] * difference * difference
        return separation / (self.inverses[first] + self.inverses[second])
