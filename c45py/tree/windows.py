"""Windowing: growing from a sample, and adding the cases that it gets wrong (Quinlan 1993, chapter 6)."""

import math

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.cases import Cases
from c45py.core.quicksort import gathered
from c45py.core.stream import RandomStream
from c45py.model.classify import classify
from c45py.model.tree import Tree
from c45py.tree.builder import TreeBuilder
from c45py.tree.events import CycleEnded


class Windows:
    """Runs the trials of one run. They share a random stream."""

    def __init__(self, builder: TreeBuilder) -> None:
        self.builder, self.cases = builder, builder.training.cases
        settings, count = builder.training.settings, len(self.cases)
        self.first_size = min(settings.window or max(int(2 * math.sqrt(count)), count // 5), count)
        self.increment = settings.increment or max(self.first_size // 5, 1)
        self.stream = RandomStream(settings.seed)

    def trial(self, order: IntArray, task: str) -> Tree:
        """The best tree of one trial. `order` is rearranged in place."""
        self.stream.shuffle(order.data)
        self._gather_first_window(order)
        size, cycle, fewest_errors = self.first_size, 0, math.inf
        while True:
            cycle += 1
            tree, order[:size] = self.builder.grow(order[:size], f"{task}, cycle {cycle}")
            others = self.cases.take(order[size:])
            wrong = classify(tree, others.values, self.builder.jobs) != others.labels
            order[size:] = gathered(order[size:], wrong)
            window_errors, exceptions = int(float(tree.errors[0]) + 0.5), int(wrong.sum())
            self.builder.run.trace(CycleEnded(cycle, tree.size, size, len(others), window_errors, exceptions))
            if window_errors + exceptions < fewest_errors:
                best, fewest_errors = tree, window_errors + exceptions
            if not exceptions:
                return best
            size += max(min(exceptions, self.increment), exceptions // 2)

    def _gather_first_window(self, order: IntArray) -> None:
        placed = 0
        for label, quota in enumerate(_quotas(self.cases, self.first_size)):
            wanted = self.cases.labels[order[placed:]] == label
            wanted[np.flatnonzero(wanted)[quota:]] = False
            order[placed:] = gathered(order[placed:], wanted)
            placed += quota


def _quotas(cases: Cases, places: int) -> list[int]:
    """As even a share of the window for each class as its cases allow."""
    counts = cases.class_counts().tolist()
    quotas = [0] * len(counts)
    rarest_first = sorted((label for label, count in enumerate(counts) if count), key=counts.__getitem__)
    for served, label in enumerate(rarest_first):
        quotas[label] = min(counts[label], places // (len(rarest_first) - served))
        places -= quotas[label]
    return quotas
