"""The nearest neighbours of clusters under Ward's linkage."""

import cython
import numpy as np

from c45py.clusters.hierarchy.embedding import Embedding
from c45py.core.arrays import DoubleArray, LongArray, view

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


@cython.final
@cython.cclass
class WardSearch:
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
