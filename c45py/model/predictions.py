"""What any classifier says about a batch of cases."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, IntArray


class Predictions(NamedTuple):
    labels: IntArray
    confidence: AnyArray
    """NaN where no rule fired."""
    probabilities: AnyArray | None = None
    """A column for each class. Rules give none."""
    rules: IntArray | None = None
    """From a ruleset: the place of the rule that fired, or the number of rules if none did."""

    @staticmethod
    def likeliest(probabilities: AnyArray) -> "Predictions":
        """Each case gets the first class with the greatest probability."""
        labels = probabilities.argmax(axis=1).astype(np.int32)
        return Predictions(labels, probabilities[np.arange(len(labels)), labels], probabilities)
