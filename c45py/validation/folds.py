"""The folds of release 8's cross-validation: shuffled, and with the classes spread evenly over them."""

from dataclasses import replace
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, view
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.options import Option
from c45py.core.quicksort import gathered
from c45py.core.stream import RandomStream

DEFAULT_FOLDS = 10
FOLDS = Option("folds", DEFAULT_FOLDS, "How many folds.", range=(2, inf))


class Fold(NamedTuple):
    """A range of the dealt cases to test on. The order of the others is part of release 8's answer."""

    dealt: IntArray
    start: int
    stop: int

    @property
    def training(self) -> IntArray:
        return np.concatenate([self.dealt[self.stop :], self.dealt[: self.start]])

    @property
    def test(self) -> IntArray:
        return self.dealt[self.start : self.stop]

    def split(self, cases: Cases) -> tuple[Cases, Cases]:
        """The training and test cases, just as they would be read from two files."""
        training, test = cases.take(self.training), cases.take(self.test)
        for number, attribute in enumerate(cases.schema.attributes):
            if attribute.collected and cases.schema.release8:
                training, test = _collected_afresh(training, test, number)
        return training, test


def pooled(training: Cases, test: Cases | None) -> Cases:
    """A cross-validation takes all the cases there are."""
    if test is None:
        return training
    cases = replace(Cases.joined(test.schema, [training, test]), costs=training.costs)
    if training.weights is None and test.weights is None:
        return cases
    weights = [np.ones(len(each), np.float32) if each.weights is None else each.weights for each in (training, test)]
    return replace(cases, weights=np.concatenate(weights))


def folds(labels: IntArray, count: int, seed: int = 0) -> list[Fold]:
    """So many folds of the cases with these classes. Each case is a test case in exactly one."""
    if count > len(labels):
        raise InputError(f"{count} folds need at least {count} cases, and there are {len(labels)}; ask for fewer")
    order = _by_class(labels, seed)
    hands = [order[first::count] for first in range(count)]
    dealt = np.concatenate(hands)
    # The hands are dealt from the front but tested from the back, so a fold and a hand need not coincide.
    bounds = accumulate((-len(hand) for hand in hands), initial=len(dealt))
    return [Fold(dealt, start, stop) for stop, start in pairwise(bounds)]


def _by_class(labels: IntArray, seed: int) -> IntArray:
    """Shuffle the cases, and then gather each class in turn, as it is met."""
    order = np.arange(len(labels), dtype=np.int32)
    RandomStream(seed).shuffle(view(order))
    placed = 0
    while placed < len(order):
        wanted = labels[order[placed:]] == labels[order[placed]]
        order[placed:] = gathered(order[placed:], wanted)
        placed += int(wanted.sum())
    return order


def _collected_afresh(training: Cases, test: Cases, number: int) -> tuple[Cases, Cases]:
    """Number a `discrete` attribute's values as these cases first show them. Their cells change in place."""
    attribute = training.schema.attributes[number]
    met: dict[int, None] = {}
    renumbered = []
    for cases in training, test:
        known = ~np.isnan(cases.values[:, number])
        cells = cases.values[known, number].astype(np.intp)
        first_rows = np.full(len(attribute.values), len(cells))
        np.minimum.at(first_rows, cells, np.arange(len(cells)))
        met |= dict.fromkeys(cells[np.sort(first_rows[first_rows < len(cells)])].tolist())
        new_numbers = np.zeros(len(attribute.values), np.float32)
        new_numbers[list(met)] = np.arange(len(met))
        cases.values[known, number] = new_numbers[cells]
        attributes = list(cases.schema.attributes)
        attributes[number] = replace(attribute, values=tuple(attribute.values[old] for old in met))
        renumbered.append(replace(cases, schema=replace(cases.schema, attributes=tuple(attributes))))
    return renumbered[0], renumbered[1]
