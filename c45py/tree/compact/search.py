"""The search for the best tree of each size: grow too large a one, and by turns cut it back and refit its tests."""

from collections.abc import Iterator

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, rows_at_once
from c45py.core.cases import Cases
from c45py.core.run import Progress, Run
from c45py.core.schema import Kind, Schema
from c45py.core.workers import slices, streamed_map
from c45py.model.conditions import TestKind
from c45py.model.nodes import Nodes
from c45py.model.tree import Tree
from c45py.tree.builder import TreeBuilder
from c45py.tree.compact.refitter import Refitter, sorted_columns
from c45py.tree.compact.sizes import Prunings
from c45py.tree.compact.teacher import TransferSet
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import Training

# Each cut keeps this share of the leaves.
KEPT_SHARE = 0.6
REFITS = 2
MOST_LEAVES_FOR_RAISING = 16
# A test is replaced only to save this share of what one leaf would lose.
LEAST_GAIN = 4e-4
# The examples weigh as much as so many times the real cases, which sets how fine a tree can grow.
GROWING_WEIGHT = 2
MOST_GROWING_WEIGHT = 4000
# Every start but the first tries this share of the attributes at a node.
TRIED_SHARE = 0.3


class Search:
    def __init__(self, schema: Schema, examples: TransferSet, cases: int, depth: int) -> None:
        self.examples, self.depth = examples, depth
        counts = (0 if each.kind is Kind.CONTINUOUS else len(each.values) or -1 for each in schema.attributes)
        self.value_counts = np.fromiter(counts, np.int32)
        self.columns = sorted_columns(examples.values, self.value_counts)
        self.least_gain = LEAST_GAIN * float(examples.losses.sum(axis=0, dtype=np.float64).min())

        # The grower takes one class for each example: its cheapest, weighted by how much that matters.
        parts = slices(len(examples.losses), rows_at_once(len(schema.classes)))
        margins = np.concatenate([_margins(examples.losses[part]) for part in parts])
        weights = margins * (min(GROWING_WEIGHT * cases, MOST_GROWING_WEIGHT) / margins.sum())
        labels = examples.losses.argmin(axis=1).astype(np.int32)
        self.cases = Cases(schema, examples.values, labels, None, weights.astype(np.float32))

    def best(self, leaves: int, stop: int, starts: int, seed: int, run: Run) -> dict[int, tuple[float, Prunings]]:
        """For each size up to `leaves`, the least loss and where to get its tree. Refitting visits the size `stop`."""
        best: dict[int, tuple[float, Prunings]] = {}
        within = Run(max(1, run.jobs // starts))
        paths = streamed_map(lambda start: self._path(leaves, stop, start, seed, within), range(starts), run.jobs)
        for done, path in enumerate(paths, 1):
            for prunings in path:
                for size, loss in enumerate(prunings.losses.tolist(), 1):
                    if loss < best.get(size, (np.inf,))[0] - 1e-9:
                        best[size] = loss, prunings
            run.progress(Progress("Searching", done, starts))
        return best

    def _path(self, leaves: int, stop: int, start: int, seed: int, run: Run) -> list[Prunings]:
        tried = max(1, round(TRIED_SHARE * np.count_nonzero(self.value_counts >= 0))) if start else 0
        growth = Growth(tried, seed * 1000 + start, cautious=False, midpoints=True, most_depth=self.depth)
        training = Training(self.cases, TreeSettings(gain=True, groups=True, min_cases=1), run, growth)
        tree = _two_way(TreeBuilder(training, run).grow(training.order)[0], self.value_counts)
        refitter = Refitter(*self.examples[:2], self.value_counts, *self.columns, self.least_gain)
        prunings, path = Prunings(tree, refitter.tally(tree), leaves), []
        while True:
            leaves = int(prunings.losses[:leaves].argmin()) + 1
            tree = prunings.best(leaves)
            for _ in range(REFITS):
                tree, changed = refitter.refitted(tree)
                losses = refitter.tally(tree)
                if not changed:
                    break
            path.append(prunings := Prunings(tree, losses, leaves))
            # Cutting back cannot take a useless test from above a useful one.
            raised = [Prunings(each, refitter.tally(each), leaves) for each in _raised(tree)]
            path += raised
            prunings = min([prunings, *raised], key=lambda each: each.losses[: int(KEPT_SHARE * leaves) + 1].min())
            if leaves <= 2:
                return path
            leaves = max(2, int(KEPT_SHARE * leaves), stop * (stop < leaves))


def _margins(losses: SingleArray) -> DoubleArray:
    ordered = np.sort(losses, axis=1).astype(np.float64)
    return ordered[:, min(1, ordered.shape[1] - 1)] - ordered[:, 0] + 0.05 * ordered[:, -1] + 1e-12


def _raised(tree: Tree) -> Iterator[Tree]:
    """With the root, or in a small tree a test that only cuts off a leaf, replaced by one of its subtrees."""
    for node in np.flatnonzero(tree.branches[: None if tree.size < 2 * MOST_LEAVES_FOR_RAISING else 1]).tolist():
        subtrees = [child for child in tree.children(node) if tree.branches[child]]
        for child in subtrees if not node or len(subtrees) == 1 else ():
            nodes = Nodes(tree.resized(tree.size, len(tree.groups)))
            nodes.copy(child, node)
            yield nodes.reachable()


def _two_way(tree: Tree, value_counts: IntArray) -> Tree:
    """As `Refitter` takes it. Unknowns, and values that no example at a node has, take its heavier branch."""
    tests, room = np.flatnonzero(tree.branches), int(value_counts.max(initial=0))
    first = tree.first_child[tests]
    tree.unknown_branch[tests] = 1 + (tree.weight[first + 1] > tree.weight[first])
    groups = np.zeros((len(tests), room), np.int32)
    for place in np.flatnonzero(tree.kind[tests] != TestKind.THRESHOLD).tolist():
        node = tests[place]
        own = (
            tree.groups[tree.groups_start[node] : tree.groups_stop[node]]
            if tree.kind[node] == TestKind.GROUPS
            else np.arange(2)
        )
        groups[place, : len(own)], tree.kind[node] = (
            np.where(own > 1, tree.unknown_branch[node] - 1, own),
            TestKind.GROUPS,
        )
    tree.branches[tests], tree.groups_start[tests] = 2, room * np.arange(len(tests))
    tree.groups_stop[tests] = tree.groups_start[tests] + value_counts[tree.attribute[tests]]
    return Nodes(tree._replace(groups=groups.ravel())).reachable()
