"""An ordered ruleset by genetic search, after De Jong, Spears and Gordon's GABIL.

A hypothesis is a string of bits. Each of its rules has a bit for every value or interval that it might require or rule
out. A rule's class is the commonest among the cases that it fires on, so that is not searched for.
"""

from collections.abc import Iterator

import numpy as np

from c45py.concepts.covering.bins import Selector, ValueBins
from c45py.concepts.covering.learn import RuleList
from c45py.concepts.covering.terms import Conjunction
from c45py.core.arrays import DoubleArray, FlagArray, LongArray, WordArray
from c45py.core.bitsets import CaseSet, packed, sizes_of
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import Progress, Run
from c45py.model.ruleset import Ruleset

MOST_JUDGED = 10_000
"""Fitness is measured on a sample of this many cases."""
MOST_BITS = 10**9
CUTS, VALUES = 11, 30
TOURNAMENT = 4


def genetic_rules(
    cases: Cases, population: int, generations: int, rules: int, charge: float, seed: int, run: Run
) -> Ruleset:
    random = np.random.default_rng(seed)
    found = RuleList(cases, Run())
    selectors = list(_selectors(found.index.bins))
    if population * rules * len(selectors) > MOST_BITS:
        raise InputError(f"the population would have over {MOST_BITS:,} bits; lower {setting('population')}")
    if not selectors:
        return found.ruleset()
    judged = random.permutation(len(cases))[:MOST_JUDGED]
    holds = np.array([_among(found.index.select(each), judged, len(cases)) for each in selectors])
    of_class = np.array([packed(cases.labels[judged] == label) for label in np.unique(cases.labels[judged])])

    bits = np.zeros((population, rules, len(selectors)), np.bool_)
    _mutate(bits, 1.0, random)
    fitness = _fitness(bits, holds, of_class, charge)
    for generation in range(generations):
        fittest = bits[fitness.argmax()].copy()
        bits = _offspring(bits, fitness, random)
        _mutate(bits, 1 / rules, random)
        bits[0] = fittest
        fitness = _fitness(bits, holds, of_class, charge)
        run.progress(Progress("Breeding rules", generation + 1, generations))

    for rule in bits[fitness.argmax()]:
        term = Conjunction(tuple(selectors[bit] for bit in np.flatnonzero(rule)), found.uncovered)
        for selector in term.selectors:
            term = term._replace(cases=term.cases & found.index.select(selector))
        if term.cases:
            found.add(term, found.commonest(term.cases), found.uncovered)
    return found.ruleset()


def _selectors(bins: ValueBins) -> Iterator[Selector]:
    """For and against each of the commonest values, or either side of cuts that part the cases evenly."""
    for column, cells in enumerate(bins.by_column):
        first, unknown = int(bins.first[column]), int(bins.first[column + 1]) - 1
        known = cells[cells < unknown]
        if bins.nominal[column]:
            for value in (first + np.argsort(-np.bincount(known - first), kind="stable")[:VALUES]).tolist():
                yield Selector(column, value, value + 1)
                if unknown - first > 2:
                    yield Selector(column, value, value + 1, negated=True)
        else:
            quantiles = np.quantile(known, np.arange(1, CUTS + 1) / (CUTS + 1), method="lower")
            for cut in np.unique((quantiles + 1).clip(max=unknown - 1)).tolist():
                yield from (Selector(column, first, cut), Selector(column, cut, unknown)) if cut > first else ()


def _among(members: CaseSet, judged: LongArray, case_count: int) -> WordArray:
    flags = np.zeros(case_count, np.bool_)
    flags[members.cases()] = True
    return packed(flags[judged])


def _fitness(bits: FlagArray, holds: WordArray, of_class: WordArray, charge: float) -> DoubleArray:
    """The cases that each hypothesis gets right, less the charge for its conditions. An empty rule is absent."""
    left = np.tile(np.bitwise_or.reduce(of_class), (len(bits), 1))
    right = np.zeros(len(bits))
    for rule in bits.swapaxes(0, 1):
        owners, chosen = np.nonzero(rule)
        present, starts = np.unique(owners, return_index=True)
        fired = left[present] & np.bitwise_and.reduceat(holds[chosen], starts)
        right[present] += sizes_of(fired[:, None] & of_class).max(axis=1)
        left[present] ^= fired
    right += sizes_of(left[:, None] & of_class).max(axis=1)
    return np.asarray(right - charge * np.count_nonzero(bits, axis=(1, 2)), np.float64)


def _offspring(bits: FlagArray, fitness: DoubleArray, random: np.random.Generator) -> FlagArray:
    """Parents win tournaments. A child has one's bits between two points, and the other's elsewhere."""
    entrants = random.integers(len(bits), size=(2, len(bits), TOURNAMENT))
    mothers, fathers = np.take_along_axis(entrants, fitness[entrants].argmax(axis=2, keepdims=True), 2)[..., 0]
    strings = bits.reshape(len(bits), -1)
    children: FlagArray = strings[mothers]
    points = np.sort(random.integers(strings.shape[1] + 1, size=(len(bits), 2)))
    for child, father, (start, stop) in zip(children, fathers, points, strict=True):
        child[start:stop] = strings[father, start:stop]
    return children.reshape(bits.shape)


def _mutate(bits: FlagArray, rate: float, random: np.random.Generator) -> None:
    """A rule gains a condition at this rate. Bits are cleared about as often, so that rules stay short."""
    rules = bits.reshape(-1, bits.shape[2])
    owners, chosen = np.nonzero(rules)
    dropped = random.random(len(owners)) < rate / 3
    rules[owners[dropped], chosen[dropped]] = False
    gaining = np.flatnonzero(random.random(len(rules)) < rate)
    rules[gaining, random.integers(rules.shape[1], size=len(gaining))] = True
