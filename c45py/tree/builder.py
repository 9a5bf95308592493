"""Steering the growth of a tree: threads share the work at its large nodes, and then take a subtree each."""

from collections.abc import Callable

import numpy as np

from c45py.core.arrays import IntArray
from c45py.core.run import Progress, Run
from c45py.core.workers import available_cores, in_background, parallel_map
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.tree.grower import Grower, SubtreeTask
from c45py.tree.training.prepared import Training

# The cells (cases times attributes) that a kernel looks at between two reports of progress.
CELLS_PER_STEP = 1 << 22
# A smaller problem is over before threads have paid for their start.
CELLS_FOR_THREADS = 1 << 15
# One thread sorts the top of every column, so it cannot keep more than a few others busy.
MOST_WORKERS = 8
SUBTREES_PER_THREAD = 2
# Sharing the nodes of a smaller subtree gains less than an uneven finish could lose.
CELLS_NOT_SHARED = 200_000
MOST_SUBTREES = 1000
SMALLEST_SUBTREE = 256


class TreeBuilder:
    """Grows the trees of one run."""

    def __init__(self, training: Training, run: Run) -> None:
        self.training, self.run = training, run
        self.jobs = 1 if run.verbosity else run.jobs  # a trace follows one line of work
        self.min_cases = training.settings.min_cases
        """Under release 8's quirks, grouping can lower it for the rest of the run."""

    def grow(self, order: IntArray, title: str = "Growing") -> tuple[Tree, IntArray]:
        """A tree for these cases, and the order in which growing leaves them."""
        training = self.training
        jobs = self.jobs if len(order) * len(training.roles) >= CELLS_FOR_THREADS else 1
        threads = min(jobs, MOST_WORKERS, available_cores())
        trunk = Grower(training, self._whole_task(order), threads, self._deferrable(len(order), jobs))
        placed, total = 0.0, len(order) if training.weights is None else training.weight

        def report(weight: float) -> None:
            nonlocal placed
            placed += weight
            self.run.progress(Progress(title, placed, total))

        self._run_with_workers(trunk, report)
        self.min_cases = trunk.splitter.min_cases
        left = trunk.order()
        trunk.release()
        if trunk.deferred:
            left = self._complete(trunk, left, jobs, report)
        return self._with_cuts(trunk.tree().with_packed_groups()), order if training.copies_needed(1) else left

    def _whole_task(self, order: IntArray) -> SubtreeTask:
        training = self.training
        tested, weights = np.zeros(len(training.roles), np.int32), training.first_weights(order, training.in_place)
        rankings = training.presorted.rankings()
        return SubtreeTask(0, order, tested, weights, rankings, self.min_cases, training.weights is None)

    def _deferrable(self, cases: int, jobs: int) -> range:
        """The sizes of the subtrees that threads take one each."""
        if jobs == 1 or (self.training.min_cases_may_fall and self.min_cases > 1):
            return range(0)
        small = min(cases // jobs, CELLS_NOT_SHARED // len(self.training.roles))
        largest = max(small, cases // (SUBTREES_PER_THREAD * jobs))
        return range(max(SMALLEST_SUBTREE, cases // MOST_SUBTREES), largest) or range(0)

    def _run(self, grower: Grower, report: Callable[[float], None]) -> None:
        work = 1 if self.run.verbosity else 1 + CELLS_PER_STEP // (len(self.training.roles) + 1)
        growing = True
        while growing:
            before = grower.weight_placed
            growing = grower.advance(work)
            for event in grower.take_trace():
                self.run.trace(event)
            report(grower.weight_placed - before)

    def _run_with_workers(self, grower: Grower, report: Callable[[float], None]) -> None:
        helpers = []
        try:
            for worker in grower.splitter.other_workers:
                helpers.append(in_background(worker.serve))
            self._run(grower, report)
        finally:
            grower.splitter.queue.dismiss()
        for wait in helpers:
            wait()

    def _complete(self, trunk: Grower, order: IntArray, jobs: int, report: Callable[[float], None]) -> IntArray:
        """Grow the deferred subtrees, and return the order as if each had been grown in its turn."""
        # The tests above move a subtree's cases without regard to which is which. So a case ends up
        # where the one that started in its place in the subtree now is.
        successor = np.arange(len(self.training.cases), dtype=np.int32)

        def grown(task: SubtreeTask) -> Grower:
            grower = Grower(self.training, task, 1, range(0))
            self._run(grower, report)
            successor[task.order] = grower.order()
            grower.release()
            return grower

        def subtree(node: int) -> Tree:
            path: list[tuple[int, Grower, dict[int, Tree]]] = [(node, grown(tasks.pop(node)), {})]
            while True:
                node, grower, subtrees = path[-1]
                if grower.deferred:
                    path.append((grower.deferred[-1].node, grown(grower.deferred.pop()), {}))
                    continue
                if subtrees:
                    grower.graft(subtrees)
                path.pop()
                if not path:
                    return grower.tree()
                path[-1][2][node] = grower.tree()

        tasks = {task.node: task for task in sorted(trunk.deferred, key=lambda task: -len(task.order))}
        trunk.deferred.clear()
        nodes = list(tasks)
        trunk.graft(dict(zip(nodes, parallel_map(subtree, nodes, jobs), strict=True)))
        return successor[order]

    def _with_cuts(self, tree: Tree) -> Tree:
        """Lower each midpoint to a value that occurs in the training cases, as people expect to read."""
        thresholds = np.flatnonzero(tree.kind == TestKind.THRESHOLD)
        columns = self.training.column_of[tree.attribute[thresholds]]
        for column in () if self.training.growth.midpoints else np.flatnonzero(np.bincount(columns)):
            nodes, distinct = thresholds[columns == column], self.training.presorted.distinct[column]
            tree.cut[nodes] = distinct[distinct.searchsorted(tree.cut[nodes], "right") - 1]
        tree.lower[:] = tree.upper[:] = tree.cut
        return tree
