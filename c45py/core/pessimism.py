"""The pessimistic error, by which both trees and rules are pruned (Quinlan 1993, chapter 4)."""

import cython

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Single, exp, f32, log, sqrt
else:
    from c45py.core.machine import Double, Single, exp, f32, log, sqrt

# The upper tail of the normal distribution, between whose points release 8 interpolates.
TAIL_AREAS = (0.0, 0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1.0)
DEVIATES = (4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0.0)

# Fractional cases make error counts inexact, so "none" and "one" have some slack.
NO_ERRORS = cython.declare(Double, 1e-6)
ONE_ERROR = cython.declare(Double, 0.9999)
# Where nearly every case is wrong, this share of the others is taken to be wrong too.
HOPELESS_SHARE = cython.declare(Double, 0.67)


def normal_deviate(confidence: float) -> float:
    areas = [f32(area) for area in TAIL_AREAS]
    above = next(i for i, area in enumerate(areas) if area >= confidence)
    start, end = f32(DEVIATES[above - 1]), f32(DEVIATES[above])
    rise = f32(f32(end - start) * f32(confidence - areas[above - 1]))
    return f32(start + f32(rise / f32(areas[above] - areas[above - 1])))


@cython.final
@cython.cclass
class PessimisticError:
    """The upper confidence limit of an error count, at a level given in percent (above 0, up to 100)."""

    def __init__(self, percent: float) -> None:
        confidence = f32(f32(percent) / 100.0)
        deviate = normal_deviate(confidence)
        self.log_confidence = log(confidence)
        self.deviate_squared = f32(deviate * deviate)

    def extra_errors(self, weight: Single, errors: Single) -> Single:
        """How many errors to expect beyond those seen among cases of this weight."""
        n: Double = weight
        if errors < ONE_ERROR:
            # The exact binomial limit for no error, and a straight line from there to one error.
            for_none: Single = f32(n * (1 - exp(self.log_confidence / n))) if n > 0 else 0.0
            if errors < NO_ERRORS:
                return for_none
            return f32(for_none + f32(errors * f32(self.extra_errors(weight, 1.0) - for_none)))
        e: Double = errors + 0.5
        if e >= n:
            return f32(HOPELESS_SHARE * f32(n - errors))
        q: Double = self.deviate_squared
        rate: Single = f32((e + q / 2 + sqrt(q * (e * (1 - e / n) + q / 4))) / f32(n + q))
        return f32(f32(n * rate) - errors)
