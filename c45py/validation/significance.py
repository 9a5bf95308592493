"""Whether one learner's errors over the folds differ from another's by more than chance."""

import math

import numpy as np

from c45py.core.arrays import DoubleArray


def corrected_p_value(differences: DoubleArray, fold_count: int) -> float:
    """Nadeau and Bengio's corrected resampled t-test, two-sided, on the difference in each fold of each repeat.

    Folds share most of their training cases, so the variance of the mean gains the ratio of test to training cases.
    """
    count, mean = len(differences), float(differences.mean())
    variance = float(differences.var(ddof=1)) * (1 / count + 1 / (fold_count - 1))
    if not variance:
        return 0.0 if mean else 1.0
    return t_tails(mean / math.sqrt(variance), count - 1)


def t_tails(t: float, freedom: int) -> float:
    """The chance that Student's t is further than this from 0, which is a finite sum for whole degrees of freedom."""
    angle = math.atan(abs(t) / math.sqrt(freedom))
    odd = freedom % 2
    powers = np.arange(odd, freedom - 1, 2)
    factors = np.cumprod(np.where(powers > 1, 1 - 1 / np.maximum(powers, 1), 1))
    series = math.sin(angle) * float(factors @ math.cos(angle) ** powers)
    return max(0.0, 1 - ((angle + series) * 2 / math.pi if odd else series))
