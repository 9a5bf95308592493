"""Whether one learner's errors over the folds differ from another's by more than chance."""

import math

from c45py.core.arrays import DoubleArray
from c45py.core.student import t_tails


def corrected_p_value(differences: DoubleArray, fold_count: int) -> float:
    """Nadeau and Bengio's corrected resampled t-test, two-sided, on the difference in each fold of each repeat.

    Folds share most of their training cases, so the variance of the mean gains the ratio of test to training cases.
    """
    count, mean = len(differences), float(differences.mean())
    variance = float(differences.var(ddof=1)) * (1 / count + 1 / (fold_count - 1))
    if not variance:
        return 0.0 if mean else 1.0
    return t_tails(mean / math.sqrt(variance), count - 1)
