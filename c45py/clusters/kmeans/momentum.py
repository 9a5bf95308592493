"""Short cuts for k-means on very many cases, where a few keep moving for hundreds of iterations."""

import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.metric import Metric

# A run ends when the centres' squared shifts add up to less than this share of the attributes' mean variance.
TOLERANCE = 5e-5
# Where groups run into each other, the centres creep the same way again and again, and momentum gets them
# there several times sooner. It may raise the error for a while, so a run ends without it.
CREEPING_SHARE = 0.01  # of the cases, still moving
COASTING_ITERATIONS = range(6, 80)
OVERSHOOT, MOMENTUM = 2, 0.85
COASTED_TOLERANCE = 3e-4


class Momentum:
    def __init__(self, space: Space) -> None:
        self.space, metric = space, space.metric
        usual_distance = metric.distances(metric.unknown_terms[: metric.continuous].sum(dtype=np.float64))
        self.variance = float(usual_distance) ** 2 / 2 / max(metric.continuous, 1)
        self.tolerance = TOLERANCE
        self.stride: SingleArray | None = None

    def step(self, centres: SingleArray, middles: SingleArray, iteration: int, moved: int) -> tuple[SingleArray, bool]:
        """The next centres, given the middles of the clusters that these formed, and whether to stop instead."""
        settled = bool(
            np.square(shifts_between(centres, middles, self.space.metric)).sum() < self.tolerance * self.variance
        )
        last, self.stride = self.stride, None
        creeping = last is not None or moved > CREEPING_SHARE * self.space.size
        if settled or not creeping or iteration not in COASTING_ITERATIONS:
            return middles, settled and last is None
        self.tolerance = COASTED_TOLERANCE
        self.stride = OVERSHOOT * (middles - centres) + (0 if last is None else MOMENTUM * last)
        return np.where(self.space.value_counts, middles, centres + self.stride), False


def shifts_between(old: SingleArray, new: SingleArray, metric: Metric) -> DoubleArray:
    """How far each centre has moved."""
    return metric.distances(metric.paired(new, old, np.arange(len(old), dtype=np.int32)))
