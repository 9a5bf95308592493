"""Cutting a continuous attribute into intervals. A value that equals a cut belongs below it."""

import heapq
from collections.abc import Iterator
from math import log2

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray

DIGITS_OF_A_WIDTH = 3


def equal_frequency_cuts(values: SingleArray, bins: int) -> SingleArray:
    """Equal values stay together, so each bin takes as near as it can to its share of the cases still left."""
    distinct, counts = np.unique(values, return_counts=True)
    up_to = np.cumsum(counts)
    cuts: list[int] = []
    for bins_left in range(min(bins, len(distinct)), 1, -1):
        first, done = (cuts[-1] + 1, up_to[cuts[-1]]) if cuts else (0, 0)
        goal = done + (len(values) - done) / bins_left
        cut = int(np.searchsorted(up_to, goal))
        if cut > first and goal - up_to[cut - 1] < up_to[cut] - goal:
            cut -= 1
        cuts.append(min(cut, len(distinct) - bins_left))
    return distinct[cuts]


def equal_width_cuts(values: SingleArray, bins: int) -> SingleArray:
    """The cuts are rounded, to a thousandth of the width or better, so that they read well."""
    least, greatest = float(values.min()), float(values.max())
    if least == greatest:
        return values[:0]
    decimals = DIGITS_OF_A_WIDTH - int(np.floor(np.log10((greatest - least) / bins)))
    cuts = np.unique(np.linspace(least, greatest, bins + 1)[1:-1].round(decimals).astype(np.float32) + 0)
    return np.compress(cuts < greatest, cuts)


def entropy_cuts(values: SingleArray, labels: IntArray, bins: int) -> SingleArray:
    """Fayyad and Irani's method: cut where the class entropy falls most, while the fall pays for the cut."""
    order = np.argsort(values)
    values, labels = values[order], labels[order]
    offers = list(_best_cut(values, labels, 0, len(values)))
    cuts: list[int] = []
    while offers and len(cuts) < bins - 1:
        _, start, cut, stop = heapq.heappop(offers)
        cuts.append(cut - 1)
        for offer in (*_best_cut(values, labels, start, cut), *_best_cut(values, labels, cut, stop)):
            heapq.heappush(offers, offer)
    return values[sorted(cuts)]


def _best_cut(values: SingleArray, labels: IntArray, start: int, stop: int) -> Iterator[tuple[float, int, int, int]]:
    """The cut of this range, if one is worth making, after minus the bits that it saves."""
    values, labels, size = values[start:stop], labels[start:stop], stop - start
    sizes_below = np.flatnonzero(values[:-1] < values[1:]) + 1
    if not len(sizes_below):
        return
    below, above = _prefix_bits(labels), _prefix_bits(labels[::-1])
    cut = int(sizes_below[np.argmin((below[sizes_below] + above[size - sizes_below]).round(6))])
    saved = below[size] - below[cut] - above[size - cut]
    classes, classes_below, classes_above = (
        np.count_nonzero(np.bincount(part)) for part in (labels, labels[:cut], labels[cut:])
    )
    cost = log2(size - 1) + log2(3 ** int(classes) - 2) - classes * below[size] / size
    cost += classes_below * below[cut] / cut + classes_above * above[size - cut] / (size - cut)
    if saved > max(cost, 1e-6):
        yield -saved, start, start + cut, stop


def _prefix_bits(labels: IntArray) -> DoubleArray:
    """For each n from 0, n times the class entropy of the first n cases."""
    n_lg_n = _n_lg_n(np.arange(len(labels) + 1))
    counts = np.bincount(labels)
    earlier = np.empty(len(labels), np.int64)  # of the case's own class
    by_class = np.argsort(labels.astype(np.min_scalar_type(len(counts))), kind="stable")
    earlier[by_class] = np.arange(len(labels)) - np.repeat(np.cumsum(counts) - counts, counts)
    n_lg_n[1:] -= np.cumsum(np.diff(n_lg_n)[earlier])
    return n_lg_n


def _n_lg_n(n: AnyArray) -> DoubleArray:
    products: DoubleArray = n * np.log2(np.maximum(n, 1))
    return products
