"""Steering the growth of a tree: threads share the work at its large nodes, and then take a subtree each."""

import threading
from collections.abc import Callable

import numpy as np

from c45py.core.arrays import IntArray, SingleArray
from c45py.core.events import Progress, ProgressObserver
from c45py.core.workers import available_cores, parallel_map
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.tree.events import TreeObserver
from c45py.tree.grower import Grower, Seed
from c45py.tree.training.prepared import Training

# The cells (cases times attributes) that a kernel looks at between two reports of progress.
CELLS_PER_STEP = 1 << 22
# A smaller problem is over before threads have paid for their start.
CELLS_FOR_THREADS = 1 << 15
# One thread sorts the top of every column, so it cannot keep more than a few others busy.
LARGEST_CREW = 8
SUBTREES_PER_THREAD = 4
MOST_SUBTREES = 1000
SMALLEST_SUBTREE = 256


class Nursery:
    """Grows the trees of one run."""

    def __init__(self, training: Training, jobs: int, observer: TreeObserver, progress: ProgressObserver) -> None:
        self.training, self.observer, self.progress = training, observer, progress
        self.jobs = jobs
        self.min_cases = training.settings.min_cases
        """Grouping can lower it, and it then stays low."""

    def grow(self, order: IntArray, task: str = "Growing") -> tuple[Tree, IntArray]:
        """A tree for these cases, and the order in which growing leaves them."""
        training = self.training
        jobs = self.jobs if len(order) * len(training.roles) >= CELLS_FOR_THREADS else 1
        weights = np.ones(len(training.cases) if training.order_matters else 0, np.float32)
        seed = Seed(0, order, np.zeros(len(training.roles), np.int32))
        threads = min(jobs, LARGEST_CREW, available_cores())
        deferring = self._deferrable(len(order), jobs)
        trunk = Grower(training, seed, weights, self.min_cases, threads, deferring)
        placed = 0.0

        def report(weight: float) -> None:
            nonlocal placed
            placed += weight
            self.progress(Progress(task, placed, len(order)))

        self._run_with_crew(trunk, report)
        self.min_cases = trunk.survey.min_cases
        order = trunk.order()
        trunk.release()
        if deferring:
            order = self._complete(trunk, order, weights, jobs, report)
        return self._with_cuts(trunk.tree()), order

    def _deferrable(self, cases: int, jobs: int) -> range:
        """The sizes of the subtrees that threads take one each."""
        if jobs == 1 or (self.training.min_cases_may_fall and self.min_cases > 1):
            return range(0)
        return range(max(SMALLEST_SUBTREE, cases // MOST_SUBTREES), cases // (SUBTREES_PER_THREAD * jobs)) or range(0)

    def _run(self, grower: Grower, report: Callable[[float], None]) -> None:
        work = 1 if self.training.settings.verbosity else 1 + CELLS_PER_STEP // (len(self.training.roles) + 1)
        growing = True
        while growing:
            before = grower.weight_placed
            growing = grower.advance(work)
            for event in grower.take_trace():
                self.observer(event)
            report(grower.weight_placed - before)

    def _run_with_crew(self, grower: Grower, report: Callable[[float], None]) -> None:
        threads = [threading.Thread(target=hand.serve) for hand in grower.survey.other_hands]
        try:
            for thread in threads:
                thread.start()
            self._run(grower, report)
        finally:
            grower.survey.crew.dismiss()
        for thread in threads:
            thread.join()

    def _complete(
        self, trunk: Grower, order: IntArray, weights: SingleArray, jobs: int, report: Callable[[float], None]
    ) -> IntArray:
        """Grow the deferred subtrees, and return the order as if each had been grown in its turn."""
        # The tests above move a subtree's cases without regard to which is which. So a case ends up
        # where the one that started in its place in the subtree now is.
        successor = np.arange(len(self.training.cases), dtype=np.int32)

        def grow_subtree(seed: Seed) -> Tree:
            grower = Grower(self.training, seed, weights, self.min_cases, 1, range(0))
            self._run(grower, report)
            successor[seed.order] = grower.order()
            return grower.tree()

        trunk.deferred.sort(key=lambda seed: -len(seed.order))
        trunk.graft(parallel_map(grow_subtree, trunk.deferred, jobs))
        return successor[order]

    def _with_cuts(self, tree: Tree) -> Tree:
        """Lower each midpoint to a value that occurs in the training cases, as people expect to read."""
        thresholds = np.flatnonzero(tree.kind == TestKind.THRESHOLD)
        columns = self.training.column_of[tree.attribute[thresholds]]
        for column in np.flatnonzero(np.bincount(columns)):
            nodes, distinct = thresholds[columns == column], self.training.presorted.distinct[column]
            tree.cut[nodes] = distinct[distinct.searchsorted(tree.cut[nodes], "right") - 1]
        tree.lower[:] = tree.upper[:] = tree.cut
        return tree
