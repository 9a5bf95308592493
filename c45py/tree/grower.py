"""Growing a tree by divide and conquer (Quinlan 1993, chapter 2), some nodes at a time."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, view
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.tree.training.prepared import AttributeRole, Training
from c45py.tree.training.presort import rankings_from

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.splits.best import BestSplits
    from cython.cimports.c45py.tree.splits.contingency import EPSILON
    from cython.cimports.c45py.tree.splits.splitter import Splitter
    from cython.cimports.c45py.tree.training.order import CaseOrder
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
else:
    from c45py.core.machine import Double, Flag, Int, Ints, Single, f32
    from c45py.model.nodes import Nodes
    from c45py.tree.splits.best import BestSplits
    from c45py.tree.splits.contingency import EPSILON
    from c45py.tree.splits.splitter import Splitter
    from c45py.tree.training.order import CaseOrder
    from c45py.tree.training.partitioner import Partitioner

CONTINUOUS = cython.declare(Int, AttributeRole.CONTINUOUS)
GROUPED = cython.declare(Int, AttributeRole.GROUPED)
VALUE = cython.declare(Int, TestKind.VALUE)
THRESHOLD = cython.declare(Int, TestKind.THRESHOLD)
GROUPS = cython.declare(Int, TestKind.GROUPS)
# Copies of unknowns could make the waiting subtrees far larger than the cases.
MOST_DEFERRED_PER_CASE = 2
# Room that is never used still counts against `ulimit -v`.
MOST_SPARE_NODES = 1 << 20


class SubtreeTask(NamedTuple):
    """All that is needed to grow the subtree at a node."""

    node: int
    order: IntArray
    tested: IntArray
    """The nominal attributes that tests above have used up."""
    weights: DoubleArray
    rankings: IntArray
    """The whole tree's, of which each subtree changes only its own part; but where unknowns are copied, its own."""
    min_cases: int
    unit_weights: bool
    first_position: int = 0
    """Its place in the presorted rankings."""
    depth: int = 0


@cython.final
@cython.cclass
class Grower:
    """A threshold's cut is left at the midpoint, which divides the training cases just as the cut will."""

    task: SubtreeTask
    margin: Int
    most_unknowns: Int
    halvings: Int
    cases: CaseOrder
    nodes: Nodes
    partitioner: Partitioner
    splits: BestSplits
    roles: Ints
    level: Int
    size: Int
    groups_size: Int
    most_branches: Int
    spare_nodes: Int
    least_deferred: Int
    most_deferred: Int
    deferrable: Int
    incomplete: Flag
    collapses: Flag
    most_depth: Int
    splitter = cython.declare(Splitter, visibility="readonly")
    deferred = cython.declare(list, visibility="readonly")
    weight_placed = cython.declare(Double, visibility="readonly")

    def __init__(self, training: Training, task: SubtreeTask, threads: int, deferring: range) -> None:
        """A subtree whose number of cases is in `deferring` is left for later, if nothing can depend on it.

        So is one for whose copies of unknowns the margin has grown too small.
        """
        count = len(task.order)
        copies = training.copies_needed(count)
        self.margin = margin = copies and copies + count
        self.most_unknowns, self.halvings = copies and training.most_unknowns, training.halvings
        self.cases = CaseOrder(training, task.order, task.weights, training.in_place, margin)
        self.nodes = Nodes(Tree.blank(1, training.class_count))
        # Enough for most trees, which spares copying them as they grow. It costs only what is used.
        self.spare_nodes = 2 * training.most_branches + 500 + min(count, MOST_SPARE_NODES)
        self.size, self.groups_size, self.most_branches = 1, 0, training.most_branches
        self.partitioner = Partitioner(self.cases, self.nodes, count + 2, training.most_branches)
        self.partitioner.enter(0, 0, margin, margin + count, task.unit_weights)
        rankings = rankings_from(task.rankings, task.first_position, count, margin)
        self.task = task._replace(rankings=rankings)
        own = view(rankings.reshape(-1)[0 if margin else task.first_position :])
        self.splitter = Splitter(
            training, self.partitioner, own, rankings.shape[1], task.tested.copy(), task.min_cases, threads
        )
        self.splits = self.splitter.splits
        self.roles = view(training.roles)
        self.least_deferred, self.most_deferred = deferring.start, deferring.stop - 1
        self.deferred, self.deferrable, self.incomplete = [], MOST_DEFERRED_PER_CASE * count, False
        self.collapses, self.most_depth = training.growth.collapses, training.growth.most_depth - task.depth
        self.level, self.weight_placed = 0, 0.0

    def advance(self, work: Int) -> bool:
        """Grow until about so many cases have been looked at. False once the tree is complete."""
        self._make_room()
        with cython.nogil:
            while work > 0 and self.level >= 0 and self._has_room() and self.nodes.has_room_for_tally():
                if self.partitioner.branch[self.level] < 0:
                    work -= self.partitioner.stop[self.level] - self.partitioner.start[self.level]
                    if not self._open_node():
                        self.level -= 1
                        continue
                while self.partitioner.halve(self.level):
                    cases: Int = self.partitioner.spread_stop - self.partitioner.spread_start
                    self.splitter.divide_rankings(cases, self.nodes.weight[self.partitioner.node[self.level]])
                if self.partitioner.next_branch(self.level, False):
                    self.level += 1
                else:
                    self._close_node()
                    self.level -= 1
        return self.level >= 0

    def take_trace(self) -> list[object]:
        events = self.splits.trace.copy()
        self.splits.trace.clear()
        return events

    def release(self) -> None:
        """Free the tools of a complete tree, which are far larger than it."""
        self.splitter = self.partitioner = self.cases = self.task = None  # type: ignore[assignment]

    def order(self) -> IntArray:
        return self.cases.order(self.margin, self.cases.size)

    def tree(self) -> Tree:
        return self.nodes.reachable()

    def graft(self, subtrees: dict[int, Tree]) -> None:
        """Put in the subtree grown for each deferred task's node, and settle the tests above them."""
        trunk = self.nodes.tallied().first(self.size, self.groups_size)
        self.nodes.point_at(Tree.joined([trunk, *subtrees.values()]))
        root = self.size
        for place, subtree in subtrees.items():
            self.nodes.copy(root, place)
            root += subtree.size
        node: Int
        for node in range(self.size - 1, -1, -1):
            if self.nodes.branches[node]:
                self._settle(node)

    def _make_room(self) -> None:
        if not self._has_room():
            sizes = 2 * self.size + self.spare_nodes, 2 * self.groups_size + self.spare_nodes
            self.nodes.point_at(self.nodes.tallied().resized(*sizes))
        self.nodes.make_room_for_tallies()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _has_room(self) -> Flag:
        spare: Int = min(len(self.nodes.kind) - self.size, len(self.nodes.groups) - self.groups_size)
        return spare >= self.most_branches

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _open_node(self) -> Flag:
        """Make the current node a leaf, and then give it a test if there is a good one. Says if there is."""
        node: Int = self.partitioner.node[self.level]
        start: Int = self.partitioner.start[self.level]
        stop: Int = self.partitioner.stop[self.level]
        unit_weights: Flag = self.partitioner.unit_weights[self.level] != 0
        weight: Single = self.cases.tally(start, stop, unit_weights, unit_weights)
        self.cases.describe(self.nodes, node, weight, self.cases.heaviest_class(0))
        self.nodes.errors[node] = self.nodes.errors_as_leaf(node)
        if self.nodes.errors[node] == 0 or weight < 2 * self.splitter.min_cases or self.level >= self.most_depth:
            self.weight_placed += weight
            return False
        cramped: Flag = start < min(stop - start, self.most_unknowns) * self.halvings
        independent: Flag = unit_weights or not self.cases.in_place
        if cramped or (independent and self.least_deferred <= stop - start <= min(self.most_deferred, self.deferrable)):
            self._defer(node, start, stop, unit_weights)
            return False

        if self.splits.verbosity:
            self._trace_node(stop - start, weight)
        attribute: Int = self.splitter.best_attribute(start, stop, unit_weights, weight)
        if attribute < 0:
            self.weight_placed += weight
        else:
            self._set_test(node, attribute)
            self.partitioner.apply_test(self.level)
            self.partitioner.subtract_unknowns(self.level, weight)
            if not self.cases.in_place and not self.partitioner.has_unknowns(self.level):
                self.splitter.divide_rankings(stop - start, weight)
        if self.splits.verbosity:
            self._trace_choice(node, attribute)
        return attribute >= 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_test(self, node: Int, attribute: Int) -> cython.void:
        """Each child starts as it stays if no case reaches it: a leaf like its parent, of no weight."""
        branches: Int = self.splits.branches[attribute]
        i: Int
        for i in range(self.size, self.size + branches):
            self.nodes.copy(node, i)
            self.nodes.weight[i] = self.nodes.errors[i] = 0
        self.nodes.attribute[node], self.nodes.branches[node] = attribute, branches
        self.nodes.first_child[node] = self.size
        self.size += branches

        if self.roles[attribute] == CONTINUOUS:
            self.nodes.kind[node], self.nodes.cut[node] = THRESHOLD, self.splits.midpoint[attribute]
        elif self.roles[attribute] == GROUPED:
            self.nodes.kind[node], self.nodes.groups_start[node] = GROUPS, self.groups_size
            for i in range(self.splits.groupings_start[attribute], self.splits.groupings_start[attribute + 1]):
                self.nodes.groups[self.groups_size] = self.splits.groupings[i]
                self.groups_size += 1
            self.nodes.groups_stop[node] = self.groups_size
        else:
            self.nodes.kind[node] = VALUE
            self.splitter.set_tested(attribute, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _close_node(self) -> cython.void:
        node: Int = self.partitioner.node[self.level]
        self.splitter.set_tested(self.nodes.attribute[node], False)
        if self.incomplete:
            return  # a subtree may be missing until `graft`
        if self._settle(node) and self.splits.verbosity:
            self._trace_collapse(node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _settle(self, node: Int) -> Flag:
        """Sum a test's errors. If they are no fewer than a leaf's, it turns into one, and keeps them."""
        errors: Single = 0
        child: Int
        for child in range(self.nodes.first_child[node], self.nodes.first_child[node] + self.nodes.branches[node]):
            errors = f32(errors + self.nodes.errors[child])
        self.nodes.errors[node] = errors
        useless: Flag = self.collapses and errors >= self.nodes.errors_as_leaf(node) - EPSILON
        if useless:
            self.nodes.make_leaf(node)
        return useless

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _defer(self, node: Int, start: Int, stop: Int, unit_weights: Flag) -> cython.void:
        order, weights = self.cases.order(start, stop), self.cases.weights_for(start, stop)
        rankings = self.task.rankings[:, start:stop].copy() if self.margin else self.task.rankings
        tested, depth = np.array(self.splitter.tested), self.task.depth + self.level
        self.deferred.append(
            SubtreeTask(node, order, tested, weights, rankings, self.task.min_cases, unit_weights, start, depth)
        )
        self.deferrable, self.incomplete = self.deferrable - (stop - start), True

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_node(self, cases: Int, weight: Single) -> cython.void:
        from c45py.tree.steps import NodeEntered

        self.splits.trace.append(NodeEntered(cases, weight))

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_choice(self, node: Int, attribute: Int) -> cython.void:
        from c45py.tree.steps import NoTestChosen, TestChosen

        weight = self.nodes.weight[node]
        if attribute < 0:
            self.splits.trace.append(NoTestChosen(weight, self.nodes.errors[node]))
            return
        unknown_rate = f32(f32(weight - self.partitioner.known[self.level]) / (weight + EPSILON))
        split_info, gain = self.splits.split_info[attribute], self.splits.gain[attribute]
        self.splits.trace.append(
            TestChosen(attribute, self.nodes.cut[node], split_info, gain, self.splitter.gain_ratio, unknown_rate)
        )

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(check=False)
    def _trace_collapse(self, node: Int) -> cython.void:
        from c45py.tree.steps import TestCollapsed

        cases = self.partitioner.stop[self.level] - self.partitioner.start[self.level]
        self.splits.trace.append(TestCollapsed(cases, self.nodes.label[node]))
