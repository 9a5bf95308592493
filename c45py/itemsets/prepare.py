"""Laying out the baskets for the search: frequent items only, numbered and sorted from the commonest."""

from array import array
from itertools import accumulate
from random import Random
from typing import NamedTuple

import cython

from c45py.core.baskets import Baskets
from c45py.core.buffers import Buffer, zeros
from c45py.itemsets.settings import UNBOUNDED, ItemsetSearch, Listing

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints
else:
    from c45py.core.machine import Int, Ints


class Prepared(NamedTuple):
    numbers: list[int]
    """Each item's position in `Baskets.names`."""
    cells: Buffer
    """Each basket's tag and then its items. A basket is known by the position of its first item."""
    holders: Buffer
    """The baskets that hold each item in turn."""
    starts: list[int]
    """Where each item's holders start, and lastly where they all end."""
    field: int
    floor: int
    """An itemset is frequent if `tally & field >= floor`."""


def prepare(
    baskets: Baskets, search: ItemsetSearch, allowed: frozenset[int] | None, wanted: frozenset[int] | None
) -> Prepared:
    """Keep only the `allowed` items. If some are `wanted`, only baskets with one of those make a set frequent.

    A basket's tag says whether it is such a basket, or is a random number if closed sets are sought.
    """
    counts = support = item_counts(baskets)
    tags, shift = zeros(baskets.total, "i"), 0
    if search.listing is Listing.CLOSED:
        tags = _random_tags(baskets.total)
    elif wanted is not None:
        tags, shift = _holds_any(baskets, wanted), 32
        support = _tagged_counts(baskets, tags)
    candidates = range(len(counts)) if allowed is None else sorted(allowed)
    numbers = [number for number in candidates if support[number] >= search.min_count]
    numbers = [number for number in numbers if number not in search.excluded]
    numbers.sort(key=counts.__getitem__, reverse=True)
    starts = [0, *accumulate(map(counts.__getitem__, numbers))]
    cells, holders = _lay_out(baskets, tags, numbers, starts)
    return Prepared(numbers, cells, holders, starts, 0xFFFFFFFF << shift, min(search.min_count, UNBOUNDED) << shift)


def item_counts(baskets: Baskets) -> list[int]:
    items: Ints = baskets.items
    counts: Ints = zeros(len(baskets.names), "i")
    i: Int
    for i in range(len(items)):
        counts[items[i]] += 1
    return memoryview(counts).tolist()


def _tagged_counts(baskets: Baskets, tags: Ints) -> list[int]:
    items: Ints = baskets.items
    starts: Ints = baskets.starts
    counts: Ints = zeros(len(baskets.names), "i")
    basket: Int
    i: Int
    for basket in range(len(tags)):
        for i in range(starts[basket], starts[basket + 1]):
            counts[items[i]] += tags[basket]
    return memoryview(counts).tolist()


def _holds_any(baskets: Baskets, wanted: frozenset[int]) -> Buffer:
    items: Ints = baskets.items
    starts: Ints = baskets.starts
    is_wanted: Ints = memoryview(array("i", map(wanted.__contains__, range(len(baskets.names)))))
    holds: Ints = zeros(baskets.total, "i")
    basket: Int
    i: Int
    for basket in range(len(holds)):
        for i in range(starts[basket], starts[basket + 1]):
            holds[basket] |= is_wanted[items[i]]
    return memoryview(holds)


def _random_tags(count: int) -> Buffer:
    tags: Ints = memoryview(bytearray(Random(0).randbytes(4 * count))).cast("i")
    basket: Int
    for basket in range(len(tags)):
        tags[basket] &= 0x7FFFFFFF
    return memoryview(tags)


def _lay_out(baskets: Baskets, tags: Ints, numbers: list[int], holder_starts: list[int]) -> tuple[Buffer, Buffer]:
    """List each item's baskets, and deal the items back to them in order, which sorts every basket."""
    items: Ints = baskets.items
    starts: Ints = baskets.starts
    holders: Ints = zeros(holder_starts[len(numbers)], "i")
    cells: Ints = zeros(len(holders) + len(tags), "i")
    firsts: Ints = zeros(len(tags), "i")
    stops: Ints = memoryview(array("i", [-1]) * len(baskets.names))  # of the holders so far, if frequent
    number: Int
    for number, start in zip(numbers, holder_starts, strict=False):
        stops[number] = start
    at: Int = 0
    basket: Int
    i: Int
    for basket in range(len(tags)):
        at += 1
        firsts[basket] = cells[at - 1] = at  # until the tag comes, its cell says where the next item goes
        for i in range(starts[basket], starts[basket + 1]):
            if stops[items[i]] >= 0:
                holders[stops[items[i]]] = firsts[basket]
                stops[items[i]] += 1
                at += 1
    item: Int
    for item in range(len(numbers)):
        for i in range(holder_starts[item], holder_starts[item + 1]):
            cells[cells[holders[i] - 1]] = item
            cells[holders[i] - 1] += 1
    for basket in range(len(tags)):
        cells[firsts[basket] - 1] = tags[basket]
    return memoryview(cells), memoryview(holders)
