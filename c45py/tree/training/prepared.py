"""What is worked out about the training cases once, before any tree is grown."""

from enum import IntEnum

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.information import tabulate_logarithms
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind
from c45py.core.text import shown
from c45py.tree.settings import TreeSettings
from c45py.tree.training.order import sums_are_rounded
from c45py.tree.training.presort import Presorted, row_hashes, unknown_bits

# An attribute with so many values for each case has a gain that would swamp the average.
MANY_VALUES_PER_CASE = 0.3
# Grouping takes time with the cube of the number of values.
MOST_GROUPED_VALUES = 2000
# A ranking keeps a case's position in 29 bits.
MOST_CASES = 1 << 29
ENTRIES_PER_THREAD = 1 << 18


class AttributeRole(IntEnum):
    IGNORED = 0
    CONTINUOUS = 1
    NOMINAL = 2
    GROUPED = 3
    VALUELESS = 4
    """Declared `discrete`, and never known."""


class Training:
    """Any number of trees can be grown from it, at once too."""

    def __init__(self, cases: Cases, settings: TreeSettings, run: Run) -> None:
        if len(cases) > MOST_CASES:
            raise InputError(f"there are {len(cases):,} cases, and a tree can be grown from at most {MOST_CASES:,}")
        attributes = cases.schema.attributes
        self.cases, self.settings, self.verbosity = cases, settings, run.verbosity
        self.class_count = len(cases.schema.classes)
        self.roles = np.array([_role(attribute, settings) for attribute in attributes], np.int32)
        self.value_counts = np.array([len(attribute.values) for attribute in attributes], np.int32)
        self.most_branches = int(self.value_counts.max(initial=2))

        usable = self.roles != AttributeRole.IGNORED
        few_values = self.value_counts < MANY_VALUES_PER_CASE * len(cases)
        self.averaged = (few_values | settings.groups | ~few_values[usable].any()).astype(np.int32)

        grouped = self.roles == AttributeRole.GROUPED
        self.most_groups = max((self._groups_needed(number) for number in np.flatnonzero(grouped).tolist()), default=0)
        self.groupings_start = np.cumsum([0, *(self.value_counts * grouped)], dtype=np.int32)

        self.unknown = unknown_bits(cases.values)
        incomplete = self.unknown.any(axis=1) & usable & (self.roles != AttributeRole.VALUELESS)
        self.order_matters = bool(settings.windowing or incomplete.any())
        """Otherwise every sum is a whole number, and the order of the cases cannot change it."""
        self.counts_are_exact = not self.order_matters and sums_are_rounded(len(cases))
        """Whether a node's weight, a float32, is exactly its number of cases."""
        self.min_cases_may_fall = cases.schema.release8 and bool((incomplete & grouped).any())

        continuous = np.flatnonzero(self.roles == AttributeRole.CONTINUOUS).astype(np.int32)
        self.column_of = np.cumsum(self.roles == AttributeRole.CONTINUOUS, dtype=np.int32) - 1
        """A continuous attribute's place among the continuous ones."""
        jobs = min(run.jobs, 1 + len(continuous) * len(cases) // ENTRIES_PER_THREAD)
        self.presorted = Presorted(cases.values, continuous, not self.order_matters, cases.schema.release8, jobs)
        for number in continuous[self.presorted.crowded].tolist():
            run.note(
                f"most values of {shown(attributes[number].name)} are within 0.00001 of the next, so release 8 "
                "cannot cut between them; `c45py learn` can"
            )
        self.logarithms = tabulate_logarithms(max(len(cases), self.class_count))

    def first_order(self) -> IntArray:
        """Release 8 starts from the file's order. Elsewhere, rounding must not depend on how the rows were sorted."""
        if self.cases.schema.release8 or self.settings.windowing or not self.order_matters:
            return np.arange(len(self.cases), dtype=np.int32)
        return row_hashes(self.cases).argsort().astype(np.int32)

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


def _role(attribute: Attribute, settings: TreeSettings) -> AttributeRole:
    if attribute.kind is not Kind.NOMINAL:
        return AttributeRole.CONTINUOUS if attribute.kind is Kind.CONTINUOUS else AttributeRole.IGNORED
    if not attribute.values:
        return AttributeRole.VALUELESS
    return AttributeRole.GROUPED if settings.groups and len(attribute.values) > 2 else AttributeRole.NOMINAL
