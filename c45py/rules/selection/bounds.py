"""A cheap upper bound on what toggling each busy rule gains, so that few rules need their exact figure.

Call the smaller side of the rules (covered or not) n cases with e errors and k others, and the larger side m cases
with f errors and g others; h = (e + f)/2. Unrounded, and but for a constant, the exceptions cost

    X = n lg n − e lg e − k lg k + m lg m − f lg h − g lg(m − h).

A toggle moves z cases across, which changes each of n, e, k, m, f and g by at most z, h by z/2 and m − h by 3z/2.
While z is within `reach`, the sides keep their roles, each logarithm's argument keeps half its size, and g grows by
at most a half. Each term u·ln v has the second derivative 2u′v′/v − uv′²/v², and f ≤ 2h, so X leaves its tangent by
at most z²·bend, where bend = (1/n + 1/e + 1/k + 1/m + 1.5/h + 3/(m − h) + 6.75g/(m − h)²)/ln 2.

A tangent serves until the subset has itself moved `leeway` cases from where it was fitted, so that most steps need
new bounds only for the rules whose counts they changed. A toggle then departs from the tangent's slope by at most
(z² + 2z·leeway)·bend, if z + leeway is within reach. A rule beyond reach has no bound.

Rounding, with u = 2⁻²⁴: a side's rounded share ρ moves X by at most 1.45u·(errors + others/(1 − ρ)). Over both sides,
before and after the toggle, that is under u·(5·cases + 8gh/(m − h)), and rounding X and its parts adds 4u·X. `slack`
covers these with room for the leeway, and `bend` also takes up the rounding of whatever grows with z. `doubt` covers
the sums that lead from X to the gain, and the change since the fit in the credit for the rules' order.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs, floor
    from cython.cimports.c45py.rules.selection.toggles import Toggles
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Flag, Int, Single, Singles, f32, fabs, floor
    from c45py.rules.selection.toggles import Toggles

ROUNDING = cython.declare(Double, 2.0**-24)
LG_E = cython.declare(Double, 1.4426950408889634)
UNBOUNDED = cython.declare(Single, 1e30)
BLOCK = cython.declare(Int, 32)
# How far, in bits, a bound may loosen before all are made afresh: for each case of a toggle, and for the credit.
MOST_DRIFT = cython.declare(Double, 0.05)


@cython.final
@cython.cclass
class ToggleBounds:
    """`bounds` has an entry for each busy rule's place. No bound in a block of places is above the block's peak."""

    def __init__(self, toggles: Toggles, cases: int, class_cases: int) -> None:
        self.toggles = toggles
        self.cases, self.class_cases = cases, class_cases
        self.dearest = np.asarray(toggles.costs).max()
        self.bounds: Singles = scratch(len(toggles.costs), np.float32)
        self.peaks: Singles = scratch(len(toggles.costs) // BLOCK + 1, np.float32)
        self.false_positives = self.missed = self.size = 0  # at the fit
        self.leeway = -1.0  # nothing is fitted yet
        self.per_right = self.per_wrong = self.bend = self.slack = self.doubt = 0.0
        self.leaving_reach = self.joining_reach = self.leaving_credit = self.joining_credit = 0.0

    def update(self, false_positives: Int, missed: Int, size: Int, exceptions: Single, bits: Single) -> cython.void:
        """For a subset that leaves `missed` cases of its class uncovered, and whose `size` rules take so many bits."""
        moved: Double = fabs(false_positives - self.false_positives) + fabs(missed - self.missed)
        drift: Double = fabs(size - self.size) / max(0.5, min(size, self.size))
        i: Int
        if moved > self.leeway or drift > MOST_DRIFT:
            self.false_positives, self.missed, self.size, drift = false_positives, missed, size, 0
            self.leaving_credit, self.joining_credit = f32(lg(size)), -f32(lg(size + 1))
            self._fit_tangent(exceptions)
            self._bound(0, self.toggles.busy_count)
            for i in range(len(self.peaks)):
                self.peaks[i] = UNBOUNDED
        else:
            for i in range(self.toggles.stored_count):
                place: Int = self.toggles.stored[i]
                self._bound(place, min(place + 1, self.toggles.busy_count))
                self.peaks[place // BLOCK] = max(self.peaks[place // BLOCK], self.bounds[place])
        self.doubt = f32(drift + ROUNDING * (3 * (exceptions + fabs(bits)) + 8 * self.dearest + 256))

    def next_reaching(self, start: Int, gain: Single) -> Int:
        """The first place from `start` on whose rule may gain this much, or the number of busy rules."""
        count: Int = self.toggles.busy_count
        least: Double = gain - self.doubt
        block: Int
        place: Int
        for block in range(start // BLOCK, (count + BLOCK - 1) // BLOCK):
            if self.peaks[block] >= least:
                peak: Single = -UNBOUNDED
                for place in range(block * BLOCK, min(block * BLOCK + BLOCK, count)):
                    if self.bounds[place] >= least and place >= start:
                        return place
                    peak = max(peak, self.bounds[place])
                self.peaks[block] = peak
        return count

    def tighten(self, place: Int, gain: Single) -> cython.void:
        """With no leeway, a rule's exact gain holds for as long as the fit does."""
        if not self.leeway:
            self.bounds[place] = min(self.bounds[place], f32(gain + self.doubt))

    def _fit_tangent(self, exceptions: Single) -> cython.void:
        covered: Int = self.class_cases - self.missed + self.false_positives
        mostly_covered: Flag = 2 * covered > self.cases
        n: Double = self.cases - covered if mostly_covered else covered
        e: Double = self.missed if mostly_covered else self.false_positives
        f: Double = self.false_positives if mostly_covered else self.missed
        m: Double = self.cases - n
        k: Double = n - e
        g: Double = m - f
        h: Double = (e + f) / 2
        reach: Double = min(e / 2, k / 2, g / 2, (m - h) / 3)
        self.leeway = 0.0
        self.leaving_reach = self.joining_reach = 0.0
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
        self.slack = f32(ROUNDING * (5 * self.cases + 9 * g * h / (m - h) + 5 * exceptions))
        to_parity: Double = max(0.0, min(reach, (m - n) / 2 - 1))
        self.leeway = f32(floor(min(to_parity / 2, MOST_DRIFT / (2 * bend))))
        self.leaving_reach = f32((to_parity if mostly_covered else reach) - self.leeway)
        self.joining_reach = f32((reach if mostly_covered else to_parity) - self.leeway)

    def _bound(self, start: Int, stop: Int) -> cython.void:
        """The loop has only locals, so that it vectorises."""
        per_right: Single = self.per_right
        per_wrong: Single = self.per_wrong
        bend: Single = self.bend
        slack: Single = self.slack
        twice_leeway: Single = 2 * self.leeway
        leaving_reach: Single = self.leaving_reach
        joining_reach: Single = self.joining_reach
        leaving_credit: Single = self.leaving_credit
        joining_credit: Single = self.joining_credit
        unbounded: Single = UNBOUNDED
        half: Single = 0.5
        place: Int
        for place in range(start, stop):
            sign: Single = self.toggles.sign[place]
            right: Single = self.toggles.right[place]
            wrong: Single = self.toggles.wrong[place]
            leaving: Flag = sign < 0
            moved: Single = right + wrong
            bits: Single = sign * self.toggles.cost[place] + (leaving_credit if leaving else joining_credit)
            tangent: Single = sign * (per_right * right + per_wrong * wrong) + half * bits
            bound: Single = bend * moved * (moved + twice_leeway) + slack - tangent
            self.bounds[place] = bound if moved <= (leaving_reach if leaving else joining_reach) else unbounded
