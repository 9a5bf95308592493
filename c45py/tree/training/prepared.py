"""What is worked out about the training cases once, before any tree is grown."""

from copy import copy
from dataclasses import replace
from enum import IntEnum

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.information import tabulate_logarithms
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import shown
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.presort import Presorted, unknown_bits

# An attribute with so many values for each case has a gain that would swamp the average.
MANY_VALUES_PER_CASE = 0.3
# Grouping takes time with the cube of the number of values.
MOST_GROUPED_VALUES = 2000
# A ranking keeps a case's position in 29 bits.
MOST_CASES = 1 << 29
ENTRIES_PER_THREAD = 1 << 18
# With more continuous attributes for each that a node tries, sorting those is quicker than keeping them all sorted.
MOST_KEPT_PER_TRIED = 8
C45_GROWTH = Growth()


class AttributeRole(IntEnum):
    IGNORED = 0
    CONTINUOUS = 1
    NOMINAL = 2
    GROUPED = 3
    VALUELESS = 4
    """Declared `discrete`, and never known."""


class Training:
    """Any number of trees can be grown from it, at once too."""

    def __init__(self, cases: Cases, settings: TreeSettings, run: Run, growth: Growth = C45_GROWTH) -> None:
        if len(cases) > MOST_CASES:
            raise InputError(f"there are {len(cases):,} cases, and a tree can be grown from at most {MOST_CASES:,}")
        attributes = cases.schema.attributes
        self.cases, self.settings, self.verbosity = cases, settings, run.verbosity
        self.growth, self.order = growth, np.arange(len(cases), dtype=np.int32)
        self.weights: AnyArray | None = cases.weights
        self.weight = len(cases) if cases.weights is None else float(cases.weights.sum(dtype=np.float64))
        self.class_count = len(cases.schema.classes)
        roles = [_role(each, settings.groups and n not in growth.ungrouped) for n, each in enumerate(attributes)]
        self.roles = np.array(roles, np.int32)
        self.value_counts = np.array([len(attribute.values) for attribute in attributes], np.int32)
        self.most_branches = int(self.value_counts.max(initial=2))

        usable = self.roles != AttributeRole.IGNORED
        self.usable = np.flatnonzero(usable & (self.roles != AttributeRole.VALUELESS)).astype(np.int32)
        few_values = self.value_counts < MANY_VALUES_PER_CASE * self.weight
        self.averaged = (few_values | settings.groups | ~few_values[usable].any()).astype(np.int32)

        grouped = self.roles == AttributeRole.GROUPED
        self.most_groups = max((self._groups_needed(number) for number in np.flatnonzero(grouped).tolist()), default=0)
        self.groupings_start = np.cumsum([0, *(self.value_counts * grouped)], dtype=np.int32)

        self.unknown = unknown_bits(cases.values)
        unknowns = np.bitwise_count(self.unknown).sum(axis=1) * (usable & (self.roles != AttributeRole.VALUELESS))
        self.most_unknowns = int(unknowns.max(initial=0))
        self.halvings = (self.most_branches - 1).bit_length()
        self.order_matters = bool(settings.windowing or (self.most_unknowns and cases.schema.release8))
        """Whether sums are rounded at each step, as in release 8, so that the order of the cases can change them."""
        copies_fit = not run.verbosity and (2 + self.halvings) * len(cases) <= MOST_CASES
        wide = 0 < MOST_KEPT_PER_TRIED * growth.tried < np.count_nonzero(self.roles == AttributeRole.CONTINUOUS)
        self.in_place = self.order_matters or bool(wide or (self.most_unknowns and not copies_fit))
        """Whether growing sorts at each node, and lends the unknowns to each branch in turn. See `CaseOrder`."""
        self.min_cases_may_fall = cases.schema.release8 and bool(unknowns[grouped].any())

        continuous = np.flatnonzero(self.roles == AttributeRole.CONTINUOUS).astype(np.int32)
        self.column_of = np.cumsum(self.roles == AttributeRole.CONTINUOUS, dtype=np.int32) - 1
        """A continuous attribute's place among the continuous ones."""
        jobs = min(run.jobs, 1 + len(continuous) * len(cases) // ENTRIES_PER_THREAD)
        self.presorted = Presorted(
            cases.values, continuous, not self.in_place, not growth.midpoints, cases.schema.release8, jobs
        )
        for number in continuous[self.presorted.crowded].tolist():
            run.note(
                f"most values of {shown(attributes[number].name)} are within 0.00001 of the next, so release 8 "
                "cannot cut between them; `c45py learn` can"
            )
        self.logarithms = tabulate_logarithms(max(round(self.weight), self.class_count))

    def first_order(self) -> IntArray:
        return self.order.copy()

    def reweighted(self, weights: AnyArray, seed: int, values: SingleArray | None = None, new: int = 0) -> "Training":
        """For one tree, from the cases that have some weight. The last attributes may have `new` values, all known."""
        other = copy(self)
        other.order = np.flatnonzero(weights).astype(np.int32)
        other.weights = None if (weights[other.order] == 1).all() else weights
        other.growth = self.growth._replace(seed=seed)
        other.cases = self.cases if values is None else replace(self.cases, values=values)
        other.presorted = self.presorted.of(other.order, other.cases.values, new)
        return other

    def first_weights(self, order: IntArray, in_place: bool) -> DoubleArray:
        """As `CaseOrder` takes them."""
        if self.weights is None:
            return np.ones(len(self.cases) if in_place or self.most_unknowns else 0)
        return (self.weights if in_place else self.weights[order]).astype(np.float64)

    def copies_needed(self, cases: int) -> int:
        """The most positions that the copies of unknowns can take up, at a node of so many cases."""
        return 0 if self.in_place else min(cases, self.most_unknowns) * self.halvings

    def _groups_needed(self, attribute: int) -> int:
        count = int(self.value_counts[attribute])
        if count > MOST_GROUPED_VALUES:
            column = self.cases.values[:, attribute]
            count = len(np.unique(column[~np.isnan(column)]))
        if count > MOST_GROUPED_VALUES:
            raise InputError(
                f"attribute '{self.cases.schema.attributes[attribute].name}' has {count:,} values, and "
                f"at most {MOST_GROUPED_VALUES:,} can be grouped; ignore it, or leave out {setting('groups')}"
            )
        return count


def _role(attribute: Attribute, groups: bool) -> AttributeRole:
    if attribute.kind is not Kind.NOMINAL:
        return AttributeRole.CONTINUOUS if attribute.kind is Kind.CONTINUOUS else AttributeRole.IGNORED
    if not attribute.values:
        return AttributeRole.VALUELESS
    return AttributeRole.GROUPED if groups and len(attribute.values) > 2 else AttributeRole.NOMINAL


def usable_count(schema: Schema) -> int:
    return len(schema.attributes) - len(schema.numbers_of(Kind.IGNORED))
