"""What the learners that give each class a probability share."""

from collections.abc import Callable

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.workers import spans
from c45py.model.predictions import Predictions

CELLS_PER_BATCH = 1 << 21


def in_batches(
    probabilities_of: Callable[[SingleArray], DoubleArray], cases: Cases, width: int, costs: DoubleArray | None
) -> Predictions:
    """Classify a few cases at a time, where each needs `width` cells of working memory."""
    probabilities = np.empty((len(cases), len(cases.schema.classes)))
    for start, stop in spans(len(cases), 1 + CELLS_PER_BATCH // width):
        probabilities[start:stop] = probabilities_of(cases.values[start:stop])
    return Predictions.of(probabilities, costs)
