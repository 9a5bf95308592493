"""Description lengths, in bits: of conditions, of rules, and of the cases that rules get wrong (Quinlan 1995)."""

import math

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray, view
from c45py.core.schema import Attribute, Kind

if cython.compiled:
    from cython.cimports.c45py.core.information import lg
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Longs, Single, Singles, f32
else:
    from c45py.core.information import lg
    from c45py.core.machine import Double, Doubles, Int, Ints, Longs, Single, Singles, f32

IMPOSSIBLE = cython.declare(Single, 1e6)
NEGLIGIBLE = cython.declare(Double, 1e-6)


def log_factorials(most: Int) -> DoubleArray:
    """lg n! for each n up to `most`, from logarithms that are rounded to float32."""
    array = np.zeros(most + 1)
    table: Doubles = view(array)
    n: Int
    for n in range(2, most + 1):
        table[n] = table[n - 1] + f32(lg(n))
    return array


def fisher_factorials(most: int, release8: bool) -> DoubleArray:
    """The ln n! that Fisher's test needs. Release 8 takes lg n! for it."""
    return log_factorials(most) if release8 else np.log(np.arange(most + 1).clip(1)).cumsum()


def value_bits(attribute: Attribute, ascending: SingleArray) -> float:
    """What it costs to name a value or a threshold of an attribute with these values, infinite where unknown."""
    last = len(ascending) - 1
    starts = np.flatnonzero(ascending[1:] != ascending[:last]) + 1
    if attribute.kind is Kind.CONTINUOUS:
        return f32(1 + f32(lg(len(starts) + 1)) / 2) if len(starts) else 0.0
    counts = np.diff(starts, prepend=0, append=len(ascending)).tolist()
    total: Double = len(ascending)
    bits: Single = 0
    count: Double
    for count in counts[: len(counts) - math.isinf(ascending[last])]:
        bits = f32(bits + count / total * f32(f32(lg(total)) - f32(lg(count))))
    return bits


def attribute_choice_bits(bits_by_attribute: list[float], redundancy: float) -> float:
    """What it costs to name an attribute, when each is as likely as its values are informative."""
    total: Single = 0
    entropy: Single = 0
    for bits in bits_by_attribute:
        total = f32(total + bits)
    for bits in bits_by_attribute:
        share: Double = f32(bits / total) if total else 0.0
        if share > 0:
            entropy = f32(entropy - share * math.log(share) / math.log(2))
    return f32(entropy / f32(redundancy))


def rule_bits(condition_bits: Singles, conditions: Ints, starts: Longs, factorials: Doubles) -> SingleArray:
    """The cost of each rule, whose conditions run from its start to the next. Their order is free."""
    array = np.zeros(len(starts) - 1, np.float32)
    costs: Singles = view(array)
    rule: Int
    place: Int
    for rule in range(len(costs)):
        bits: Single = 0
        for place in range(starts[rule], starts[rule + 1]):
            bits = f32(bits + condition_bits[conditions[place]])
        size: Int = starts[rule + 1] - starts[rule]
        costs[rule] = f32(f32(bits + f32(lg(size))) - factorials[size])
    return array


def exception_bits(cases: Int, covered: Int, false_positives: Int, false_negatives: Int) -> Single:
    """The cost of pointing out the errors. The larger side of the rules is expected to hold half of them."""
    half: Double = (false_positives + false_negatives) / 2.0
    mostly_covered: Int = 2 * covered > cases
    inside: Single = _choice_bits(covered, false_positives, half if mostly_covered else false_positives)
    outside: Single = _choice_bits(cases - covered, false_negatives, false_negatives if mostly_covered else half)
    return f32(lg(cases) + inside + outside)


def _choice_bits(count: Int, chosen: Int, expected: Double) -> Single:
    if expected <= NEGLIGIBLE:
        return IMPOSSIBLE if chosen else 0
    if expected >= count - NEGLIGIBLE:
        return IMPOSSIBLE if chosen != count else 0
    share: Double = f32(expected / count)
    return f32(-chosen * lg(share) - (count - chosen) * lg(f32(1 - share)))
