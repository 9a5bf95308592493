"""A cheap upper bound on what toggling each rule gains, so that few rules need their exact figure.

Call the smaller side of the rules (covered or not) n cases with e errors and k others, and the larger side m cases
with f errors and g others; h = (e + f)/2. Unrounded, and but for a constant, the exceptions cost

    X = n lg n − e lg e − k lg k + m lg m − f lg h − g lg(m − h).

A toggle moves z cases across, which changes each of n, e, k, m, f and g by at most z, h by z/2 and m − h by 3z/2.
While z is within `reach`, the sides keep their roles, each logarithm's argument keeps half its size, and g grows by
at most a half. Each term u·ln v has the second derivative 2u′v′/v − uv′²/v², and f ≤ 2h, so X leaves its tangent by
at most z²·(1/n + 1/e + 1/k + 1/m + 1.5/h + 3/(m − h) + 6.75g/(m − h)²)/ln 2. A rule beyond reach has no bound.

Rounding, with u = 2⁻²⁴: a side's rounded share ρ moves X by at most 1.45u·(errors + others/(1 − ρ)). Over both sides,
before and after the toggle, that is under u·(5·cases + 8gh/(m − h)). Parts of X, X itself and the length are rounded
before and after, and the rules' bits twice, which makes at most u·(6·length + 3·bits). `slack` covers these, and the
rounding of small figures; `bend` also takes up the rounding of whatever grows with z.
"""

import cython
import numpy as np

from c45py.core.arrays import SingleArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs
    from cython.cimports.c45py.rules.coverage import Coverage
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs
    from c45py.rules.coverage import Coverage

ROUNDING = cython.declare(Double, 2.0**-24)
LG_E = cython.declare(Double, 1.4426950408889634)
UNBOUNDED = cython.declare(Single, 1e30)


@cython.final
@cython.cclass
class Screen:
    def __init__(self, coverage: Coverage, costs: SingleArray) -> None:
        self.coverage = coverage
        self.costs: Singles = view(costs)
        self.greatest_cost: Double = float(np.abs(costs).max())
        self.bounds: Singles = scratch(len(costs), np.float32)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def bound_gains(
        self, cases: Int, covered: Int, missed: Int, size: Int, rule_bits: Double, length: Double
    ) -> cython.void:
        """Fill in `bounds` for a subset of `size` rules, which leaves `missed` cases of its class uncovered."""
        mostly_covered: Flag = 2 * covered > cases
        n: Double = cases - covered if mostly_covered else covered
        e: Double = missed if mostly_covered else self.coverage.false_positives
        f: Double = self.coverage.false_positives if mostly_covered else missed
        m: Double = cases - n
        k: Double = n - e
        g: Double = m - f
        h: Double = (e + f) / 2
        reach: Double = min(e / 2, k / 2, g / 2, (m - h) / 3, (m - n) / 2 - 1)
        if reach < 1:
            self._fill(0, 0, 0, -1, 0, 0)
            return

        # How X changes as one case joins the smaller side: one that is an error there, and one that was an error.
        shift: Double = LG_E * (g / (m - h) - f / h) / 2
        joining: Double = lg(n / m) + LG_E * (g / (m - h) - 1)
        new_error: Double = joining + lg((m - h) / e) + shift
        mended_error: Double = joining + lg(h / k) - shift
        per_right: Double = new_error if mostly_covered else -mended_error
        per_wrong: Double = mended_error if mostly_covered else -new_error

        bend: Double = LG_E * (1 / n + 1 / e + 1 / k + 1 / m + 1.5 / h + (3 + 6.75 * g / (m - h)) / (m - h))
        bend += 32 * ROUNDING * (fabs(per_right) + fabs(per_wrong) + bend)
        figures: Double = 6 * fabs(length) + 3 * fabs(rule_bits) + 16 * (self.greatest_cost + 64)
        slack: Double = ROUNDING * (5 * cases + 8 * g * h / (m - h) + figures)
        # The order of the rules is free: one fewer loses lg(size) bits of credit, and one more gains lg(size + 1).
        credit: Double = (lg(size) + lg(size + 1)) / 2
        slack += (lg(size + 1) - lg(size)) / 4
        self._fill(f32(per_right), f32(per_wrong), f32(bend), f32(reach), f32(credit), f32(slack))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fill(
        self, per_right: Single, per_wrong: Single, bend: Single, reach: Single, credit: Single, slack: Single
    ) -> cython.void:
        half: Single = 0.5
        unbounded: Single = UNBOUNDED
        rule: Int
        for rule in range(len(self.bounds)):
            right: Single = self.coverage.right[rule]
            wrong: Single = self.coverage.wrong[rule]
            moved: Single = right + wrong
            value: Single = per_right * right + per_wrong * wrong - half * (self.costs[rule] - credit)
            bound: Single = (-value if self.coverage.chosen[rule] else value) + bend * moved * moved + slack
            self.bounds[rule] = bound if moved <= reach else unbounded
