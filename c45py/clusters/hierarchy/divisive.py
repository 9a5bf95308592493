"""Divisive clustering by splinter groups (Macnaughton-Smith, 1964; Kaufman and Rousseeuw's DIANA).

A cluster splits at the height of its diameter. No table of distances is kept: each case carries the sum of
its distances within its cluster, and its farthest partner.
"""

import numpy as np

from c45py.clusters.hierarchy.dendrogram import Join
from c45py.clusters.matrix import MatrixDistance
from c45py.clusters.space import Space, blocks
from c45py.core.arrays import FlagArray, LongArray, SingleArray
from c45py.core.distance import Distance
from c45py.core.run import Progress, ProgressObserver
from c45py.core.workers import parallel_map


def divisive_joins(space: Space, jobs: int, progress: ProgressObserver) -> list[Join]:
    divider = _DivisiveSplitter(space, jobs, progress)
    joins: list[Join] = []
    waiting = [np.arange(space.size)]
    while waiting:
        progress(Progress("Dividing clusters", len(joins), space.size))
        members = waiting.pop()
        distance = space.take(members).distance()
        diameter = divider.diameter(members, distance)
        if diameter == 0 or len(members) == 2:
            joins += [Join(int(members[0]), case, diameter) for case in members[1:].tolist()]
            continue
        leaving = divider.splinter(members, distance)
        rest, splinter = members[~leaving], members[leaving]
        joins.append(Join(int(rest[0]), int(splinter[0]), diameter))
        divider.clusters[splinter] = len(joins)
        waiting += [part for part in (rest, splinter) if len(part) > 1]
    return joins[::-1]


class _DivisiveSplitter:
    def __init__(self, space: Space, jobs: int, progress: ProgressObserver) -> None:
        self.space = space
        self.clusters = np.zeros(space.size, np.int64)
        self.sums, self.reaches = np.empty(space.size), np.empty(space.size)
        self.farthest = np.empty(space.size, np.int64)
        distance = space.distance()

        def measure_block(block: slice) -> None:
            progress(Progress("Measuring", block.start, space.size))
            table = space.metric.distances(distance.table(space.points[block]))
            np.fill_diagonal(table[:, block], 0)
            self.sums[block] = table.sum(axis=1, dtype=np.float64)
            self.reaches[block], self.farthest[block] = table.max(axis=1), table.argmax(axis=1)

        parallel_map(measure_block, blocks(space.size, space.size), jobs)

    def diameter(self, members: LongArray, distance: Distance | MatrixDistance) -> float:
        """A reach is only an upper bound once the farthest partner has left, so the longest are checked."""
        reaches = self.reaches[members]
        while True:
            place = int(reaches.argmax())
            case = members[place]
            if self.clusters[self.farthest[case]] == self.clusters[case]:
                return float(reaches[place])
            row = self._distances(members, distance, place)
            partner = row.argmax()
            self.farthest[case] = members[partner]
            self.reaches[case] = reaches[place] = row[partner]

    def splinter(self, members: LongArray, distance: Distance | MatrixDistance) -> FlagArray:
        """The most remote case leaves, and then, keenest first, each that is on average nearer to the leavers."""
        to_rest, to_splinter = self.sums[members], np.zeros(len(members))
        leaving = np.zeros(len(members), np.bool_)
        place = int(to_rest.argmax())
        for gone in range(1, len(members)):
            leaving[place] = True
            row = self._distances(members, distance, place).astype(np.float64)
            to_rest -= row
            to_splinter += row
            keenness = to_rest - to_splinter * ((len(members) - gone - 1) / gone)
            np.putmask(keenness, leaving, 0)
            place = int(keenness.argmax())
            if keenness[place] <= 0:
                break
        self.sums[members] = np.where(leaving, to_splinter, to_rest)
        return leaving

    def _distances(self, members: LongArray, distance: Distance | MatrixDistance, place: int) -> SingleArray:
        row: SingleArray = self.space.metric.distances(distance.table(self.space.points[members[place], None])[0])
        row[place] = 0
        return row
