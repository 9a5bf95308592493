"""Student's t distribution."""

import math

MOST_STEPS = 10_000


def t_tails(t: float, freedom: float) -> float:
    """The chance that Student's t is further than this from 0."""
    if not t * t or math.isinf(t * t):
        return float(not t * t)
    a, x, rest = freedom / 2, freedom / (freedom + t * t), t * t / (freedom + t * t)
    logarithm = math.lgamma(a + 0.5) - math.lgamma(a) - math.lgamma(0.5) - a * math.log1p(t * t / freedom)
    front = math.exp(logarithm) * math.sqrt(rest)
    if x < (a + 1) / (a + 2.5):
        return front * _beta_fraction(a, 0.5, x) / a
    return 1 - front * _beta_fraction(0.5, a, rest) / 0.5


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, MOST_STEPS):
        m = step // 2
        term = x * (-(a + m) * (a + b + m) if step % 2 else m * (b - m)) / ((a + step - 1) * (a + step))
        upper, lower = (1 + term / upper) or 1e-300, 1 / ((1 + term * lower) or 1e-300)
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return 1 / value
