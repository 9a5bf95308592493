"""A *ranking* lists a node's cases in the order of a continuous attribute, in four bytes each.

An item is a slot times 4, plus 1 if its value differs from the one before, plus 2 if it differs by enough for a
threshold to lie between them. Where order is free, rankings are made once and divided among the branches.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, key_value, number_of
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Longs, Word, Words
    from cython.cimports.c45py.tree.training.walk import Walk
else:
    from c45py.core.entries import key_of, key_value, number_of
    from c45py.core.machine import Double, Doubles, Int, Ints, Longs, Word, Words
    from c45py.tree.training.walk import Walk


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def rank(entries: Words, start: Int, stop: Int, tolerance: Double, ranking: Ints) -> cython.void:
    """Write the ranking of a stretch of sorted entries."""
    i: Int
    ranking[0] = 4 * number_of(entries[start])
    for i in range(start + 1, stop):
        before: Word = key_of(entries[i - 1])
        key: Word = key_of(entries[i])
        differs: Int = key != before
        apart: Int = key_value(before) < key_value(key) - tolerance if tolerance else differs
        ranking[i - start] = 4 * number_of(entries[i]) + 2 * apart + differs


@cython.final
@cython.cclass
class Divider:
    """Makes the rankings follow a walk that has spread its cases among branches. Each branch stays sorted."""

    def __init__(self, walk: Walk, rankings: Ints, length: int, attributes: Ints, tolerances: Doubles) -> None:
        """The rankings stand one after another, `length` apart."""
        self.walk, self.rankings, self.length = walk, rankings, length
        self.attributes, self.tolerances = attributes, tolerances
        self.spare: Ints = sparse_scratch(walk.sequence.size, np.int32)
        self.places: Ints = scratch(len(walk.sizes), np.int32)
        self.flags_seen: Longs = scratch(len(walk.sizes), np.int64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def divide(self, column: Int, level: Int) -> cython.void:
        """An item takes on the flags of those that leave from between it and its new neighbour."""
        offset: Int = column * self.length
        start: Int = self.walk.start[level]
        stop: Int = self.walk.stop[level]
        branches: Int = self.walk.nodes.branches[self.walk.node[level]]
        in_place: Int = start
        if branches == 2:
            in_place = self._divide_in_two(offset, start, stop)
        else:
            self._divide_in_many(offset, start, stop, branches)
        i: Int
        for i in range(in_place, stop):
            self.rankings[offset + i] = self.spare[i - in_place]
        if self.tolerances[column]:
            self._measure_gaps(column, start, stop)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _divide_in_two(self, offset: Int, start: Int, stop: Int) -> Int:
        """The first branch closes up in place. Masks stand in for branches that could not be predicted."""
        middle: Int = self.walk.sizes[1]
        front: Int = start
        flags: Int = 0  # owed to the branch that the last item did not take
        was_first: Int = 0
        i: Int
        for i in range(start, stop):
            item: Int = self.rankings[offset + i]
            slot: Int = self.walk.moved[item >> 2]
            is_first: Int = (slot - middle) >> 63
            taken: Int = flags & (is_first ^ was_first)
            flags = (flags ^ taken) | (item & 3)
            self.rankings[offset + front] = self.spare[i - front] = 4 * slot + (taken | (item & 3))
            front -= is_first
            was_first = is_first
        return front

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _divide_in_many(self, offset: Int, start: Int, stop: Int, branches: Int) -> cython.void:
        i: Int
        for i in range(branches):
            self.places[i + 1] = self.walk.sizes[i] - start
        flags: Int = 0  # how many of each have passed, in a half each
        for i in range(start, stop):
            item: Int = self.rankings[offset + i]
            flags += (item & 1) + ((item & 2) << 31)
            slot: Int = self.walk.moved[item >> 2]
            tag: Word = key_of(self.walk.sequence.entries[slot])
            passed: Int = flags - self.flags_seen[tag]
            self.spare[self.places[tag]] = 4 * slot + 2 * (passed >> 32 != 0) + (passed != 0)
            self.places[tag] += 1
            self.flags_seen[tag] = flags

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _measure_gaps(self, column: Int, start: Int, stop: Int) -> cython.void:
        """Several gaps that were each too small may have become one that is not."""
        offset: Int = column * self.length
        attribute: Int = self.attributes[column]
        i: Int
        for i in range(offset + start + 1, offset + stop):
            if self.rankings[i] & 3 == 1:
                before: Int = number_of(self.walk.sequence.entries[self.rankings[i - 1] >> 2])
                case: Int = number_of(self.walk.sequence.entries[self.rankings[i] >> 2])
                limit: Double = self.walk.sequence.values[case, attribute] - self.tolerances[column]
                self.rankings[i] += 2 * (self.walk.sequence.values[before, attribute] < limit)
