"""A tree from the nodes that release 8 saves."""

import cython
import numpy as np

from c45py.core.arrays import scratch
from c45py.files.saved.release8.format import CUT_SHORT, Misfit, Saved
from c45py.model import conditions
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Doubles, Int, Ints
    from cython.cimports.c45py.files.saved.release8.records import Records
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Doubles, Int, Ints
    from c45py.files.saved.release8.records import Records
    from c45py.model.nodes import Nodes

LEAF = cython.declare(Int, conditions.TestKind.LEAF)
THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)
CHANGED = "it changed while it was being read"


@cython.final
@cython.cclass
class TreeDecoder:
    """Goes over the nodes twice: to learn how much room they need, and then to fill it."""

    records: Records
    nodes: Nodes
    class_weights: Doubles

    def __init__(self, file: Saved, start: int) -> None:
        self.records = Records(file, start)
        self.class_weights = scratch(self.records.class_count, np.float64)

    def decode(self) -> tuple[Tree, int]:
        """The tree, and where it ends in the file."""
        start: Int = self.records.at
        size, groups_size = self._measure()
        self.records.at = start
        tree = Tree.blank(size, self.records.class_count)._replace(groups=np.zeros(groups_size, np.int32))
        self.nodes = Nodes(tree)
        self._fill(scratch(size, np.int32))
        tree = self.nodes.tallied()
        if not tree.has_possible_weights():
            raise Misfit("a weight in it is impossible")
        return tree, self.records.at

    @cython.cfunc
    def _measure(self) -> tuple[int, int]:
        size: Int = 1
        done: Int = 0
        groups_size: Int = 0
        while done < size:
            done += 1
            kind: Int = self.records.short()
            self.records.at += 10 + 4 * self.records.class_count  # the class and the weights
            if kind != LEAF:
                self.records.test(kind)
                size += self.records.branches
            if kind == THRESHOLD:
                self.records.at += 12  # the cut and its bounds
            elif kind == GROUPS:
                values: Int = self.records.value_counts[self.records.attribute]
                groups_size += values
                self.records.at += self.records.branches * ((values >> 3) + 1)
        if self.records.at > self.records.end:
            raise Misfit(CUT_SHORT)
        return size, groups_size

    @cython.cfunc
    def _fill(self, waiting: Ints) -> cython.void:
        waiting_count: Int = 1
        size: Int = 1
        groups_size: Int = 0
        i: Int
        while waiting_count:
            waiting_count -= 1
            node: Int = waiting[waiting_count]
            self._read_class_figures(node)
            if self.nodes.kind[node] == LEAF:
                continue
            groups_size = self._read_test(node, groups_size)
            self.nodes.first_child[node] = size
            size += self.records.branches
            if size > len(waiting):
                raise Misfit(CHANGED)
            for i in range(self.records.branches):
                waiting[waiting_count + i] = size - 1 - i
            waiting_count += self.records.branches

    @cython.cfunc
    def _read_class_figures(self, node: Int) -> cython.void:
        self.nodes.kind[node] = self.records.short()
        self.nodes.label[node] = self.records.label()
        self.nodes.weight[node] = self.records.figure()
        self.nodes.errors[node] = self.records.figure()
        label: Int
        for label in range(self.records.class_count):
            self.class_weights[label] = self.records.figure()
        if not self.nodes.has_room_for_tally():
            self.nodes.make_room_for_tallies()
        self.nodes.set_class_weights(node, self.class_weights)

    @cython.cfunc
    def _read_test(self, node: Int, groups_size: Int) -> Int:
        """Returns how much of the tree's `groups` is now in use."""
        self.records.test(self.nodes.kind[node])
        self.nodes.attribute[node], self.nodes.branches[node] = self.records.attribute, self.records.branches
        if self.nodes.kind[node] == THRESHOLD:
            self.nodes.cut[node] = self.records.figure()
            self.nodes.lower[node] = self.records.figure(False)  # between huge values, release 8's bounds overflow
            self.nodes.upper[node] = self.records.figure(False)
        elif self.nodes.kind[node] == GROUPS:
            if groups_size + self.records.value_counts[self.records.attribute] > len(self.nodes.groups):
                raise Misfit(CHANGED)
            self.records.groups(self.nodes.groups, groups_size)
            self.nodes.groups_start[node] = groups_size
            groups_size += self.records.value_counts[self.records.attribute]
            self.nodes.groups_stop[node] = groups_size
        return groups_size
