"""Ruling out the thresholds that cannot be the best, so that few need release 8's exact arithmetic.

With φ(x) = x·lg x, class weights a and b on the two sides, and their sums A and B, a threshold leaves

    S = φ(A) + φ(B) − Σ φ(a) − Σ φ(b)

bits of information, and the best leaves least. `_bound_noise` says how far an estimate of S can be from the
S that release 8's gain stands for, and `_lower_bound` how low S can go between two positions.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, unset_scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.entries import sort_key
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Ints, f32, fabs, trunc
    from cython.cimports.c45py.tree.splits.contingency import ROUNDING
    from cython.cimports.c45py.tree.splits.sweep import Sweep
    from cython.cimports.c45py.tree.training.order import MOST_EXACT
    from cython.cimports.c45py.tree.training.ranks import is_candidate, position_of
else:
    from c45py.core.entries import sort_key
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Ints, f32, fabs, trunc
    from c45py.tree.splits.contingency import ROUNDING
    from c45py.tree.splits.sweep import Sweep
    from c45py.tree.training.order import MOST_EXACT
    from c45py.tree.training.ranks import is_candidate, position_of

# lg is interpolated between 2^10 points from 1 to 2, and is then at most 1.8e-7 too low.
STEP_BITS = cython.declare(Int, 13)
LOGARITHMS = np.log2(np.linspace(1, 2, 2**10 + 1))
# φ falls below its chord by at most this much for each unit of the chord's length: lg(e)/e.
DEEPEST_SAG = cython.declare(Double, 0.531)
# Each halving of the search makes one probe.
MOST_PROBES = 34
MOST_FILLED = cython.declare(Int, 8192)


@cython.final
@cython.cclass
class GainBounds:
    """A probe is a row of (a, φ(a), b, φ(b)) for each class, then the same for the sums, and last S."""

    def __init__(self, sweep: Sweep, products: Doubles) -> None:
        self.sweep, self.products = sweep, products
        self.logarithms: Doubles = view(LOGARITHMS)
        self.class_terms: Doubles = unset_scratch(len(sweep.lower), np.float64)
        self.side_terms: Doubles = unset_scratch(len(sweep.low), np.float64)
        self.shifts: Ints = scratch(len(sweep.cursors), np.int32)  # from each class's cursor to its terms
        self.cursors: Ints = scratch(len(sweep.cursors), np.int32)
        self.filled_for = self.filled_from = -1
        self.probes: DoubleTable = scratch((MOST_PROBES, 4 * len(sweep.cursors) + 5), np.float64)
        self.shortlist: Ints = unset_scratch(2 * len(sweep.low), np.int32)  # two ranges share an end
        self.estimates: Doubles = unset_scratch(2 * len(sweep.low), np.float64)
        self.listed = 0

    def select(self, first: Int, last: Int, ceiling: Double) -> cython.void:
        """Shortlist the candidates at these positions that may be the best, and may leave less than `ceiling`."""
        self._bound_noise()
        self.ceiling, self.listed = ceiling + self.noise, 0
        self.tabulated = self.sweep.samples.whole_weights and self.sweep.low[self.sweep.size] < len(self.products)
        # Unit weights give every attribute the same terms, so a small node's are all filled once.
        self.all_filled = self.sweep.counted_for >= 0 and self.sweep.size <= MOST_FILLED
        if self.all_filled and self.filled_for != self.sweep.counted_for:
            self._fill_terms(0, self.sweep.size - 1)
        self.filled_for = self.sweep.counted_for if self.all_filled else -1
        # A range this short is scanned sooner than it is halved.
        self.shortest = (96 if self.all_filled else 32 if self.tabulated else 8) + 4 * self.sweep.classes
        if last - first > self.shortest:
            self._probe(first, 0)
            self._probe(last, 1)
        self._search(first, last, 0, 1, 2)
        kept: Int = 0
        i: Int
        for i in range(self.listed):
            self.shortlist[kept] = self.shortlist[i]
            kept += self.estimates[i] <= self.ceiling
        self.listed = kept

    def _bound_noise(self) -> cython.void:
        """In units of ROUNDING times the weight of the cases, with K classes and L = lg of that weight:

        release 8's running sum of φ errs by at most K·L, and φ of its running total by K·(L + 2), unless the
        weights are whole. Six more roundings each lose at most lg K + 1. Our φ errs by 5, and a floor uses three.
        """
        classes: Int = self.sweep.classes
        weight: Double = 1
        label: Int
        for label in range(classes):
            weight += self.sweep.upper[self.sweep.origins[label]]
        exact: Flag = self.sweep.samples.whole_weights and weight <= MOST_EXACT
        # What crosses is added below and subtracted above, and each of the two may be rounded: for each case, or once.
        self.drift = 0 if exact else 2 * ROUNDING * weight
        self.drifts_by_case = self.sweep.samples.cases.rounds_sums(self.sweep.size)
        weight += self.drift * (self.sweep.size if self.drifts_by_case else 1)
        bits: Double = lg(weight) + 2
        class_bits: Double = self.products[classes] / classes + 1
        units: Double = classes * bits * (1 if exact else 2) + 6 * class_bits + 16
        self.noise = ROUNDING * (units * weight + 2 * classes * classes)

    def _x_lg_x(self, x: Double) -> Double:
        if self.tabulated:
            return self.products[trunc(x)]
        x = x if x > 0 else 0
        bits: Int = sort_key(f32(x))  # a 1, the exponent plus 127, and 23 bits of fraction
        point: Int = bits >> STEP_BITS & 1023
        rise: Double = (self.logarithms[point + 1] - self.logarithms[point]) / 8192
        return x * ((bits >> 23) - 383 + self.logarithms[point] + rise * (bits & 8191))

    def _search(self, first: Int, last: Int, left: Int, right: Int, free: Int) -> cython.void:
        """Halve a range, whose ends have the probes `left` and `right`, and try the more promising half first."""
        block: Int = self.sweep.block
        if last - first <= self.shortest:
            self._scan(first, last)
            return
        middle: Int = (first + last) // 2
        if last - first > 2 * block:
            middle = (middle + block // 2) // block * block  # quick to seek
        self._probe(middle, free)
        below: Double = self._lower_bound(left, free, middle - first)
        above: Double = self._lower_bound(free, right, last - middle)
        if below <= above and below <= self.ceiling:
            self._search(first, middle, left, free, free + 1)
        if above <= self.ceiling:
            self._search(middle, last, free, right, free + 1)
        if above < below <= self.ceiling:
            self._search(first, middle, left, free, free + 1)

    def _probe(self, position: Int, probe: Int) -> cython.void:
        self.sweep.seek(position)
        classes: Int = self.sweep.classes
        below: Double = 0
        above: Double = 0
        information: Double = 0
        label: Int
        for label in range(classes + 1):
            a: Double = self.sweep.lower[self.sweep.cursors[label]] if label < classes else below
            b: Double = self.sweep.upper[self.sweep.cursors[label]] if label < classes else above
            self.probes[probe, 4 * label], self.probes[probe, 4 * label + 1] = a, self._x_lg_x(a)
            self.probes[probe, 4 * label + 2], self.probes[probe, 4 * label + 3] = b, self._x_lg_x(b)
            terms: Double = self.probes[probe, 4 * label + 1] + self.probes[probe, 4 * label + 3]
            information += terms if label == classes else -terms
            below += a
            above += b
        self.probes[probe, 4 * classes + 4] = information

    def _lower_bound(self, left: Int, right: Int, cases: Int) -> Double:
        """The least that S can be between two probes.

        φ is convex, so each −φ(a) and −φ(b) lies above its chord, and φ(A) and φ(B) sag below theirs by at most
        length²/(8·ln 2·start). With chords for curves, S is linear in how much of each class has crossed, and is
        least when exactly those classes that lower it have. What a class loses above differs from what it gains
        below by the drift at most.
        """
        sums: Int = 4 * self.sweep.classes
        gained: Double = self.probes[right, sums] - self.probes[left, sums]
        lost: Double = self.probes[left, sums + 2] - self.probes[right, sums + 2]
        if min(gained, lost, self.probes[left, sums], self.probes[right, sums + 2]) <= 0:
            return -self.noise  # S itself is never negative
        slope_below: Double = (self.probes[right, sums + 1] - self.probes[left, sums + 1]) / gained
        slope_above: Double = (self.probes[left, sums + 3] - self.probes[right, sums + 3]) / lost
        floor: Double = self.probes[left, sums + 4]
        floor -= gained * min(DEEPEST_SAG, gained / (5.54 * self.probes[left, sums]))
        floor -= lost * min(DEEPEST_SAG, lost / (5.54 * self.probes[right, sums + 2]))
        label: Int
        for label in range(self.sweep.classes):
            i: Int = 4 * label
            gained = self.probes[right, i] - self.probes[left, i]
            lost = self.probes[left, i + 2] - self.probes[right, i + 2]
            rise: Double = gained * slope_below - (self.probes[right, i + 1] - self.probes[left, i + 1])
            fall: Double = lost * slope_above - (self.probes[left, i + 3] - self.probes[right, i + 3])
            floor += min(0, rise - fall)
            if self.drift and lost > 0:
                floor -= fabs(fall) * min(1, 2 * self.drift * (cases + 1 if self.drifts_by_case else 2) / lost)
                floor -= DEEPEST_SAG if self.probes[right, i + 2] < 0 else 0  # φ is cut off at 0
        return floor

    def _scan(self, first: Int, last: Int) -> cython.void:
        """Estimate S at each of these positions."""
        if not self.sweep.count_candidates(first, last):
            return
        if not self.all_filled:
            self._fill_terms(first, last)
        self.sweep.seek(first)
        terms: Double = 0
        label: Int
        for label in range(self.sweep.classes):
            self.cursors[label] = self.sweep.cursors[label] + self.shifts[label]
            terms += self.class_terms[self.cursors[label]]
        position: Int
        for position in range(first, last + 1):
            estimate: Double = self.side_terms[position - self.filled_from] - terms
            # The flag is tested without a branch of its own: ties come and go unpredictably.
            if (estimate <= self.ceiling) & is_candidate(self.sweep.ranking[self.sweep.start + position]):
                self.shortlist[self.listed], self.estimates[self.listed] = position, estimate
                self.listed += 1
                self.ceiling = min(self.ceiling, estimate + 2 * self.noise)
            place: Int = self.cursors[self._step(position)]
            terms += self.class_terms[place] - self.class_terms[place - 1]

    def _fill_terms(self, first: Int, last: Int) -> cython.void:
        """Find φ(A) + φ(B) at these positions, and φ(a) + φ(b) wherever they take a cursor."""
        self.sweep.seek(first)
        self.filled_from = first
        below: Double = 0
        above: Double = 0
        place: Int = 0
        label: Int
        cursor: Int
        for label in range(self.sweep.classes):
            cursor = self.cursors[label] = self.sweep.cursors[label]
            below += self.sweep.lower[cursor]
            above += self.sweep.upper[cursor]
            self.class_terms[place] = self._x_lg_x(self.sweep.lower[cursor]) + self._x_lg_x(self.sweep.upper[cursor])
            self.shifts[label] = place - cursor
            place += min(self.sweep.samples.class_sizes[label], last - first + 1) + 1
        position: Int
        for position in range(first, last + 1):
            self.side_terms[position - first] = self._x_lg_x(below) + self._x_lg_x(above)
            label = self._step(position)
            cursor = self.cursors[label]
            a: Double = self.sweep.lower[cursor]
            b: Double = self.sweep.upper[cursor]
            below += a - self.sweep.lower[cursor - 1]
            above += b - self.sweep.upper[cursor - 1]
            self.class_terms[cursor + self.shifts[label]] = self._x_lg_x(a) + self._x_lg_x(b)

    def _step(self, position: Int) -> Int:
        """Move the cursor of the case at a position, and return its class."""
        label: Int = self.sweep.samples.labels[position_of(self.sweep.ranking[self.sweep.start + position])]
        self.cursors[label] += 1
        return label
