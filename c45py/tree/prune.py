"""Steering the pruning of a tree, and tidying its value groups afterwards."""

import numpy as np

from c45py.core.arrays import FlagArray, IntArray
from c45py.core.events import Progress, ProgressObserver
from c45py.core.workers import parallel_map
from c45py.model.conditions import TestKind
from c45py.model.nodes import Nodes
from c45py.model.tree import NO_BRANCH, Tree
from c45py.tree.events import TreeObserver, TreePruned
from c45py.tree.pruner import Pruner
from c45py.tree.training.prepared import Training

CASES_PER_STEP = 1 << 20
CASES_FOR_THREADS = 50_000
# Threads take a subtree each if it has no more than the first share of the cases, and no less than the second.
LARGEST_SHARE = 0.4
SMALLEST_SHARE = 0.01


def prune(
    training: Training, grown: Tree, order: IntArray, jobs: int, observer: TreeObserver, progress: ProgressObserver
) -> tuple[Tree, IntArray]:
    """A pruned copy of a tree, and the order in which pruning leaves the cases."""
    tree = grown.resized(grown.size, len(grown.groups))
    pruned = np.zeros(tree.size, np.int32)
    weight_done = 0.0

    def prune_subtree(part: tuple[int, IntArray]) -> Pruner:
        nonlocal weight_done
        root, cases = part
        pruner = Pruner(training, tree, root, cases, pruned)
        pruning = True
        while pruning:
            before = pruner.weight_done
            pruning = pruner.advance(CASES_PER_STEP)
            for event in pruner.trace:
                observer(event)
            pruner.trace.clear()
            weight_done += pruner.weight_done - before
            progress(Progress("Pruning", weight_done, len(order)))
        pruned[root] = True
        return pruner

    if training.settings.verbosity:
        from c45py.tree.steps import PruningStarted

        observer(PruningStarted())
    sharing = jobs > 1 and training.counts_are_exact and len(order) >= CASES_FOR_THREADS
    changes = parallel_map(lambda part: prune_subtree(part).changed, _subtrees(tree, order) if sharing else [], jobs)
    trunk = prune_subtree((0, order))
    if training.settings.groups:
        _drop_impossible_values(tree)
    result = Nodes(tree).reachable()
    observer(TreePruned(result, trunk.changed or any(changes)))
    return result, trunk.order()


def _subtrees(tree: Tree, order: IntArray) -> list[tuple[int, IntArray]]:
    """Nodes with their cases, largest first. Where order is free, growing leaves a node's branches side by side."""
    subtrees, waiting = [], [(0, order)]
    while waiting:
        node, cases = waiting.pop()
        if len(cases) <= LARGEST_SHARE * len(order):
            subtrees.append((node, cases))
            continue
        start = 0
        for child in tree.children(node):
            size = int(tree.weight[child])
            if size >= SMALLEST_SHARE * len(order):
                waiting.append((child, cases[start : start + size]))
            start += size
    return sorted(subtrees, key=lambda part: -len(part[1]))


def _drop_impossible_values(tree: Tree) -> None:
    """A last group loses the values that the nearest test above rules out, and goes if that empties it."""
    kinds, attributes = tree.kind.tolist(), tree.attribute.tolist()
    waiting: list[tuple[int, dict[int, FlagArray]]] = [(0, {})]
    while waiting:
        node, possible = waiting.pop()
        grouped, attribute = kinds[node] == TestKind.GROUPS, attributes[node]
        if grouped:
            branch_of = tree.groups[tree.groups_start[node] : tree.groups_stop[node]]
            last = tree.branches[node] - 1
            if attribute in possible:
                branch_of[(branch_of == last) & ~possible[attribute]] = NO_BRANCH
                tree.branches[node] -= last not in branch_of
        for branch, child in enumerate(tree.children(node)):
            if kinds[child] != TestKind.LEAF:
                waiting.append((child, possible | {attribute: branch_of == branch} if grouped else possible))
