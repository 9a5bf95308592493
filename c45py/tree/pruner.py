"""Error-based pruning, with subtree raising (Quinlan 1993, chapter 4), some nodes at a time."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, scratch
from c45py.model.tree import Tree
from c45py.tree.events import LeafEstimated, ReplacedByBranch, ReplacedByLeaf, TestEstimated
from c45py.tree.training import Training

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, Single, Singles, f32
    from cython.cimports.c45py.core.pessimism import Pessimist
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.sequence import Sequence
    from cython.cimports.c45py.tree.walk import Walk
else:
    from c45py.core.machine import Double, Flag, Int, Ints, Single, Singles, f32
    from c45py.core.pessimism import Pessimist
    from c45py.model.nodes import Nodes
    from c45py.tree.sequence import Sequence
    from c45py.tree.walk import Walk

# The simpler tree wins unless it is expected to make this many more errors.
SIMPLICITY_BONUS = cython.declare(Double, 0.1)


@cython.final
@cython.cclass
class Pruner:
    """Prunes a tree in place. A node's `errors` become its estimate once its subtree is done."""

    sequence: Sequence
    nodes: Nodes
    walk: Walk
    pessimist: Pessimist
    tracing: Flag
    level: Int
    estimate: Singles
    largest: Ints
    largest_share: Singles
    child_start: Ints
    child_stop: Ints
    trace = cython.declare(list, visibility="readonly")
    changed = cython.declare(Flag, visibility="readonly")
    weight_done = cython.declare(Double, visibility="readonly")

    def __init__(self, training: Training, tree: Tree, order: IntArray) -> None:
        weights = np.ones(len(training.cases), np.float32)
        self.sequence = Sequence(training.cases, order, weights, training.order_matters)
        self.nodes = Nodes(tree)
        levels = tree.size + 2
        self.walk = Walk(self.sequence, self.nodes, levels, training.most_branches)
        self.walk.enter(0, 0, 0, len(order), True)
        self.pessimist = Pessimist(training.settings.confidence)
        # For each level: the sum of its finished branches' estimates, and the largest of those branches.
        self.estimate = scratch(levels, np.float32)
        self.largest = scratch(levels, np.int32)
        self.largest_share = scratch(levels, np.float32)
        self.child_start, self.child_stop = scratch(levels, np.int32), scratch(levels, np.int32)
        self.tracing, self.trace = training.settings.verbosity > 0, []
        self.level, self.changed, self.weight_done = 0, False, 0.0

    def order(self) -> IntArray:
        return self.sequence.order(0, self.sequence.size)

    def advance(self, work: Int) -> bool:
        """Prune until about so many cases have been looked at. False once the root is decided."""
        with cython.nogil:
            while work > 0 and self.level >= 0:
                level: Int = self.level
                node: Int = self.walk.node[level]
                work -= self.walk.stop[level] - self.walk.start[level]
                if self.walk.branch[level] < 0:
                    self._update(level)
                if self.nodes.branches[node] and self.walk.next_branch(level, True):
                    if self.walk.share[level] >= self.largest_share[level]:
                        self.largest[level], self.largest_share[level] = (
                            self.walk.branch[level],
                            self.walk.share[level],
                        )
                        self.child_start[level], self.child_stop[level] = (
                            self.walk.start[level + 1],
                            self.walk.stop[level + 1],
                        )
                    self.level += 1
                elif not self.nodes.branches[node] or self._decide(level):
                    self.level -= 1
                    if level:
                        self.estimate[level - 1] = f32(self.estimate[level - 1] + self.nodes.errors[node])
        return self.level >= 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _update(self, level: Int) -> cython.void:
        """Fit a node's weights and class to the cases that now reach it."""
        node: Int = self.walk.node[level]
        weight: Single = self._weigh_and_tally(level)
        self.sequence.describe(self.nodes, node, weight, self.sequence.heaviest_class(self.nodes.label[node]))
        if self.nodes.branches[node]:
            self._apply_test(level)
            self.largest_share[level] = 0
            return
        self.nodes.errors[node] = self._estimate_as_leaf(weight, self.nodes.errors_as_leaf(node))
        self.weight_done += weight
        if self.tracing:
            self._trace_leaf(level)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _decide(self, level: Int) -> Flag:
        """Keep the test, or put a leaf or its largest branch in its place. False if that is still to be pruned."""
        node: Int = self.walk.node[level]
        child: Int = self.nodes.first_child[node] + self.largest[level]
        as_tree: Single = self.estimate[level]
        as_leaf: Single = self._estimate_as_leaf(self.nodes.weight[node], self.nodes.errors_as_leaf(node))
        as_branch: Single = self._estimate_raised(level, child)
        by_leaf: Flag = as_leaf <= as_branch + SIMPLICITY_BONUS and as_leaf <= as_tree + SIMPLICITY_BONUS
        by_branch: Flag = not by_leaf and as_branch <= as_tree + SIMPLICITY_BONUS
        if self.tracing:
            self._trace_decision(level, as_branch, by_leaf, by_branch)
        self.changed = self.changed or by_leaf or by_branch
        self.nodes.errors[node] = as_leaf if by_leaf else as_tree
        if by_leaf:
            self.nodes.make_leaf(node)
        elif by_branch:
            self.weight_done -= self.nodes.weight[node]
            self.nodes.copy(child, node)
            self.walk.branch[level] = -1
        return not by_branch

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _estimate_raised(self, parent: Int, child: Int) -> Single:
        """The estimate of a pruned child's subtree on all its parent's cases. No node changes."""
        start: Int = self.walk.start[parent]
        stop: Int = self.walk.stop[parent]
        adding: Flag = not self.sequence.order_matters
        if adding:
            # Its leaves already count its own cases, and whole numbers add exactly. So only the others go down.
            start, stop = self.sequence.size, self._copy_others(parent)
        self.walk.enter(parent + 1, child, start, stop, self.walk.whole[parent] != 0)
        level: Int = parent + 1
        while True:
            node: Int = self.walk.node[level]
            if not self.nodes.branches[node]:
                self.estimate[level] = self._estimate_leaf(level, adding)
            else:
                done: Int = self.walk.branch[level]
                if done < 0:
                    self._apply_test(level)
                entered: Flag = self.walk.next_branch(level, False)
                if adding:
                    self._add_unvisited(
                        level, done + 1, self.walk.branch[level] if entered else self.nodes.branches[node]
                    )
                if entered:
                    level += 1
                    continue
            if level == parent + 1:
                return self.estimate[level]
            level -= 1
            self.estimate[level] = f32(self.estimate[level] + self.estimate[level + 1])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _copy_others(self, parent: Int) -> Int:
        """Copy the parent's cases that are not the child's to the end of the sequence. Returns where they stop."""
        place: Int = self.sequence.size
        i: Int
        for i in range(self.walk.start[parent], self.child_start[parent]):
            self.sequence.entries[place] = self.sequence.entries[i]
            place += 1
        for i in range(self.child_stop[parent], self.walk.stop[parent]):
            self.sequence.entries[place] = self.sequence.entries[i]
            place += 1
        return place

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_unvisited(self, level: Int, first: Int, last: Int) -> cython.void:
        """Branches that get none of the added cases keep the estimates they have."""
        child: Int = self.nodes.first_child[self.walk.node[level]]
        branch: Int
        for branch in range(first, last):
            self.estimate[level] = f32(self.estimate[level] + self.nodes.errors[child + branch])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _estimate_leaf(self, level: Int, adding: Flag) -> Single:
        leaf: Int = self.walk.node[level]
        weight: Single = self._weigh_and_tally(level)
        label: Int
        if adding and self.nodes.weight[leaf] > 0:
            weight = f32(weight + self.nodes.weight[leaf])
            for label in range(len(self.sequence.class_weights)):
                self.sequence.class_weights[label] += self.nodes.class_weights[leaf, label]
        right: Single = f32(self.sequence.class_weights[self.sequence.heaviest_class(0)])
        return self._estimate_as_leaf(weight, f32(weight - right))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _weigh_and_tally(self, level: Int) -> Single:
        self.sequence.tally(self.walk.start[level], self.walk.stop[level])
        return self.sequence.weigh(self.walk.start[level], self.walk.stop[level], self.walk.whole[level] != 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _apply_test(self, level: Int) -> cython.void:
        self.walk.apply_test(level)
        whole: Flag = self.walk.whole[level] != 0
        self.walk.known[level] = self.sequence.weigh(self.walk.unknown_stop[level], self.walk.stop[level], whole)
        self.estimate[level] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _estimate_as_leaf(self, weight: Single, errors: Single) -> Single:
        return f32(errors + self.pessimist.extra_errors(weight, errors))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_leaf(self, level: Int) -> cython.void:
        node = self.walk.node[level]
        weight, errors = self.nodes.weight[node], self.nodes.errors_as_leaf(node)
        self.trace.append(LeafEstimated(level, self.nodes.label[node], weight, errors, self.nodes.errors[node]))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_decision(self, level: Int, as_branch: Single, by_leaf: Flag, by_branch: Flag) -> cython.void:
        node = self.walk.node[level]
        weight, errors = self.nodes.weight[node], self.nodes.errors_as_leaf(node)
        as_leaf = weight, errors, self.pessimist.extra_errors(weight, errors)
        as_others = self.estimate[level], self.largest[level], as_branch
        self.trace.append(TestEstimated(level, self.nodes.attribute[node], *as_leaf, *as_others))
        if by_leaf:
            self.trace.append(ReplacedByLeaf(level, self.nodes.label[node]))
        elif by_branch:
            self.trace.append(ReplacedByBranch(level, self.largest[level]))
