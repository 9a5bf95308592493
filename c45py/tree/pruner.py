"""Error-based pruning, with subtree raising (Quinlan 1993, chapter 4), some nodes at a time."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, unset_scratch
from c45py.model.tree import Tree
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, Single, Singles, f32
    from cython.cimports.c45py.core.pessimism import PessimisticError
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.raising import SubtreeRaiser
    from cython.cimports.c45py.tree.training.order import CaseOrder
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
else:
    from c45py.core.machine import Double, Flag, Int, Ints, Single, Singles, f32
    from c45py.core.pessimism import PessimisticError
    from c45py.model.nodes import Nodes
    from c45py.tree.raising import SubtreeRaiser
    from c45py.tree.training.order import CaseOrder
    from c45py.tree.training.partitioner import Partitioner

# The simpler tree wins unless it is expected to make this many more errors.
SIMPLICITY_BONUS = cython.declare(Double, 0.1)


@cython.final
@cython.cclass
class Pruner:
    """Prunes a tree in place. A node's `errors` become its estimate once its subtree is done."""

    cases: CaseOrder
    partitioner: Partitioner
    raiser: SubtreeRaiser
    tracing: Flag
    level: Int
    settled: Ints
    estimate: Singles
    largest: Ints
    largest_share: Singles
    largest_start: Ints
    largest_stop: Ints
    trace: list[object]
    nodes = cython.declare(Nodes, visibility="readonly")
    changed = cython.declare(Flag, visibility="readonly")
    weight_done = cython.declare(Double, visibility="readonly")

    def __init__(self, training: Training, tree: Tree, order: IntArray) -> None:
        in_place = training.in_place or training.most_unknowns > 0
        self.cases = CaseOrder(training, order, training.first_weights(order, in_place), in_place, 0)
        self.nodes = Nodes(tree)
        levels = tree.size + 2
        self.partitioner = Partitioner(self.cases, self.nodes, levels, training.most_branches)
        self.partitioner.enter(0, 0, 0, len(order), training.weights is None)
        self.raiser = SubtreeRaiser(self.partitioner, PessimisticError(training.settings.confidence))
        # Unless in place, growing has left each node its cases and their weights, until a subtree is raised.
        self.settled = unset_scratch(levels, np.int32)
        self.settled[0] = not in_place
        # For each level: the sum of its finished branches' estimates, and the largest of those branches.
        self.estimate, self.largest_share = unset_scratch(levels, np.float32), unset_scratch(levels, np.float32)
        self.largest = unset_scratch(levels, np.int32)
        self.largest_start, self.largest_stop = unset_scratch(levels, np.int32), unset_scratch(levels, np.int32)
        self.tracing, self.trace = training.verbosity > 0, []
        self.level, self.changed, self.weight_done = 0, False, 0.0

    def order(self) -> IntArray:
        return self.cases.order(0, self.cases.size)

    def take_trace(self) -> list[object]:
        events, self.trace = self.trace, []
        return events

    def advance(self, work: Int) -> bool:
        """Prune until about so many cases have been looked at. False once the root is decided."""
        self.nodes.make_room_for_tallies()
        with cython.nogil:
            while work > 0 and self.level >= 0 and self.nodes.has_room_for_tally():
                level: Int = self.level
                node: Int = self.partitioner.node[level]
                work -= self.partitioner.stop[level] - self.partitioner.start[level]
                if self.partitioner.branch[level] < 0:
                    self._update(level)
                done: Flag = not self.nodes.branches[node]
                if not done and self.partitioner.next_branch(level, True):
                    self._keep_if_largest(level)
                    self.settled[level + 1] = self.settled[level]
                    self.level += 1
                elif done or self._decide(level):
                    self.level -= 1
                    if level:
                        self.estimate[level - 1] = f32(self.estimate[level - 1] + self.nodes.errors[node])
        return self.level >= 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _keep_if_largest(self, level: Int) -> cython.void:
        if f32(self.partitioner.share[level]) >= self.largest_share[level]:
            self.largest[level], self.largest_share[level] = (
                self.partitioner.branch[level],
                f32(self.partitioner.share[level]),
            )
            self.largest_start[level], self.largest_stop[level] = (
                self.partitioner.start[level + 1],
                self.partitioner.stop[level + 1],
            )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _update(self, level: Int) -> cython.void:
        """Fit a node's weights and class to the cases that now reach it."""
        node: Int = self.partitioner.node[level]
        settled: Flag = self.settled[level] != 0
        if not settled:
            weight: Single = self.partitioner.tally(level)
            self.cases.describe(self.nodes, node, weight, self.cases.heaviest_class(self.nodes.label[node]))
        if self.nodes.branches[node]:
            if settled:
                self.partitioner.retrace_test(level)
            else:
                self.partitioner.apply_test(level)
            self.partitioner.weigh_known(level, True)
            self.estimate[level] = self.largest_share[level] = 0
            return
        self.nodes.errors[node] = self.raiser.estimate_as_leaf(self.nodes.weight[node], self.nodes.errors_as_leaf(node))
        self.weight_done += self.nodes.weight[node]
        if self.tracing:
            self._trace_leaf(level)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _decide(self, level: Int) -> Flag:
        """Keep the test, or put a leaf or its largest branch in its place. False if that is still to be pruned."""
        node: Int = self.partitioner.node[level]
        child: Int = self.nodes.first_child[node] + self.largest[level]
        as_tree: Single = self.estimate[level]
        as_leaf: Single = self.raiser.estimate_as_leaf(self.nodes.weight[node], self.nodes.errors_as_leaf(node))
        as_branch: Single = as_leaf
        if self.cases.in_place:
            as_branch = self.raiser.estimate_by_partitioning(level, child)
        elif self.nodes.branches[child]:
            as_branch = self.raiser.estimate_by_adding(
                level, child, self.largest_start[level], self.largest_stop[level]
            )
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
            self.partitioner.restart(level)
            self.settled[level] = False
        return not by_branch

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_leaf(self, level: Int) -> cython.void:
        from c45py.tree.steps import LeafEstimated

        node = self.partitioner.node[level]
        weight, errors = self.nodes.weight[node], self.nodes.errors_as_leaf(node)
        self.trace.append(LeafEstimated(level, self.nodes.label[node], weight, errors, self.nodes.errors[node]))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_decision(self, level: Int, as_branch: Single, by_leaf: Flag, by_branch: Flag) -> cython.void:
        from c45py.tree.steps import ReplacedByBranch, ReplacedByLeaf, TestEstimated

        node = self.partitioner.node[level]
        weight, errors = self.nodes.weight[node], self.nodes.errors_as_leaf(node)
        as_leaf = weight, errors, self.raiser.pessimism.extra_errors(weight, errors)
        as_others = self.estimate[level], self.largest[level], as_branch
        self.trace.append(TestEstimated(level, self.nodes.attribute[node], *as_leaf, *as_others))
        if by_leaf:
            self.trace.append(ReplacedByLeaf(level, self.nodes.label[node]))
        elif by_branch:
            self.trace.append(ReplacedByBranch(level, self.largest[level]))
