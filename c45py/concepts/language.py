"""The hypothesis language that every search shares: a conjunction, with a constraint for each attribute.

A hypothesis is its constraints' integers in one vector (see `scales`), and so is a case, as a point.
Covering a case, and being at least as general as another hypothesis, are then both `>=` in every place.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.concepts.scales import Constraint, Hierarchy, Intervals, Scale, ValueSets
from c45py.core.arrays import AnyArray, FlagArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.schema import Kind
from c45py.core.workers import spans

MOST_VALUES_IN_DISJUNCTION = 1000
CASES_PER_BLOCK = 1 << 13  # whose rows stay in cache while each column is read

Hypothesis: TypeAlias = IntArray
Hypotheses: TypeAlias = IntArray
"""A row for each."""
Points: TypeAlias = AnyArray
"""A column for each case."""
Groups: TypeAlias = Mapping[int, Mapping[str, frozenset[int]]]
"""For an attribute's number, its named groups of values. Any two are nested or apart."""
Description: TypeAlias = dict[int, Constraint]
"""By attribute number, with the free attributes left out."""


class Part(NamedTuple):
    """An attribute's share of the vector."""

    attribute: int
    scale: Scale
    places: slice


class Language:
    def __init__(self, cases: Cases, groups: Groups, disjunctions: bool) -> None:
        self.parts: list[Part] = []
        width = 0
        for attribute in range(len(cases.schema.attributes)):
            if scale := _scale(cases, attribute, groups.get(attribute, {}), disjunctions):
                self.parts.append(Part(attribute, scale, slice(width, width + len(scale.top))))
                width += len(scale.top)
        self.top: Hypothesis = np.array([bound for part in self.parts for bound in part.scale.top], np.int32)
        """The most general hypothesis."""

    def points(self, values: SingleArray) -> Points:
        narrowest = np.min_scalar_type(-2 - int(self.top.max(initial=0)))
        points = np.empty((len(self.top), len(values)), narrowest)
        for start, stop in spans(len(values), CASES_PER_BLOCK):
            for attribute, scale, places in self.parts:
                points[places, start:stop] = scale.points(values[start:stop, attribute])
        return points

    def covers(self, hypothesis: Hypothesis, points: Points) -> FlagArray:
        covered = np.ones(points.shape[1], np.bool_)
        for place in np.flatnonzero(hypothesis < self.top):
            covered &= points[place] <= int(hypothesis[place])
        return covered

    def enclose(self, points: Points) -> Hypothesis:
        """The most specific hypothesis that covers the points. There is only ever one."""
        hypothesis: Hypothesis = points.max(1).astype(np.int32)
        for _, scale, places in self.parts:
            hypothesis[places] = scale.enclose(hypothesis[places])
        return hypothesis

    def generalise(self, hypothesis: Hypothesis, point: AnyArray) -> Hypothesis:
        """The minimal generalisation that covers the point."""
        return self.enclose(np.column_stack([hypothesis, point]))

    def specialise(self, hypotheses: Hypotheses, part: Part, condition: IntArray) -> Hypotheses:
        """Each hypothesis with the condition added, unless they contradict each other."""
        narrowed = hypotheses.copy()
        narrowed[:, part.places] = np.minimum(hypotheses[:, part.places], condition)
        return narrowed[np.flatnonzero(part.scale.admit_something(narrowed[:, part.places]))]

    def wider(self, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
        """The hypotheses that are one step more general."""
        for part in self.parts:
            for constraint in part.scale.wider(hypothesis[part.places]):
                yield replaced(hypothesis, part, constraint)

    def constrained(self, hypothesis: Hypothesis) -> list[Part]:
        is_bound = (hypothesis < self.top).tolist()
        return [part for part in self.parts if any(is_bound[part.places])]

    def levels(self, hypothesis: Hypothesis, points: Points) -> AnyArray:
        """How many steps the hypothesis must take to cover each point, with a row for each way it can widen."""
        rows = [scale.levels(hypothesis[places], points[places]) for _, scale, places in self.constrained(hypothesis)]
        return np.concatenate([points[:0], *rows])

    def describe(self, hypothesis: Hypothesis) -> Description:
        parts = self.constrained(hypothesis)
        return {attribute: scale.describe(hypothesis[places]) for attribute, scale, places in parts}

    def describe_all(self, hypotheses: Hypotheses) -> list[Description]:
        """In an order that does not depend on how they were found: earlier attributes' conditions first."""
        return [
            self.describe(hypotheses[row])
            for row in sorted(range(len(hypotheses)), key=hypotheses.tolist().__getitem__)
        ]


class Examples(NamedTuple):
    """The training cases of one concept."""

    language: Language
    points: Points
    is_positive: FlagArray

    def positives(self) -> Points:
        return self.points.compress(self.is_positive, axis=1)

    def first_positive(self) -> Hypothesis:
        return self.points[:, self.is_positive.argmax()].astype(np.int32)

    def first(self, count: int) -> "Examples":
        return Examples(self.language, self.points[:, :count], self.is_positive[:count])


def replaced(hypothesis: Hypothesis, part: Part, constraint: IntArray) -> Hypothesis:
    changed = hypothesis.copy()
    changed[part.places] = constraint
    return changed


def _scale(cases: Cases, number: int, groups: Mapping[str, frozenset[int]], disjunctions: bool) -> Scale | None:
    attribute, values = cases.schema.attributes[number], cases.values[:, number]
    if attribute.kind is Kind.CONTINUOUS:
        return None if np.isnan(values).all() else Intervals(values)
    if not attribute.values:
        return None
    if groups or not disjunctions or len(attribute.values) == 1:
        return Hierarchy(attribute.values, groups)
    if len(attribute.values) > MOST_VALUES_IN_DISJUNCTION:
        raise InputError(
            f"`{attribute.name}` has {len(attribute.values)} values, and {setting('disjunctions')} takes at most "
            f"{MOST_VALUES_IN_DISJUNCTION}; ignore it, or group its values with {setting('hierarchy')}"
        )
    return ValueSets(attribute.values)
