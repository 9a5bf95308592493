"""Steering the pruning of a tree, and tidying its value groups afterwards."""

from c45py.core.arrays import FlagArray, IntArray
from c45py.core.run import Progress, Run
from c45py.model.conditions import TestKind
from c45py.model.tree import NO_BRANCH, Tree
from c45py.tree.events import TreePruned
from c45py.tree.pruner import Pruner
from c45py.tree.training.prepared import Training

CASES_PER_STEP = 1 << 20


def prune(training: Training, grown: Tree, order: IntArray, run: Run) -> tuple[Tree, IntArray]:
    """A pruned copy of a tree, and the order in which pruning leaves the cases."""
    tree = grown.resized(grown.size, len(grown.groups))
    if run.verbosity:
        from c45py.tree.steps import PruningStarted

        run.trace(PruningStarted())
    pruner = Pruner(training, tree, order)
    pruning = True
    while pruning:
        pruning = pruner.advance(CASES_PER_STEP)
        for event in pruner.take_trace():
            run.trace(event)
        run.progress(Progress("Pruning", pruner.weight_done, training.weight))
    if training.settings.groups:
        _drop_impossible_values(tree)
    result = pruner.nodes.reachable(in_place=True)
    run.trace(TreePruned(result, pruner.changed))
    return result, pruner.order()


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
