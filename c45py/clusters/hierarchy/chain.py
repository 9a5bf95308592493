"""Linkages that must remember distances, by following nearest neighbours until two point at each other.

Distances between lone cases are measured afresh when needed. Only a cluster of several has a stored row,
which takes half the usual matrix at the very worst, and a small part of it as a rule.
"""

import numpy as np

from c45py.clusters.hierarchy.dendrogram import Join
from c45py.clusters.space import Space
from c45py.core.arrays import SingleArray, view
from c45py.core.run import Progress, ProgressObserver

LONE = -1


def most_bytes(cases: int) -> int:
    return cases // 2 * cases * 4


def chain_joins(space: Space, linkage: str, progress: ProgressObserver) -> list[Join]:
    """Complete, average or Ward's linkage."""
    clusters = _Clusters(space, linkage)
    joins: list[Join] = []
    chain: list[int] = []
    while clusters.count > 1:
        if not chain:
            chain.append(int(clusters.names[: clusters.count].min()))
        neighbour, height = clusters.nearest(chain[-1], chain[-2] if len(chain) > 1 else None)
        if chain[-2:-1] != [neighbour]:
            chain.append(neighbour)
            continue
        joins.append(Join(chain.pop(), chain.pop(), height))
        clusters.merge(joins[-1])
        progress(Progress("Joining clusters", 1 - (clusters.count / space.size) ** 2, 1))
    return joins


class _Clusters:
    """The clusters that are left fill the first `count` places. Each is named by its last case."""

    def __init__(self, space: Space, linkage: str) -> None:
        self.space, self.linkage, self.distance = space, linkage, space.distance()
        self.count = space.size
        self.names = np.arange(space.size)
        self.sizes = np.ones(space.size, np.float32)
        self.places = list(range(space.size))  # by name
        self.row_numbers = [LONE] * space.size  # by place
        self.rows = np.empty((space.size // 2, space.size), np.float32)  # untouched pages cost nothing
        self.rows_used = 0
        self.owners = np.empty(len(self.rows), np.int64)  # each row's place
        self.measured: dict[int, SingleArray] = {}  # the lone cases' rows, since the last merge

    def nearest(self, name: int, favourite: int | None) -> tuple[int, float]:
        """A cluster's nearest neighbour and its distance. A tie goes to the favourite, or else the first."""
        row = self._distances(self.places[name])
        least = row.min()
        if favourite is None or row[self.places[favourite]] > least:
            favourite = int(self.names[(row == least).nonzero()].min())
        return favourite, float(least)

    def merge(self, join: Join) -> None:
        gone, kept = (self.places[name] for name in sorted(join[:2]))
        merged = self._merged_distances(gone, kept, join.height)
        self.measured.clear()
        self._release_row(gone)
        if self.row_numbers[kept] == LONE:
            self.row_numbers[kept], self.owners[self.rows_used] = self.rows_used, kept
            self.rows_used += 1
        self.rows[self.row_numbers[kept], : self.count] = merged
        self.rows[: self.rows_used, kept] = merged[self.owners[: self.rows_used]]
        self.sizes[kept] += self.sizes[gone]
        self._vacate(gone)

    def _distances(self, place: int) -> SingleArray:
        """From one cluster to each; ∞ to itself."""
        if self.row_numbers[place] != LONE:
            return self.rows[self.row_numbers[place], : self.count]
        if place not in self.measured:
            table = np.empty((1, self.count), np.float32)
            self.distance.measure(view(self.space.points), int(self.names[place]), self.count, view(table), 0)
            row = self.measured[place] = self.space.metric.distances(table[0])
            row[self.owners[: self.rows_used]] = self.rows[: self.rows_used, place]
            row[place] = np.inf
        return self.measured[place]

    def _merged_distances(self, first: int, second: int, height: float) -> SingleArray:
        """Lance and Williams's formulas."""
        x, y = self._distances(first), self._distances(second)
        if self.linkage == "complete":
            return np.maximum(x, y)
        m, n, others = self.sizes[first], self.sizes[second], self.sizes[: self.count]
        if self.linkage == "average":
            merged = (m * x + n * y) / (m + n)
        else:
            squares = (m + others) * np.square(x, dtype=float) + (n + others) * np.square(y, dtype=float)
            merged = np.sqrt((squares - others.astype(float) * height**2) / (m + n + others)).astype(np.float32)
        # The chain holds only if a merge brings nothing nearer, not even by rounding.
        floored: SingleArray = np.maximum(merged, np.minimum(x, y))
        return floored

    def _release_row(self, place: int) -> None:
        number = self.row_numbers[place]
        if number != LONE:
            self.rows_used -= 1
            self.rows[number, : self.count] = self.rows[self.rows_used, : self.count]
            self.owners[number] = self.owners[self.rows_used]
            self.row_numbers[self.owners[number]] = number
            self.row_numbers[place] = LONE

    def _vacate(self, place: int) -> None:
        """The last cluster takes over this place."""
        last = self.count = self.count - 1
        name = int(self.names[last])
        self.names[place], self.sizes[place], self.places[name] = name, self.sizes[last], place
        self.distance.put(place, view(self.space.points), name)
        self.rows[: self.rows_used, place] = self.rows[: self.rows_used, last]
        number = self.row_numbers[place] = self.row_numbers[last]
        if number != LONE:
            self.owners[number] = place
