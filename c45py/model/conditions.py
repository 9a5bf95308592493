"""A test of one attribute, and the condition that a case takes one of its branches."""

from enum import IntEnum
from typing import NamedTuple

from c45py.core.schema import Attribute


class TestKind(IntEnum):
    """Numbered as in release 8's saved models."""

    LEAF = 0
    VALUE = 1
    """A branch for each value."""
    THRESHOLD = 2
    """Branch 0 is at or below the cut, and branch 1 above it."""
    GROUPS = 3
    """A branch for each group of values."""


class Test(NamedTuple):
    kind: TestKind
    attribute: int
    branches: int
    cut: float = 0.0
    groups: tuple[tuple[int, ...], ...] = ()
    """For GROUPS, the values of each branch, ascending. No value is in two groups."""


class Condition(NamedTuple):
    """An unknown value satisfies no condition."""

    test: Test
    branch: int

    @property
    def values(self) -> tuple[int, ...]:
        """The values that satisfy a condition on a nominal attribute."""
        return self.test.groups[self.branch] if self.test.kind is TestKind.GROUPS else (self.branch,)

    def value_names(self, attribute: Attribute) -> list[str]:
        return [attribute.values[value] for value in self.values]
