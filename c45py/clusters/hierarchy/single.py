"""Single linkage, from the order in which Prim's spanning tree reaches the cases (Müllner, 2011)."""

import numpy as np

from c45py.clusters.hierarchy.dendrogram import Join
from c45py.clusters.space import Space
from c45py.core.arrays import view
from c45py.core.run import Progress, ProgressObserver


def single_joins(space: Space, progress: ProgressObserver) -> list[Join]:
    # The cases not yet reached fill the front of `distance`, of `outside` and of `gaps`.
    distance, points = space.distance(), view(space.points)
    outside = list(range(space.size))
    gaps = np.full(space.size, np.inf, np.float32)
    row = np.empty((1, space.size), np.float32)
    order, heights = [], []
    place = 0
    for left in reversed(range(space.size)):
        if left % 256 == 0:
            progress(Progress("Joining clusters", 1 - (left / space.size) ** 2, 1))
        case = outside[place]
        order.append(case)
        heights.append(gaps[place])
        outside[place], gaps[place] = outside[left], gaps[left]
        distance.put(place, points, outside[place])
        if left:
            distance.measure(points, case, left, view(row), 0)
            front = gaps[:left]
            place = int(np.minimum(front, row[0, :left], out=front).argmin())
    return list(map(Join, order, order[1:], space.metric.distances(np.array(heights[1:], np.float64)).tolist()))
