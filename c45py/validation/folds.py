"""The folds of release 8's cross-validation: shuffled, and with the classes spread evenly over them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, view
from c45py.core.errors import InputError
from c45py.core.exchange import gathered
from c45py.core.stream import RandomStream


class Fold(NamedTuple):
    """Positions of cases. The order of the training cases is part of release 8's answer."""

    training: IntArray
    test: IntArray


def folds(labels: IntArray, count: int) -> Iterator[Fold]:
    """So many folds of the cases with these classes. Each case is a test case in exactly one."""
    if count > len(labels):
        raise InputError(f"{count} folds need at least {count} cases, and there are {len(labels)}; ask for fewer")
    order = _by_class(labels)
    return _rotated(np.concatenate([order[first::count] for first in range(count)]), count)


def _by_class(labels: IntArray) -> IntArray:
    """Shuffle the cases, and then gather each class in turn, as it is met."""
    order = np.arange(len(labels), dtype=np.int32)
    RandomStream().shuffle(view(order))
    placed = 0
    while placed < len(order):
        wanted = labels[order[placed:]] == labels[order[placed]]
        order[placed:] = gathered(order[placed:], wanted)
        placed += int(wanted.sum())
    return order


def _rotated(order: IntArray, count: int) -> Iterator[Fold]:
    for number in range(count):
        size = len(order) // count + (number < len(order) % count)
        yield Fold(order[:-size], order[-size:])
        order = np.roll(order, size)
