"""A subset of one class's rules, with its description length and what each rule is worth to it."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, FlagArray, SingleArray, scratch, view
from c45py.core.bitsets import sizes_of
from c45py.rules.selection.coverage import ClassCovers

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Bytes, Doubles, Flag, Int, Ints, Longs, Single, Singles, f32
    from cython.cimports.c45py.rules.coding import exception_bits
    from cython.cimports.c45py.rules.selection.bounds import ToggleBounds
    from cython.cimports.c45py.rules.selection.coverage import Coverage
    from cython.cimports.c45py.rules.selection.toggles import Toggles
else:
    from c45py.core.information import lg
    from c45py.core.machine import Bytes, Doubles, Flag, Int, Ints, Longs, Single, Singles, f32
    from c45py.rules.coding import exception_bits
    from c45py.rules.selection.bounds import ToggleBounds
    from c45py.rules.selection.coverage import Coverage
    from c45py.rules.selection.toggles import Toggles

# The same counts of errors come up for many rules and from step to step, so their costs are kept in a hash table.
REMEMBERED = cython.declare(Int, 4096)


@cython.final
@cython.cclass
class Subset:
    """Rules are known by their positions in the class. Figures are those of the last assessment."""

    coverage: Coverage
    toggles: Toggles
    bounds: ToggleBounds
    costs: Singles
    factorials: Doubles
    cases: Int
    class_cases: Int
    size: Int
    members: Ints
    sums: Singles
    summed: Int
    leader: Int
    greatest: Single
    remembered: Singles
    remembered_keys: Longs
    log_size: Single
    log_next_size: Single
    exceptions: Single
    best: Bytes
    covered = cython.declare(Int, visibility="readonly")
    false_positives = cython.declare(Int, visibility="readonly")
    false_negatives = cython.declare(Int, visibility="readonly")
    rule_bits = cython.declare(Single, visibility="readonly")
    length = cython.declare(Single, visibility="readonly")
    best_length = cython.declare(Single, visibility="readonly")

    def __init__(self, covers: ClassCovers, costs: SingleArray, cases: int, factorials: DoubleArray) -> None:
        self.coverage = Coverage(covers)
        self.toggles = Toggles(self.coverage, costs)
        self.costs = view(costs)
        self.factorials = view(factorials)
        self.cases, self.class_cases = cases, int(sizes_of(covers.positives))
        self.bounds = ToggleBounds(self.toggles, cases, self.class_cases)
        self.members = scratch(len(costs), np.int32)
        self.sums = scratch(len(costs) + 1, np.float32)  # of the costs of so many members; `summed` are up to date
        self.remembered = scratch(REMEMBERED, np.float32)
        self.remembered_keys = view(np.full(REMEMBERED, -1, np.int64))
        self.best = scratch(len(costs), np.uint8)
        self.best_length = np.inf
        self.size = self.summed = 0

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
        self.toggles.update()
        self.leader, self.greatest = -1, 0
        self._try_idle(False)
        self._try_idle(True)
        self.bounds.update(self.false_positives, self.false_negatives, self.size, self.exceptions, self.rule_bits)
        place: Int = self.bounds.next_reaching(0, self.greatest)
        while place < self.toggles.busy_count:
            self.bounds.tighten(place, self._try(self.toggles.busy[place]))
            place = self.bounds.next_reaching(place + 1, self.greatest)
        return self.leader

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_idle(self, chosen: Flag) -> cython.void:
        """An idle rule's gain never rises with its rank, though rounding may keep it level from cost to cost."""
        offset: Int = chosen * len(self.costs)
        rank: Int = self.toggles.next_idle(chosen, 0)
        while rank >= 0 and self._try(self.toggles.ranked[offset + rank]) == self.greatest:
            rank = self.toggles.next_idle(chosen, self.toggles.next_cost[offset + rank])

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _try(self, rule: Int) -> Single:
        """Let the rule lead if it is the first best so far, and return its gain."""
        gain: Single = self.gain(rule)
        if gain > self.greatest or (gain == self.greatest and rule < self.leader):
            self.leader, self.greatest = rule, gain
        return gain

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _exceptions_if_toggled(self, rule: Int) -> Single:
        sign: Int = -1 if self.coverage.chosen[rule] else 1
        right: Int = sign * self.coverage.right[rule]
        wrong: Int = sign * self.coverage.wrong[rule]
        false_positives: Int = self.false_positives + wrong
        false_negatives: Int = self.false_negatives - right
        key: Int = false_positives << 32 | false_negatives
        slot: Int = (89 * false_positives + false_negatives) & (REMEMBERED - 1)
        if self.remembered_keys[slot] != key:
            covered: Int = self.covered + right + wrong
            self.remembered_keys[slot] = key
            self.remembered[slot] = exception_bits(self.cases, covered, false_positives, false_negatives)
        return self.remembered[slot]
