"""A hierarchy of clusters, and the ways to cut it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, LongArray


class Join(NamedTuple):
    """Two clusters become one. Each is named by any of its cases."""

    first: int
    second: int
    height: float


class Dendrogram(NamedTuple):
    """Numbered as SciPy does: the n cases are nodes 0 to n − 1, and join i, lowest first, makes node n + i."""

    children: LongArray
    heights: DoubleArray
    sizes: LongArray
    """The number of cases under each node."""
    first_cases: LongArray

    @property
    def cases(self) -> int:
        return len(self.heights) + 1

    def height(self, node: int) -> float:
        return float(self.heights[node - self.cases]) if node >= self.cases else 0.0

    def branches(self, node: int) -> list[int]:
        """A join's two nodes, the one with the earlier case first."""
        return sorted(self.children[node - self.cases].tolist(), key=self.first_cases.__getitem__)

    def clusters_at(self, height: float) -> int:
        """How many are left by the joins up to this height, and those that only rounding puts above it."""
        return self.cases - int(self.heights.searchsorted(height * (1 + 1e-6), "right"))

    def cut(self, k: int) -> IntArray:
        """Each case's cluster once the highest k − 1 joins are undone."""
        joins = self.cases - k
        top = np.arange(self.cases + joins)
        top[self.children[:joins]] = self.cases + np.arange(joins)[:, None]
        while (top != (higher := top[top])).any():
            top = higher
        numbers: IntArray = (top == np.arange(len(top))).cumsum(dtype=np.int32) - 1
        return numbers[top[: self.cases]]

    def crown(self, leaves: int) -> tuple[list[int], range]:
        """The top of the tree, for drawing: at most so many nodes from left to right, and the joins above them."""
        joins = range(2 * self.cases - min(leaves, self.cases), 2 * self.cases - 1)
        tips, waiting = [], [2 * self.cases - 2]
        while waiting:
            node = waiting.pop()
            if node in joins:
                waiting += reversed(self.branches(node))
            else:
                tips.append(node)
        return tips, joins


def dendrogram_of(joins: Sequence[Join]) -> Dendrogram:
    """Joins of equal height keep their order."""
    count = len(joins) + 1
    ordered = sorted(joins, key=lambda join: join.height)
    above = list(range(2 * count - 1))
    children, sizes, first_cases = [], [1] * count, list(range(count))

    def top(node: int) -> int:
        while above[node] != node:
            above[node] = node = above[above[node]]
        return node

    for node, join in enumerate(ordered, count):
        left, right = sorted((top(join.first), top(join.second)))
        above[left] = above[right] = node
        children.append((left, right))
        sizes.append(sizes[left] + sizes[right])
        first_cases.append(min(first_cases[left], first_cases[right]))
    heights = np.array([join.height for join in ordered])
    return Dendrogram(np.array(children), heights, np.array(sizes), np.array(first_cases))
