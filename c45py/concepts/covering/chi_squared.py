"""The chi-squared distribution, as far as CN2's significance test needs it."""

import math
from functools import cache

HALVINGS = 60


def _tail(freedom: int, x: float) -> float:
    """The chance of exceeding x, which is a finite sum for whole degrees of freedom."""
    half = x / 2
    powers = (k / 2 for k in range(freedom % 2, freedom, 2))
    terms = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return terms + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)


@cache
def chi_squared_point(freedom: int, chance: float) -> float:
    """The value that is exceeded with this chance."""
    low, high = 0.0, 1.0
    while _tail(freedom, high) > chance:
        high *= 2
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _tail(freedom, middle) > chance else (low, middle)
    return high
