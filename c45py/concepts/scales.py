"""What a hypothesis may say about one attribute, as a few integers that grow as it says less.

So one constraint is at least as general as another if none of its integers is smaller, and their
conjunction is their minimum. A value is written as the tightest constraint that admits it. An unknown
value is written as `top`, which leaves the attribute free, so it satisfies no other constraint.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray

_LARGEST = float(np.finfo(np.float32).max)


class Interval(NamedTuple):
    """None for an end that it lacks."""

    low: float | None
    high: float | None
    includes_low: bool
    includes_high: bool


Constraint: TypeAlias = str | tuple[str, ...] | Interval
"""The name of a value or of a group, the names in a set of values, or an interval."""


class Scale(ABC):
    """Points and levels have a column for each case, and conditions have a row each."""

    top: IntArray
    conditions: IntArray
    samples: SingleArray
    """Enough values to tell any two constraints apart."""

    @abstractmethod
    def points(self, values: SingleArray) -> AnyArray: ...

    @abstractmethod
    def describe(self, constraint: IntArray) -> Constraint: ...

    @abstractmethod
    def admit_something(self, constraints: IntArray) -> AnyArray: ...

    @abstractmethod
    def excluding(self, point: IntArray) -> IntArray:
        """The most general conditions that the point fails."""

    @abstractmethod
    def wider(self, constraint: IntArray) -> Iterator[IntArray]:
        """The constraints that are one step more general."""

    @abstractmethod
    def levels(self, constraint: IntArray, points: AnyArray) -> AnyArray:
        """How many steps the constraint must take to admit each point, with a row for each way it can widen."""

    @abstractmethod
    def narrower(self, constraint: IntArray, points: AnyArray, weights: AnyArray) -> Iterator[tuple[IntArray, int]]:
        """The constraint with one more condition, and the weight of the points that it still admits.

        The heaviest come first. The points are `condensed`, and the constraint admits them all.
        """

    def condensed(self, points: AnyArray) -> AnyArray:
        """The points in a row or two."""
        return points

    def conditions_for(self, negatives: AnyArray) -> IntArray:
        """What an exhaustive search may say about the attribute at one stroke."""
        return self.conditions

    def enclose(self, bounds: IntArray) -> IntArray:
        """The tightest constraint that is at least this general."""
        return bounds

    def _top_except(self, place: int, bounds: AnyArray | list[int]) -> IntArray:
        constraints = np.tile(self.top, (len(bounds), 1))
        constraints[:, place] = bounds
        return constraints


class Hierarchy(Scale):
    """One value, or a named group of them. The values are ranked so that each group is a run of ranks,
    and a constraint is how far the run reaches from either end of the ranking.
    """

    def __init__(self, values: tuple[str, ...], groups: Mapping[str, frozenset[int]]) -> None:
        count = len(values)
        # A group of one value, of all, or of another group's values says nothing new.
        distinct = {members: name for name, members in reversed(list(groups.items())) if 1 < len(members) < count}
        nested = sorted(distinct, key=len, reverse=True)
        paths = [[min(group) for group in nested if value in group] + [value] for value in range(count)]
        rank = np.argsort(sorted(range(count), key=paths.__getitem__))
        runs = [(rank[list(group)].max() + 1, count - rank[list(group)].min()) for group in nested]
        self.top = np.full(2, count + 1, np.int32)
        self.groups = np.array([self.top, *runs], np.int32)
        """Those above a constraint stand in order, the widest first."""
        singles = np.column_stack([rank + 1, count - rank]).astype(np.int32)
        self.conditions = np.concatenate([self.groups[1:], singles])
        names = [*map(distinct.__getitem__, nested), *values]
        self.names = dict(zip(map(tuple, self.conditions.tolist()), names, strict=True))
        self.parents = np.empty_like(self.conditions)
        for group in self.groups:
            self.parents[(self.conditions <= group).all(1) & (self.conditions != group).any(1)] = group
        self.samples = np.arange(count, dtype=np.float32)
        self.by_value = np.ascontiguousarray(np.vstack([singles, self.top]).T)

    def points(self, values: SingleArray) -> AnyArray:
        return self.by_value.take(_numbers(values, len(self.samples)), axis=1)

    def describe(self, constraint: IntArray) -> Constraint:
        return self.names[tuple(constraint.tolist())]

    def admit_something(self, constraints: IntArray) -> AnyArray:
        return np.asarray(constraints.sum(1) > len(self.samples))

    def excluding(self, point: IntArray) -> IntArray:
        return self.conditions[np.flatnonzero((self.conditions < point).any(1) & (self.parents >= point).all(1))]

    def enclose(self, bounds: IntArray) -> IntArray:
        return bounds if tuple(bounds.tolist()) in self.names else np.array(self._groups_around(bounds)[-1])

    def wider(self, constraint: IntArray) -> Iterator[IntArray]:
        yield from self.parents[(self.conditions == constraint).all(1)]

    def levels(self, constraint: IntArray, points: AnyArray) -> AnyArray:
        ladder = np.unique(np.vstack([self._groups_around(constraint), constraint]), axis=0)
        levels = np.zeros((1, points.shape[1]), points.dtype)
        for reach_up, reach_down in ladder[:-1].tolist():
            levels += (points[0] > reach_up) | (points[1] > reach_down)
        return levels

    def narrower(self, constraint: IntArray, points: AnyArray, weights: AnyArray) -> Iterator[tuple[IntArray, int]]:
        below = _weights_up_to(points[0], weights, self.top[0])
        inside = self.conditions[(self.conditions <= constraint).all(1)]
        kept = below[inside[:, 0]] - below[len(self.samples) - inside[:, 1]]
        return ((inside[row], int(kept[row])) for row in _heaviest_first(kept))

    def _groups_around(self, bounds: IntArray) -> IntArray:
        return self.groups[np.flatnonzero((self.groups >= bounds).all(1))]


class ValueSets(Scale):
    """An internal disjunction: 1 for each value that it admits. The set of them all leaves the attribute free."""

    def __init__(self, values: tuple[str, ...]) -> None:
        self.names = values
        self.top = np.ones(len(values), np.int32)
        self.conditions = 1 - np.eye(len(values), dtype=np.int32)
        self.samples = np.arange(len(values), dtype=np.float32)

    def points(self, values: SingleArray) -> AnyArray:
        numbers = _numbers(values, len(self.names))
        return np.asarray((numbers == np.arange(len(self.names))[:, None]) | (numbers == len(self.names))).view(np.int8)

    def describe(self, constraint: IntArray) -> Constraint:
        names = tuple(self.names[value] for value in np.flatnonzero(constraint))
        return names if len(names) > 1 else names[0]

    def admit_something(self, constraints: IntArray) -> AnyArray:
        return np.asarray(constraints.any(1))

    def excluding(self, point: IntArray) -> IntArray:
        return self.conditions[np.flatnonzero(point)]

    def wider(self, constraint: IntArray) -> Iterator[IntArray]:
        for value in np.flatnonzero(constraint == 0):
            yield constraint + 1 - self.conditions[value]

    def levels(self, constraint: IntArray, points: AnyArray) -> AnyArray:
        return points[np.flatnonzero(constraint == 0)]

    def narrower(self, constraint: IntArray, points: AnyArray, weights: AnyArray) -> Iterator[tuple[IntArray, int]]:
        values = np.flatnonzero(constraint)
        by_value = np.bincount(points[0], weights, len(self.names) + 1)[:-1]  # any condition loses the unknowns
        kept = by_value.sum() - by_value[values]
        for row in _heaviest_first(kept) if len(values) > 1 else ():
            yield constraint & self.conditions[values[row]], int(kept[row])

    def condensed(self, points: AnyArray) -> AnyArray:
        numbers = np.zeros((1, points.shape[1]), np.int16)
        for value, has_it in enumerate(points):
            numbers[0, has_it != 0] = value
        numbers[0, (points[0] & points[1]) != 0] = len(self.names)
        return numbers


class Intervals(Scale):
    """How far an interval reaches up the training values from below, and down them from above.

    A reach of 2k − 1 ends at the kth value, and one of 2k stops just short of the next. They hold the same
    training values, so they are the same level; specialising gives the open end, and generalising the closed.
    """

    def __init__(self, training_values: SingleArray) -> None:
        self.values = np.unique(training_values[~np.isnan(training_values)])
        self.last = 2 * len(self.values) - 1
        self.top = np.full(2, self.last + 2, np.int32)
        self.reaches = np.append(np.arange(2, self.last, 2), self.last)
        least, greatest = self.values[[0, -1]].tolist()
        margin = max(1.0, greatest - least, abs(least) / 1000)
        beyond = np.clip([least - margin, greatest + margin], -_LARGEST, _LARGEST).astype(np.float32)
        self.samples = np.concatenate([self.values, beyond])

    def points(self, values: SingleArray) -> AnyArray:
        below = np.searchsorted(self.values, values)
        reach = 2 * below + (self.values.take(below, mode="clip") == values)
        reaches = np.array([reach, self.last + 1 - reach])
        reaches[(reaches > self.last) | np.isnan(values)] = self.top[0]
        return reaches

    def describe(self, constraint: IntArray) -> Constraint:
        up, down = constraint.tolist()
        low = None if down > self.last else _decimal(self.values[-1 - down // 2])
        high = None if up > self.last else _decimal(self.values[up // 2])
        return Interval(low, high, down % 2 == 1, up % 2 == 1)

    def admit_something(self, constraints: IntArray) -> AnyArray:
        return np.asarray(_level(np.minimum(constraints, self.last)).sum(1) > len(self.values))

    def excluding(self, point: IntArray) -> IntArray:
        short = np.minimum(point - 1, self.last)
        return np.concatenate([self._top_except(side, [short[side]] if short[side] else []) for side in (1, 0)])

    def conditions_for(self, negatives: AnyArray) -> IntArray:
        """Only an end just short of a negative can be in G."""
        ends = [self.excluding(point) for point in negatives.T.astype(np.int32)]
        return np.unique(np.vstack([self.top[None][:0], *ends]), axis=0)

    def wider(self, constraint: IntArray) -> Iterator[IntArray]:
        for side in np.flatnonzero(constraint < self.top):
            yield np.where(np.arange(2) == side, 2 * _level(constraint) + 1, constraint)

    def levels(self, constraint: IntArray, points: AnyArray) -> AnyArray:
        return np.asarray(np.maximum(_level(points) - _level(constraint)[:, None], 0), points.dtype)

    def narrower(self, constraint: IntArray, points: AnyArray, weights: AnyArray) -> Iterator[tuple[IntArray, int]]:
        """Only the best end on each side, or a beam would fill with its neighbours."""
        found = []
        for side in (1, 0):
            passed_by_other_end = len(self.values) - _level(np.minimum(constraint, self.last))[1 - side]
            start, stop = np.searchsorted(self.reaches, [2 * passed_by_other_end + 1, constraint[side]])
            if start < stop:
                widest_first = self.reaches[start:stop][::-1]
                kept = _weights_up_to(points[side], weights, self.top[side])[widest_first]
                narrowed = constraint.copy()
                narrowed[side] = widest_first[kept.argmax()]
                found.append((narrowed, int(kept.max())))
        return iter(sorted(found, key=lambda each: -each[1]))


def _numbers(values: SingleArray, count: int) -> AnyArray:
    """Nominal values as indexes: `count` for one that is unknown, or new since training."""
    return np.asarray(np.fmin(values, count), np.intp)


def _heaviest_first(weights: AnyArray) -> AnyArray:
    return np.argsort(-weights, kind="stable")


def _weights_up_to(reaches: AnyArray, weights: AnyArray, top: int) -> DoubleArray:
    return np.cumsum(np.bincount(reaches, weights, top + 1), dtype=np.float64)


def _level(reach: AnyArray) -> AnyArray:
    return np.asarray((reach + 1) // 2)


def _decimal(value: np.float32) -> float:
    """The short number that the file had, and not its float32's long expansion."""
    return float(str(value))
