"""The case whose label would come nearest to halving a version space."""

from collections import deque
from math import prod
from typing import NamedTuple

import numpy as np

from c45py.concepts.counting import Box
from c45py.concepts.language import Hypothesis, Language
from c45py.core.arrays import AnyArray, DoubleArray, SingleArray

# The search is exhaustive within these bounds: on multiplications, and on one attribute's values times the boxes.
MOST_WORK = 50_000_000
MOST_SHARES = 1_000_000
WORK_PER_PRODUCT = 1000
EQUAL_WITHIN = 1e-12


class Query(NamedTuple):
    values: SingleArray
    covering: int
    """How many hypotheses call the case positive."""


class _Choices(NamedTuple):
    """The values outside S that one attribute could take."""

    attribute: int
    axes: slice
    values: SingleArray
    levels: AnyArray
    shares: DoubleArray
    """For each value, the share of each box that admits it."""


def best_query(language: Language, specific: Hypothesis, boxes: list[Box], positive: SingleArray) -> Query | None:
    """The case is `positive` with as few values changed as will do. None if no label could tell anything."""
    total = sum(box.size for box in boxes)
    lows, highs = np.array([box.lows for box in boxes], np.int32), np.array([box.highs for box in boxes], np.int32)
    changes = _nearest_half(_choices(language, specific, lows, highs), np.array([box.size / total for box in boxes]))
    values = positive.copy()
    for choices, chosen in changes:
        values[choices.attribute] = choices.values[chosen]
        lows[:, choices.axes] = np.maximum(lows[:, choices.axes], choices.levels[chosen])
    covering = sum(map(prod, np.maximum(highs - lows, 0).tolist()))
    return Query(values, covering) if 0 < covering < total else None


def _choices(language: Language, specific: Hypothesis, lows: AnyArray, highs: AnyArray) -> list[_Choices]:
    found, axes = [], slice(0, 0)
    for attribute, scale, places in language.constrained(specific):
        levels = scale.levels(specific[places], scale.points(scale.samples)).T
        axes = slice(axes.stop, axes.stop + levels.shape[1])
        useful = np.sort(np.unique(levels, axis=0, return_index=True)[1])
        useful = useful[levels[useful].any(1) & (levels[useful] < highs[:, axes].max(0)).all(1)]
        useful = useful[:: len(useful) * len(lows) // MOST_SHARES + 1]
        shares = np.ones((len(useful), len(lows)))
        for row, axis in zip(*levels[useful].nonzero(), strict=True):
            low, high = lows[:, axes.start + axis], highs[:, axes.start + axis]
            shares[row] *= np.clip((high - levels[useful[row], axis]) / (high - low), 0, 1)
        if len(useful):
            found.append(_Choices(attribute, axes, scale.samples[useful], levels[useful], shares))
    return found


def _nearest_half(all_choices: list[_Choices], sizes: DoubleArray) -> tuple[tuple[_Choices, int], ...]:
    """Breadth first. Each change loses hypotheses, so only a case that more than half cover is changed further."""
    best: tuple[tuple[_Choices, int], ...] = ()
    least_gap, work = 0.5, 0
    waiting = deque([(best, 0)])
    while waiting and work < MOST_WORK and least_gap > EQUAL_WITHIN:
        changes, start = waiting.popleft()
        left = prod((choices.shares[chosen] for choices, chosen in changes), start=sizes)
        for later, choices in enumerate(all_choices[start:], start + 1):
            excess = choices.shares @ left - 0.5
            nearest = int(np.abs(excess).argmin())
            if abs(excess[nearest]) < least_gap - EQUAL_WITHIN:
                best, least_gap = (*changes, (choices, nearest)), abs(excess[nearest])
            further = np.flatnonzero(excess > 0).tolist() if later < len(all_choices) else []
            waiting.extend(((*changes, (choices, chosen)), later) for chosen in further)
            work += choices.shares.size + WORK_PER_PRODUCT * (1 + len(further))
    return best
