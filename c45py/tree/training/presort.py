"""Each continuous attribute sorted once, over all the training cases."""

from copy import copy
from itertools import pairwise

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, WordArray, scratch, sparse_zeros, view
from c45py.core.workers import parallel_map, spans

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, key_value, make_entry, sort_key
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Int,
        Ints,
        IntTable,
        Singles,
        SingleTable,
        Word,
        Words,
        WordTable,
    )
    from cython.cimports.c45py.tree.training.ranking import rank
    from cython.cimports.c45py.tree.training.ranks import flags_of, make_rank, position_of
else:
    from c45py.core.entries import key_of, key_value, make_entry, sort_key
    from c45py.core.machine import Double, Doubles, Int, Ints, IntTable, Singles, SingleTable, Word, Words, WordTable
    from c45py.tree.training.ranking import rank
    from c45py.tree.training.ranks import flags_of, make_rank, position_of

# Release 8 takes values this close to be equal.
CLOSE_VALUES = 1e-5
# It could hardly cut an attribute with a run of close values that is longer than this, in number and in share.
LONGEST_RUN = 100
LONGEST_RUN_SHARE = 0.99
# A thread sorts the columns that share a cache line together, and more if they are short, within so many entries.
VALUES_IN_CACHE_LINE = 16
FEWEST_AT_ONCE = 1 << 15
MOST_AT_ONCE = 1 << 22
# So many rows are turned into columns at a time, while they are in the cache.
TILE = cython.declare(Int, 512)


class Presorted:
    def __init__(
        self, values: SingleArray, attributes: IntArray, keep: bool, lists: bool, release8: bool, jobs: int
    ) -> None:
        """Unless it is to `keep` the rankings or it `lists` the distinct values, only release 8 needs it to sort."""
        self.attributes, self.release8 = attributes, release8
        self.values, self.keep, self.lists, self.jobs = values, keep, lists, jobs
        self.distinct: list[SingleArray] = [np.empty(0, np.float32)] * len(attributes)
        """For each, its known values, ascending."""
        self.tolerances = np.zeros(len(attributes))
        """For each, by how much neighbours must differ to have a threshold between them."""
        self.crowded = np.zeros(len(attributes), np.bool_)
        """For each, whether the tolerance keeps most of its values from being cut apart."""
        self._unused = [self._sort()] if keep or release8 or lists else []

    def rankings(self) -> IntArray:
        """A row for each of the attributes, for the caller to overwrite; or nothing, unless they are to be kept.

        The first caller gets those already made, since a copy would add a third to the memory that one tree takes.
        """
        try:
            return self._unused.pop()
        except IndexError:
            return self._sort() if self.keep else np.empty((0, 0), np.int32)

    def of(self, order: IntArray, values: SingleArray, new: int) -> "Presorted":
        """With rankings of some of the cases, for one tree. Only the last attributes, if `new`, are sorted again."""
        other = copy(self)
        if self.keep:
            positions = np.full(len(values), -1, np.int32)
            positions[order] = np.arange(len(order))
            rankings = np.empty((len(self.attributes), len(order)), np.int32)
            old = len(rankings) - new
            _select(
                view(self._unused[0][:old]), view(positions), view(rankings[:old]), scratch(len(order) + 1, np.int32)
            )
            if new:
                columns, numbers = values[:, values.shape[1] - new :].take(order, 0), np.arange(new, dtype=np.int32)
                rankings[old:] = Presorted(columns, numbers, True, False, False, 1).rankings()
            other._unused = [rankings]
        return other

    def _sort(self) -> IntArray:
        count = len(self.attributes)
        rankings = np.empty((count, len(self.values)) if self.keep else (0, 0), np.int32)
        parallel_map(
            lambda share: self._sort_share(rankings, *share), spans(count, max(1, -(-count // self.jobs))), self.jobs
        )
        return rankings

    def _sort_share(self, rankings: IntArray, start: int, stop: int) -> None:
        values = self.values
        enough = max(VALUES_IN_CACHE_LINE, FEWEST_AT_ONCE // len(values))
        at_once = max(1, min(stop - start, enough, MOST_AT_ONCE // len(values)))
        room = sparse_zeros((at_once, len(values)), np.uint64)
        buffer = sparse_zeros(room.size + 1, np.float32)
        for first in range(start, stop, at_once):
            columns = room[: stop - first]
            part = slice(first, first + len(columns))
            _fill(view(values), view(self.attributes[part]), view(columns))
            columns.sort(axis=1)
            if self.lists or self.release8:
                ends = np.zeros(len(columns) + 1, np.int32)
                _list_distinct(view(columns), len(values), view(buffer), view(ends))
                distinct = buffer[: ends[len(columns)]].copy()
                self.distinct[part] = [distinct[a:b] for a, b in pairwise(ends.tolist())]
                if self.release8:
                    self._set_tolerances(first, view(distinct), view(ends))
            if self.keep:
                _rank(view(columns.ravel()), len(values), view(self.tolerances[part]), view(rankings[part].ravel()))

    def _set_tolerances(self, first: int, distinct: Singles, ends: Ints) -> None:
        """One stays 0 where it would change nothing, or would leave the attribute all but uncut."""
        place: Int
        for place in range(len(ends) - 1):
            run, values = _longest_close_run(distinct, ends[place], ends[place + 1]), self.distinct[first + place]
            if run < 2 or float(values[0]) >= float(values.max()) - CLOSE_VALUES:
                continue
            if run <= max(LONGEST_RUN, LONGEST_RUN_SHARE * len(values)):
                self.tolerances[first + place], self.crowded[first + place] = CLOSE_VALUES, 2 * run > len(values)


def rankings_from(rankings: IntArray, first_position: int, cases: int, margin: int) -> IntArray:
    """A subtree's rankings, with its cases after the margin in each, and their positions to match.

    With a margin they are a copy, of rankings that hold only these cases. Otherwise they are part of the whole tree's.
    """
    if margin:
        moved = sparse_zeros((len(rankings), margin + cases), np.int32)
        np.add(rankings, make_rank(margin - first_position, 0), out=moved[:, margin:])
        return moved
    if first_position:
        rankings[:, first_position : first_position + cases] -= make_rank(first_position, 0)
    return rankings


def unknown_bits(value_array: SingleArray) -> WordArray:
    """A row for each attribute, with a bit for each case: whether its value is unknown."""
    values: SingleTable = view(value_array)
    bit_array = sparse_zeros((value_array.shape[1], len(values) // 64 + 1), np.uint64)
    bits: WordTable = view(bit_array)
    one: Word = 1
    case: Int
    attribute: Int
    with cython.nogil:
        for case in range(len(values)):
            unknowns: Int = 0
            for attribute in range(len(bits)):
                unknowns += values[case, attribute] != values[case, attribute]
            for attribute in range(len(bits) if unknowns else 0):
                bits[attribute, case >> 6] |= one * (values[case, attribute] != values[case, attribute]) << (case & 63)
    return bit_array


def _fill(values: SingleTable, attributes: Ints, entries: WordTable) -> None:
    tile: Int
    column: Int
    case: Int
    with cython.nogil:
        for tile in range(len(values) // TILE + 1):
            for column in range(len(attributes)):
                for case in range(tile * TILE, min((tile + 1) * TILE, len(values))):
                    entries[column, case] = make_entry(sort_key(values[case, attributes[column]]), case)


def _select(rankings: IntTable, positions: Ints, selected: IntTable, spare: Ints) -> None:
    """Keep the cases that have a position. An item takes on the flags of those that leave from before it."""
    column: Int
    i: Int
    with cython.nogil:
        for column in range(len(rankings)):
            count: Int = 0
            flags: Int = 0
            for i in range(len(positions)):
                position: Int = positions[position_of(rankings[column, i])]
                flags |= flags_of(rankings[column, i])
                spare[count] = make_rank(max(position, 0), flags)
                count, flags = count + (position >= 0), flags & position >> 63
            for i in range(count):
                selected[column, i] = spare[i]


def _rank(entries: Words, length: Int, tolerances: Doubles, rankings: Ints) -> None:
    column: Int
    with cython.nogil:
        for column in range(len(tolerances)):
            start: Int = column * length
            rank(entries, start, start + length, tolerances[column], rankings[start : start + length])


def _list_distinct(columns: WordTable, length: Int, distinct: Singles, ends: Ints) -> None:
    """Each column's known values, after those of the one before."""
    count: Int = 0
    column: Int
    i: Int
    with cython.nogil:
        for column in range(len(columns)):
            last: Word = 0  # the key of an unknown
            for i in range(length):
                key: Word = key_of(columns[column, i])
                distinct[count] = key_value(key)
                count += key != last
                last = key
            ends[column + 1] = count


def _longest_close_run(distinct: Singles, start: Int, stop: Int) -> int:
    tolerance: Double = CLOSE_VALUES
    run: Int = 1
    longest: Int = 1
    i: Int
    for i in range(start + 1, stop):
        run = 1 if distinct[i - 1] < distinct[i] - tolerance else run + 1
        longest = max(longest, run)
    return longest


def row_hashes(values: SingleTable, labels: IntArray) -> WordArray:
    """Of each case's values and class."""
    array = labels.astype(np.uint64)
    hashes: Words = view(array)
    width: Int = np.shape(values)[1]
    golden_ratio: Word = 0x9E3779B97F4A7C15
    whole_word: Word = 0xFFFFFFFFFFFFFFFF
    case: Int
    attribute: Int
    for case in range(len(hashes)):
        code: Word = hashes[case] * golden_ratio & whole_word
        for attribute in range(width):
            code = (code ^ code >> 32 ^ sort_key(values[case, attribute])) * golden_ratio & whole_word
        hashes[case] = code
    return array
