"""A subset of one class's rules, with its description length and what each rule is worth to it."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, FlagArray, SingleArray, scratch, view
from c45py.rules.bitsets import size_of
from c45py.rules.coverage import ClassCovers

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Bytes, Doubles, Flag, Int, Ints, Longs, Single, Singles, f32
    from cython.cimports.c45py.rules.coding import exception_bits
    from cython.cimports.c45py.rules.coverage import Coverage
    from cython.cimports.c45py.rules.screen import Screen
else:
    from c45py.core.information import lg
    from c45py.core.machine import Bytes, Doubles, Flag, Int, Ints, Longs, Single, Singles, f32
    from c45py.rules.coding import exception_bits
    from c45py.rules.coverage import Coverage
    from c45py.rules.screen import Screen

# Many rules would change the errors by the same few cases, so within an assessment those costs are remembered.
FEW = cython.declare(Int, 16)


@cython.final
@cython.cclass
class Subset:
    """Rules are known by their positions in the class. Figures are those of the last assessment."""

    coverage: Coverage
    costs: Singles
    factorials: Doubles
    cases: Int
    class_cases: Int
    size: Int
    members: Ints
    sums: Singles
    summed: Int
    assessments: Int
    remembered: Singles
    remembered_at: Longs
    log_size: Single
    log_next_size: Single
    exceptions: Single
    best: Bytes
    screen = cython.declare(Screen, visibility="readonly")
    covered = cython.declare(Int, visibility="readonly")
    false_positives = cython.declare(Int, visibility="readonly")
    false_negatives = cython.declare(Int, visibility="readonly")
    rule_bits = cython.declare(Single, visibility="readonly")
    length = cython.declare(Single, visibility="readonly")
    best_length = cython.declare(Single, visibility="readonly")

    def __init__(self, covers: ClassCovers, costs: SingleArray, cases: int, factorials: DoubleArray) -> None:
        self.coverage = Coverage(covers)
        self.screen = Screen(self.coverage, costs)
        self.costs = view(costs)
        self.factorials = view(factorials)
        self.cases, self.class_cases = cases, size_of(covers.positives)
        self.members = scratch(len(costs), np.int32)
        self.sums = scratch(len(costs) + 1, np.float32)  # of the costs of so many members; `summed` are up to date
        self.remembered = scratch(2 * FEW * FEW, np.float32)
        self.remembered_at = scratch(2 * FEW * FEW, np.int64)
        self.best = scratch(len(costs), np.uint8)
        self.best_length = np.inf
        self.size = self.summed = self.assessments = 0

    def chosen(self) -> FlagArray:
        return np.array(self.coverage.chosen, np.bool_)

    def best_chosen(self) -> FlagArray:
        """The first subset that was assessed at `best_length`."""
        return np.array(self.best, np.bool_)

    def tally(self, rule: Int) -> tuple[int, int]:
        return self.coverage.right[rule], self.coverage.wrong[rule]

    def choose(self, chosen: FlagArray) -> None:
        members = np.flatnonzero(chosen)
        self.size, self.summed = len(members), 0
        np.asarray(self.members)[: len(members)] = members
        flags: Bytes = view(chosen.view(np.uint8))
        with cython.nogil:
            self.coverage.choose(flags)

    def climb(self, steps: Int) -> Flag:
        """Make up to so many best toggles, assessing after each, and say whether there may be more."""
        with cython.nogil:
            while steps:
                rule: Int = self.best_toggle()
                if rule < 0:
                    break
                self.toggle(rule)
                self.assess()
                steps -= 1
        return not steps

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def toggle(self, rule: Int) -> cython.void:
        place: Int = 0
        stop: Int = self.size
        while place < stop:
            middle: Int = (place + stop) >> 1
            place, stop = (middle + 1, stop) if self.members[middle] < rule else (place, middle)
        i: Int
        if self.coverage.chosen[rule]:
            self.size -= 1
            for i in range(place, self.size):
                self.members[i] = self.members[i + 1]
        else:
            for i in range(self.size, place, -1):
                self.members[i] = self.members[i - 1]
            self.members[place] = rule
            self.size += 1
        self.summed = min(self.summed, place)
        self.coverage.toggle(rule)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def assess(self) -> cython.void:
        total: Single = self.sums[self.summed]
        i: Int
        for i in range(self.summed, self.size):
            total = f32(total + self.costs[self.members[i]])
            self.sums[i + 1] = total
        self.summed = self.size
        self.assessments += 1
        self.log_size, self.log_next_size = f32(lg(self.size)), f32(lg(self.size + 1))
        self.rule_bits = f32(total - self.factorials[self.size])  # the rules' order is free
        self.false_positives = self.coverage.false_positives
        self.false_negatives = self.class_cases - self.coverage.true_positives
        self.covered = self.coverage.true_positives + self.false_positives
        self.exceptions = exception_bits(self.cases, self.covered, self.false_positives, self.false_negatives)
        self.length = f32(self.rule_bits / 2.0 + self.exceptions)
        if self.length < self.best_length:
            self.best_length = self.length
            self.best[:] = self.coverage.chosen

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def value(self, rule: Int) -> Single:
        """How much shorter the description is with the rule than without it."""
        exceptions: Single = self._exceptions_if_toggled(rule)
        if self.coverage.chosen[rule]:
            without: Single = f32(f32(self.rule_bits - self.costs[rule]) + self.log_size)
            return f32(f32(exceptions + without / 2.0) - self.length)
        added: Single = f32(f32(self.rule_bits + self.costs[rule]) - self.log_next_size)
        return f32(self.length - f32(exceptions + added / 2.0))

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def gain(self, rule: Int) -> Single:
        return -self.value(rule) if self.coverage.chosen[rule] else self.value(rule)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def best_toggle(self) -> Int:
        """The first rule with the greatest gain, or -1 if none gains."""
        self.screen.fit_tangent(self.cases, self.covered, self.false_negatives, self.exceptions)
        self.screen.bound_gains(self.size, self.rule_bits, self.length)
        best: Int = -1
        greatest: Single = 0
        rule: Int = self.screen.next_above(0, greatest)
        while rule < len(self.costs):
            gain: Single = self.gain(rule)
            if gain > greatest:
                best, greatest = rule, gain
            rule = self.screen.next_above(rule + 1, greatest)
        return best

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _exceptions_if_toggled(self, rule: Int) -> Single:
        right: Int = self.coverage.right[rule]
        wrong: Int = self.coverage.wrong[rule]
        slot: Int = 2 * (right * FEW + wrong) + self.coverage.chosen[rule] if max(right, wrong) < FEW else -1
        if slot >= 0 and self.remembered_at[slot] == self.assessments:
            return self.remembered[slot]
        if self.coverage.chosen[rule]:
            right, wrong = -right, -wrong
        bits: Single = exception_bits(
            self.cases, self.covered + right + wrong, self.false_positives + wrong, self.false_negatives - right
        )
        if slot >= 0:
            self.remembered[slot], self.remembered_at[slot] = bits, self.assessments
        return bits
