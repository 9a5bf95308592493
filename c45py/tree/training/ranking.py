"""A *ranking* lists a node's cases in the order of a continuous attribute, in four bytes each.

Where order is free, rankings are made once and divided among the branches. ranks.py has the fields of an item.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, unset_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, key_value, number_of
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, Longs, Single, Word, Words
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
    from cython.cimports.c45py.tree.training.ranks import (
        differs,
        flags_of,
        is_candidate,
        make_flags,
        make_rank,
        position_of,
    )
else:
    from c45py.core.entries import key_of, key_value, number_of
    from c45py.core.machine import Double, Doubles, Int, Ints, Longs, Single, Word, Words
    from c45py.tree.training.partitioner import Partitioner
    from c45py.tree.training.ranks import differs, flags_of, is_candidate, make_flags, make_rank, position_of

# In a smaller node, looking for a column of one value costs more than it saves.
LEAST_CHECKED = cython.declare(Int, 32)


def rank(entries: Words, start: Int, stop: Int, tolerance: Double, ranking: Ints) -> cython.void:
    """Write the ranking of a range of sorted entries."""
    i: Int
    ranking[0] = make_rank(number_of(entries[start]), 0)
    for i in range(start + 1, stop):
        before: Word = key_of(entries[i - 1])
        key: Word = key_of(entries[i])
        changes: Int = key != before
        apart: Int = key_value(before) < key_value(key) - tolerance if tolerance else changes
        ranking[i - start] = make_rank(number_of(entries[i]), make_flags(changes, apart))


@cython.final
@cython.cclass
class RankingDivider:
    """Makes the rankings follow the cases that have been spread among branches. Each branch stays sorted."""

    def __init__(
        self, partitioner: Partitioner, rankings: Ints, length: int, attributes: Ints, tolerances: Doubles
    ) -> None:
        """The rankings stand one after another, `length` apart."""
        self.partitioner, self.rankings, self.length = partitioner, rankings, length
        self.attributes, self.tolerances = attributes, tolerances
        self.spare: Ints = unset_scratch(partitioner.cases.size, np.int32)
        self.places: Ints = scratch(len(partitioner.sizes), np.int32)
        self.flags_seen: Longs = scratch(len(partitioner.sizes), np.int64)

    def divide(self, column: Int) -> cython.void:
        """An item takes on the flags of those that leave from between it and its new neighbour."""
        offset: Int = column * self.length
        start: Int = self.partitioner.spread_start
        stop: Int = self.partitioner.spread_stop
        branches: Int = self.partitioner.spread_branches
        i: Int
        if stop - start >= LEAST_CHECKED and self._value(column, start) == self._value(column, stop - 1):
            for i in range(start - self.partitioner.copied, stop):  # all are equal, so any order is sorted
                self.rankings[offset + i] = make_rank(i, 0)
            return
        in_place: Int = start
        if branches == 2:
            in_place = self._divide_in_two(offset, start, stop)
        else:
            self._divide_in_many(offset, start, stop, branches)
        for i in range(in_place, stop):
            self.rankings[offset + i] = self.spare[i - in_place]
        if self.tolerances[column]:
            self._measure_gaps(column, start, stop)

    def _value(self, column: Int, place: Int) -> Single:
        """Of a ranking that is still to be divided."""
        position: Int = self.partitioner.moved[position_of(self.rankings[column * self.length + place])]
        if position < self.partitioner.sizes[1]:
            position -= self.partitioner.copied
        case: Int = number_of(self.partitioner.cases.entries[position])
        return self.partitioner.cases.values[case, self.attributes[column]]

    def _divide_in_two(self, offset: Int, start: Int, stop: Int) -> Int:
        """The first branch closes up in place. Masks stand in for branches that could not be predicted."""
        copied: Word = make_rank(self.partitioner.copied, 0)
        first_stop: Word = make_rank(self.partitioner.sizes[1], 0)
        second_start: Word = first_stop - copied
        front: Int = offset + start - self.partitioner.copied
        back: Int = 0
        first_flags: Word = 0  # owed to each branch's next item
        second_flags: Word = 0
        i: Int
        for i in range(offset + start, offset + stop):
            item: Int = self.rankings[i]
            moved: Word = make_rank(self.partitioner.moved[position_of(item)], 0)
            first_flags |= flags_of(item)
            second_flags |= flags_of(item)
            self.rankings[front] = moved - copied + first_flags
            self.spare[back] = moved + second_flags
            in_first: Int = moved < first_stop
            in_second: Int = moved >= second_start
            front, back = front + in_first, back + in_second
            first_flags, second_flags = first_flags & in_first - 1, second_flags & in_second - 1
        return front - offset

    def _divide_in_many(self, offset: Int, start: Int, stop: Int, branches: Int) -> cython.void:
        i: Int
        for i in range(branches):
            self.places[i + 1] = self.partitioner.sizes[i] - start
        flags: Int = 0  # how many of each have passed, in a half each
        for i in range(start, stop):
            item: Int = self.rankings[offset + i]
            flags += differs(item) + (is_candidate(item) << 32)
            position: Int = self.partitioner.moved[position_of(item)]
            tag: Word = key_of(self.partitioner.cases.entries[position])
            passed: Int = flags - self.flags_seen[tag]
            self.spare[self.places[tag]] = make_rank(position, make_flags(passed != 0, passed >> 32 != 0))
            self.places[tag] += 1
            self.flags_seen[tag] = flags

    def _measure_gaps(self, column: Int, start: Int, stop: Int) -> cython.void:
        """Several gaps that were each too small may have become one that is not."""
        offset: Int = column * self.length
        attribute: Int = self.attributes[column]
        i: Int
        for i in range(offset + start + 1, offset + stop):
            if flags_of(self.rankings[i]) == make_flags(1, 0):
                before: Int = number_of(self.partitioner.cases.entries[position_of(self.rankings[i - 1])])
                case: Int = number_of(self.partitioner.cases.entries[position_of(self.rankings[i])])
                limit: Double = self.partitioner.cases.values[case, attribute] - self.tolerances[column]
                self.rankings[i] |= make_flags(0, self.partitioner.cases.values[before, attribute] < limit)
