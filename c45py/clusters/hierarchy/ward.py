"""Ward's linkage from the clusters' centroids, in linear memory.

Each round joins all the pairs that are each other's nearest. That brings no cluster nearer to a third, so
only those that have lost their neighbour look again. They do so together: a float32 matrix product rules
out nearly all the candidates, and the rest are measured in double precision.
"""

import numpy as np

from c45py.clusters.hierarchy.dendrogram import Join
from c45py.clusters.hierarchy.embedding import Embedding, embed
from c45py.clusters.hierarchy.ward_search import WardSearch
from c45py.clusters.space import Space, blocks
from c45py.core.arrays import DoubleArray, LongArray, view
from c45py.core.run import Progress, ProgressObserver
from c45py.core.workers import parallel_map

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
    search = WardSearch(clusters, sizes, neighbours, costs)
    shares = blocks(len(places), min(len(sizes), WIDEST_BLOCK))
    parallel_map(lambda block: search.scan(view(places[block]), view(left[block] @ right.T)), shares, jobs)
