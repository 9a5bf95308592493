"""A cheap upper bound on what toggling each busy rule gains, so that few rules need their exact figure.

Call the smaller side of the rules (covered or not) n cases with e errors and k others, and the larger side m cases
with f errors and g others; h = (e + f)/2. Unrounded, and but for a constant, the exceptions cost

    X = n lg n − e lg e − k lg k + m lg m − f lg h − g lg(m − h).

A toggle moves z cases across, which changes each of n, e, k, m, f and g by at most z, h by z/2 and m − h by 3z/2.
While z is within `reach`, the sides keep their roles, each logarithm's argument keeps half its size, and g grows by
at most a half. Each term u·ln v has the second derivative 2u′v′/v − uv′²/v², and f ≤ 2h, so X leaves its tangent by
at most z²·(1/n + 1/e + 1/k + 1/m + 1.5/h + 3/(m − h) + 6.75g/(m − h)²)/ln 2. A rule beyond reach has no bound.

Rounding, with u = 2⁻²⁴: a side's rounded share ρ moves X by at most 1.45u·(errors + others/(1 − ρ)). Over both sides,
before and after the toggle, that is under u·(5·cases + 8gh/(m − h)); rounding X and its parts adds 4u·X, and the
bound's own sum u·X. `slack` covers these, and `bend` also takes up the rounding of whatever grows with z.

That gives a floor under X. The bound follows from it by the same roundings as the gain does from X,
and rounding keeps order.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs
    from cython.cimports.c45py.rules.selection.toggles import Toggles
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs
    from c45py.rules.selection.toggles import Toggles

ROUNDING = cython.declare(Double, 2.0**-24)
LG_E = cython.declare(Double, 1.4426950408889634)
UNBOUNDED = cython.declare(Single, 1e30)


@cython.final
@cython.cclass
class ToggleBounds:
    def __init__(self, toggles: Toggles) -> None:
        self.toggles = toggles
        self.bounds: Singles = scratch(len(toggles.costs), np.float32)
        self.exceptions = self.per_right = self.per_wrong = self.bend = self.slack = 0.0
        self.leaving_reach = self.joining_reach = 0.0

    def fit_tangent(
        self, cases: Int, covered: Int, false_positives: Int, missed: Int, exceptions: Single
    ) -> cython.void:
        """For a subset that leaves `missed` cases of its class uncovered, and whose X is `exceptions`."""
        mostly_covered: Flag = 2 * covered > cases
        n: Double = cases - covered if mostly_covered else covered
        e: Double = missed if mostly_covered else false_positives
        f: Double = false_positives if mostly_covered else missed
        m: Double = cases - n
        k: Double = n - e
        g: Double = m - f
        h: Double = (e + f) / 2
        reach: Double = min(e / 2, k / 2, g / 2, (m - h) / 3)
        to_parity: Double = max(0.0, min(reach, (m - n) / 2 - 1))
        self.leaving_reach = f32(to_parity if mostly_covered else reach)
        self.joining_reach = f32(reach if mostly_covered else to_parity)
        self.exceptions = exceptions
        if reach < 1:
            return

        # How X changes as one case joins the smaller side: one that is an error there, and one that was an error.
        shift: Double = LG_E * (g / (m - h) - f / h) / 2
        moving: Double = lg(n / m) + LG_E * (g / (m - h) - 1)
        new_error: Double = moving + lg((m - h) / e) + shift
        mended_error: Double = moving + lg(h / k) - shift
        self.per_right = f32(-new_error if mostly_covered else mended_error)
        self.per_wrong = f32(-mended_error if mostly_covered else new_error)
        bend: Double = LG_E * (1 / n + 1 / e + 1 / k + 1 / m + 1.5 / h + (3 + 6.75 * g / (m - h)) / (m - h))
        self.bend = f32(bend + 32 * ROUNDING * (fabs(new_error) + fabs(mended_error) + bend))
        self.slack = f32(ROUNDING * (5 * cases + 8 * g * h / (m - h) + 6 * exceptions))

    def bound_gains(self, size: Int, rule_bits: Single, length: Single) -> cython.void:
        """Fill in `bounds` for a subset of `size` rules. The loop has only locals, so that it vectorises."""
        exceptions: Single = self.exceptions
        per_right: Single = self.per_right
        per_wrong: Single = self.per_wrong
        bend: Single = self.bend
        slack: Single = self.slack
        leaving_reach: Single = self.leaving_reach
        joining_reach: Single = self.joining_reach
        leaving_credit: Single = f32(lg(size))
        joining_credit: Single = -f32(lg(size + 1))
        unbounded: Single = UNBOUNDED
        half: Single = 0.5
        place: Int
        for place in range(self.toggles.busy_count):
            sign: Single = self.toggles.sign[place]
            right: Single = self.toggles.right[place]
            wrong: Single = self.toggles.wrong[place]
            leaving: Flag = sign < 0
            moved: Single = right + wrong
            doubt: Single = bend * moved * moved + slack
            least: Single = f32(exceptions + (sign * (per_right * right + per_wrong * wrong) - doubt))
            credit: Single = leaving_credit if leaving else joining_credit
            bits: Single = f32(f32(rule_bits + sign * self.toggles.cost[place]) + credit)
            bound: Single = f32(length - f32(least + half * bits))
            self.bounds[place] = bound if moved <= (leaving_reach if leaving else joining_reach) else unbounded

    def next_reaching(self, start: Int, gain: Single) -> Int:
        """The first place from `start` on whose rule may gain this much, or the number of busy rules."""
        count: Int = self.toggles.busy_count
        while start < count and self.bounds[start] < gain:
            start += 1
        return start
