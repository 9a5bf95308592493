"""What the folds of a cross-validation say of a learner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class FoldScore(NamedTuple):
    """How one fold's model did on that fold's test cases."""

    cases: int
    errors: int
    size: int
    """A tree's nodes, or a ruleset's rules."""


class Estimate(NamedTuple):
    error: float
    """Each fold counts equally, as in release 8."""
    standard_error: float
    size: float


def estimate(scores: Sequence[FoldScore]) -> Estimate:
    cases, errors, sizes = np.array(scores).T
    rates = errors / cases
    return Estimate(float(rates.mean()), float(rates.std(ddof=1) / np.sqrt(len(rates))), float(sizes.mean()))
