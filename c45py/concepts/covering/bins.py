"""The cases as small integers, and conditions as ranges of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.schema import Kind
from c45py.model.conditions import Condition, Test, TestKind


class Selector(NamedTuple):
    """Holds for the bins from `start` up to `stop`, or else for the column's other known values."""

    column: int
    start: int
    stop: int
    negated: bool = False


class ValueBins:
    """Each attribute that the cases differ in is a column.

    A column has a bin for each value that occurs, ascending, and then one for unknown. Bins are numbered
    through all the columns, so that column c has those from `first[c]` up to `first[c + 1]`.
    Neighbouring continuous values whose cases are all of one class share a bin, named by the greatest.
    """

    def __init__(self, cases: Cases) -> None:
        self.schema = cases.schema
        self.attributes: list[int] = []
        self.values: list[SingleArray] = []
        first, columns = [0], []
        for attribute, cells in enumerate(cases.values.T):
            values = np.unique(cells)  # NaNs count as one, and come last
            codes = np.searchsorted(values, cells)
            if self.schema.attributes[attribute].kind is Kind.CONTINUOUS:
                values, codes = _joined_runs(values, codes, cases.labels)
            if len(values) > 1:
                self.attributes.append(attribute)
                self.values.append(values[~np.isnan(values)])
                columns.append((codes + first[-1]).astype(np.int32))
                first.append(first[-1] + len(self.values[-1]) + 1)
        self.first: IntArray = np.array(first, np.int32)
        self.count = first[-1]
        self.by_column: IntArray = np.array(columns, np.int32).reshape(len(columns), len(cases))
        self.by_case: IntArray = np.ascontiguousarray(self.by_column.T)
        kinds = [self.schema.attributes[attribute].kind for attribute in self.attributes]
        self.nominal: IntArray = np.array([kind is Kind.NOMINAL for kind in kinds], np.int32)

    def conditions(self, selectors: Iterable[Selector]) -> tuple[Condition, ...]:
        """What the selectors say together: one condition an attribute, or two for an interval."""
        by_column: dict[int, list[Selector]] = {}
        for selector in selectors:
            by_column.setdefault(selector.column, []).append(selector)
        return tuple(
            condition
            for column, together in sorted(by_column.items())
            for condition in (self._membership if self.nominal[column] else self._bounds)(column, together)
        )

    def _bounds(self, column: int, selectors: list[Selector]) -> Iterator[Condition]:
        values, first = self.values[column], self.first[column]
        start = max(selector.start for selector in selectors) - first
        stop = min(selector.stop for selector in selectors) - first
        if start > 0:
            yield Condition(Test(TestKind.THRESHOLD, self.attributes[column], 2, float(values[start - 1])), 1)
        # With neither bound, "at most the greatest value" is how a rule says "known".
        if stop < len(values) or start == 0:
            yield Condition(Test(TestKind.THRESHOLD, self.attributes[column], 2, float(values[stop - 1])), 0)

    def _membership(self, column: int, selectors: list[Selector]) -> Iterator[Condition]:
        attribute = self.attributes[column]
        declared = range(len(self.schema.attributes[attribute].values))
        allowed = set(declared)
        for selector in selectors:
            named = {int(self.values[column][selector.start - self.first[column]])}
            allowed = allowed - named if selector.negated else allowed & named
        if len(allowed) == 1:
            yield Condition(Test(TestKind.VALUE, attribute, len(declared)), allowed.pop())
        else:
            groups = tuple(sorted(allowed)), tuple(value for value in declared if value not in allowed)
            yield Condition(Test(TestKind.GROUPS, attribute, 2, groups=groups), 0)


def _joined_runs(values: SingleArray, codes: AnyArray, labels: IntArray) -> tuple[SingleArray, AnyArray]:
    sole_class = np.empty(len(values), np.int32)
    sole_class[codes] = labels
    sole_class[codes[sole_class[codes] != labels]] = -1
    sole_class[np.isnan(values)] = -1
    ends_run = (sole_class < 0) | (np.diff(sole_class, append=-1) != 0)
    return values[ends_run], (np.cumsum(ends_run) - ends_run)[codes]
