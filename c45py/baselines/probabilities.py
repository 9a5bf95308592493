"""What the learners that give each class a probability share."""

from collections.abc import Callable

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.workers import slices, streamed_map
from c45py.model.predictions import Predictions

CELLS_PER_BATCH = 1 << 21


def in_batches(
    probabilities_of: Callable[[SingleArray], DoubleArray],
    cases: Cases,
    width: int,
    costs: DoubleArray | None,
    run: Run = QUIET,
) -> Predictions:
    """Classify a few cases at a time, where each needs `width` cells of working memory."""
    probabilities = np.empty((len(cases), len(cases.schema.classes)))
    batches = slices(len(cases), 1 + CELLS_PER_BATCH // width)
    results = streamed_map(lambda batch: probabilities_of(cases.values[batch]), batches, run.jobs)
    for batch, result in zip(batches, results, strict=True):
        probabilities[batch] = result
        run.progress(Progress("Classifying", batch.stop, len(cases)))
    return Predictions.of(probabilities, costs)
