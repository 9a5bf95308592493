"""A test of one attribute, and the condition that a case takes one of its branches."""

from enum import IntEnum
from typing import NamedTuple

from c45py.core.schema import Attribute

MOST_VALUES_ALWAYS_LISTED = 6
GREATEST_CUT = 3.4028234663852886e38
"""The greatest float32. No number is above such a cut."""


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

    @property
    def is_of_presence(self) -> bool:
        """Whether it is a threshold that only parts numbers from unknowns."""
        return self.cut == GREATEST_CUT


class Condition(NamedTuple):
    """An unknown value satisfies no condition."""

    test: Test
    branch: int

    @property
    def values(self) -> tuple[int, ...]:
        """The values that satisfy a condition on a nominal attribute."""
        return self.test.groups[self.branch] if self.test.kind is TestKind.GROUPS else (self.branch,)

    @property
    def opposite(self) -> "Condition":
        """Of a test with two branches."""
        return Condition(self.test, 1 - self.branch)

    @property
    def has_no_values(self) -> bool:
        """In a tree that has a branch for unknowns, such a one is for them alone."""
        if self.test.is_of_presence:
            return self.branch == 1
        return self.test.kind is TestKind.GROUPS and not self.values

    @property
    def is_the_rest(self) -> bool:
        """Whether it has so many values that it is plainer to name those of the only other branch."""
        if self.test.kind is not TestKind.GROUPS or self.test.branches != 2:
            return False
        others = len(self.opposite.values)
        return not others or len(self.values) > max(MOST_VALUES_ALWAYS_LISTED, 2 * others)

    def value_names(self, attribute: Attribute) -> list[str]:
        return [attribute.values[value] for value in self.values]
