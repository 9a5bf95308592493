"""Which rules fire on each case.

An attribute's values fall into bins that no condition tells apart, and each bin has a bit for every rule that
it allows. So a case costs a search and a few words for each attribute, however many conditions there are.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import or_

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, scratch, view
from c45py.core.workers import parallel_map, spans
from c45py.model.conditions import Condition, TestKind
from c45py.model.ruleset import Rule, Ruleset

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        isnan,
        trailing_zeros,
    )
else:
    from c45py.core.machine import (
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        isnan,
        trailing_zeros,
    )

MOST_ERROR = 0.7
"""A rule with a greater error never fires."""

# Bins times rules grows with the square of the rules, so they are indexed eight words at a time.
PANEL_RULES = 512
RULE_BITS = [1 << place for place in range(PANEL_RULES)]
# So many cases are looked up side by side, and no search waits for another.
BATCH = cython.declare(Int, 64)
CASES_PER_THREAD = 1 << 14


def first_firing(ruleset: Ruleset, values: SingleArray, jobs: int = 1) -> IntArray:
    """For each row, the position of the first rule that fires, or the number of rules if none does."""
    return RuleIndex(ruleset.rules).firing(values, np.arange(len(values), dtype=np.int32), 1, jobs)[:, 0]


def rule_labels(ruleset: Ruleset) -> IntArray:
    """The class for each answer of `first_firing`: each rule's, then the default."""
    return np.array([*(rule.label for rule in ruleset.rules), ruleset.default], np.int32)


def classify_by_rules(ruleset: Ruleset, values: SingleArray, jobs: int = 1) -> IntArray:
    return rule_labels(ruleset)[first_firing(ruleset, values, jobs)]


class RuleIndex:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.count = len(rules)
        self.panels = [Panel(rules[start:stop], start, len(rules)) for start, stop in spans(len(rules), PANEL_RULES)]

    def firing(self, values: SingleArray, rows: IntArray, most: int, jobs: int = 1) -> IntArray:
        """For each of these rows, the first `most` rules that fire, filled up with the number of rules."""
        found = np.full((len(rows), most), self.count, np.int32)

        def search(span: tuple[int, int]) -> None:
            part = slice(*span)
            for panel in self.panels:
                panel.search(view(values), view(rows[part]), view(found[part]), most - 1)

        parallel_map(search, spans(len(rows), CASES_PER_THREAD), jobs if len(rows) > 4 * CASES_PER_THREAD else 1)
        return found

    def drop(self, position: int) -> None:
        """This rule fires no more. The others keep their positions."""
        self.panels[position // PANEL_RULES].drop(position % PANEL_RULES)


@cython.final
@cython.cclass
class Panel:
    """Some neighbouring rules. For each attribute that they test it has a run of bins, the last for unknowns."""

    first: Int
    none: Int
    live: Words
    attributes: Ints
    starts: Ints
    tops: Singles
    allowed: Words

    def __init__(self, rules: Sequence[Rule], first: int, none: int) -> None:
        self.first, self.none = first, none
        by_attribute = defaultdict(list)
        for bit, rule in zip(RULE_BITS, rules, strict=False):
            for condition in rule.conditions:
                by_attribute[condition.test.attribute].append((bit, condition))
        starts, tops, refused = [0], [], []
        for tested in by_attribute.values():
            bins = _threshold_bins if tested[0][1].test.kind is TestKind.THRESHOLD else _value_bins
            limits, refusals = bins(tested)
            tops += [*limits, np.inf, np.nan]
            refused += [*refusals, sum({bit for bit, _ in tested})]
            starts.append(len(tops))
        self.attributes = view(np.array(list(by_attribute), np.int32))
        self.starts = view(np.array(starts, np.int32))
        self.tops = view(np.array(tops, np.float32))
        self.allowed = _complements(refused)
        live = [bit for bit, rule in zip(RULE_BITS, rules, strict=False) if rule.error <= MOST_ERROR]
        self.live = _complements([~sum(live)])

    def drop(self, place: Int) -> None:
        bit: Word = 1
        self.live[place >> 6] &= ~(bit << (place & 63))

    def search(self, values: SingleTable, rows: Ints, found: IntTable, last: Int) -> None:
        """Add this panel's rules to the rows of `found` whose `last` column is still free."""
        batch: Ints = scratch(BATCH, np.int32)
        bins: Ints = scratch(BATCH, np.int32)
        cells: Singles = scratch(BATCH, np.float32)
        fired: Words = scratch(BATCH * 8, np.uint64)
        row: Int = 0
        i: Int
        word: Int
        test: Int
        with cython.nogil:
            while row < len(rows):
                size: Int = 0
                while size < BATCH and row < len(rows):
                    batch[size] = row
                    size += found[row, last] == self.none
                    row += 1
                for i in range(size):
                    for word in range(8):
                        fired[8 * i + word] = self.live[word]
                for test in range(len(self.attributes)):
                    for i in range(size):
                        cells[i] = values[rows[batch[i]], self.attributes[test]]
                    self._find_bins(test, cells, size, bins)
                    for i in range(size):
                        start: Int = 8 * bins[i]
                        for word in range(8):
                            fired[8 * i + word] &= self.allowed[start + word]
                for i in range(size):
                    self._record(fired, 8 * i, found, batch[i], last)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _find_bins(self, test: Int, cells: Singles, size: Int, bins: Ints) -> cython.void:
        unknown: Int = self.starts[test + 1] - 1
        span: Int = unknown - self.starts[test]
        i: Int
        for i in range(size):
            bins[i] = self.starts[test]
        while span > 1:
            half: Int = span >> 1
            for i in range(size):
                bins[i] += half * (self.tops[bins[i] + half - 1] < cells[i])
            span -= half
        for i in range(size):
            cell: Single = cells[i]
            bins[i] = unknown if isnan(cell) else bins[i]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _record(self, fired: Words, start: Int, found: IntTable, row: Int, last: Int) -> cython.void:
        filled: Int = 0
        while found[row, filled] != self.none:
            filled += 1
        word: Int
        for word in range(8):
            rest: Word = fired[start + word]
            while rest:
                found[row, filled] = self.first + 64 * word + trailing_zeros(rest)
                if filled == last:
                    return
                filled += 1
                rest &= rest - 1


def _threshold_bins(tested: list[tuple[int, Condition]]) -> tuple[list[float], list[int]]:
    """The top of each bin but the last, and the bits of the rules that each bin keeps from firing."""
    cuts = sorted({condition.test.cut for _, condition in tested})
    sides = dict.fromkeys(cuts, 0), dict.fromkeys(cuts, 0)
    for bit, condition in tested:
        sides[condition.branch][condition.test.cut] |= bit
    too_high = accumulate(sides[0].values(), or_, initial=0)
    too_low = list(accumulate(reversed(sides[1].values()), or_, initial=0))
    return cuts, list(map(or_, too_high, reversed(too_low)))


def _value_bins(tested: list[tuple[int, Condition]]) -> tuple[list[float], list[int]]:
    """The same for a nominal attribute. A value that some rule allows has a bin to itself."""
    wanted: dict[int, set[int]] = {}
    for bit, condition in tested:
        wanted[bit] = wanted[bit].intersection(condition.values) if bit in wanted else set(condition.values)
    allowing: defaultdict[float, int] = defaultdict(int)
    for bit, values in wanted.items():
        for value in values:
            allowing[value] |= bit
    tops = sorted({*allowing, *[value - 1 for value in allowing]})
    everyone = sum(wanted)
    return tops, [*[everyone & ~allowing[top] for top in tops], everyone]


def _complements(refusals: list[int]) -> Words:
    everyone = (1 << PANEL_RULES) - 1
    packed = bytearray().join([(everyone & ~bits).to_bytes(PANEL_RULES // 8, "little") for bits in refusals])
    return view(np.frombuffer(packed, "<u8").astype(np.uint64))
