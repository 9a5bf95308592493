"""Rules as bits, so that many are tried at once.

An attribute's values fall into bins that no condition tells apart, and each bin has a bit for every rule that
it allows. So a case costs a search and a few words for each attribute, however many conditions there are.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, WordArray
from c45py.model.conditions import Condition, TestKind
from c45py.model.ruleset import MOST_ERROR, Rule

# The table of bins by rules grows with the square of the rules, so they are indexed eight words at a time.
RULES_PER_SEARCH = 512
RULE_BITS = [1 << place for place in range(RULES_PER_SEARCH)]


class RuleBins(NamedTuple):
    """For each attribute that some rules test, a run of bins, the last for unknowns."""

    attributes: IntArray
    starts: IntArray
    tops: SingleArray
    allowed: WordArray
    """For each bin, the rules that it lets fire."""
    live: WordArray
    """The rules that may fire at all."""


def bins_of(rules: Sequence[Rule]) -> RuleBins:
    """Of no more than RULES_PER_SEARCH rules."""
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
    live = [bit for bit, rule in zip(RULE_BITS, rules, strict=False) if rule.error <= MOST_ERROR]
    return RuleBins(
        np.array(list(by_attribute), np.int32),
        np.array(starts, np.int32),
        np.array(tops, np.float32),
        _complements(refused),
        _complements([~sum(live)]),
    )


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


def _complements(refusals: list[int]) -> WordArray:
    everyone = (1 << RULES_PER_SEARCH) - 1
    packed = bytearray().join([(everyone & ~bits).to_bytes(RULES_PER_SEARCH // 8, "little") for bits in refusals])
    return np.frombuffer(packed, "<u8").astype(np.uint64)
