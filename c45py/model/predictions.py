"""What any model says about a batch of cases."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray

# Expected costs within this ratio differ only by rounding. Balanced costs make such ties common.
TIED_COSTS = 1 + 1e-12


class Predictions(NamedTuple):
    labels: IntArray
    confidence: AnyArray
    """The probability of the class that is given. NaN where no rule fired."""
    probabilities: AnyArray | None = None
    """A column for each class. Rules give none."""
    rules: IntArray | None = None
    """From a ruleset: the place of the rule that fired, or the number of rules if none did."""
    numbers: DoubleArray | None = None
    """From a model of a continuous target, whose labels are all 0."""

    @staticmethod
    def of(probabilities: AnyArray, costs: DoubleArray | None = None) -> "Predictions":
        """Each case gets the first class of least expected cost, which without costs is the likeliest."""
        merits = probabilities
        if costs is not None:
            # Not `@`, whose rounding varies with a row's place in the batch.
            expected = np.einsum("ct,gt->cg", probabilities, costs)
            merits = expected <= expected.min(axis=1, keepdims=True) * TIED_COSTS
        return Predictions.given(merits.argmax(axis=1).astype(np.int32), probabilities)

    @staticmethod
    def given(labels: IntArray, probabilities: AnyArray) -> "Predictions":
        return Predictions(labels, probabilities[np.arange(len(labels)), labels], probabilities)

    def shares(self, classes: int) -> AnyArray:
        """The probabilities. The other classes share what a rule's confidence leaves; with no rule, all are equal."""
        if self.probabilities is not None:
            return self.probabilities
        confidence = np.nan_to_num(self.confidence.astype(np.float64), nan=1 / classes)
        shares = np.repeat((1 - confidence[:, None]) / max(classes - 1, 1), classes, axis=1)
        shares[np.arange(len(shares)), self.labels] = confidence
        return shares


def softmax(scores: DoubleArray) -> DoubleArray:
    """Each row's exponentials, as shares of their sum."""
    shares: DoubleArray = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
