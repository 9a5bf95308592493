"""Going down a tree: through all its nodes, or with each case to one leaf."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, scratch, view
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Int, Ints, SingleTable
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Bytes, Int, Ints, SingleTable
    from c45py.model.nodes import Nodes


def depth_first(tree: Tree, root: Int, parent: Ints, depth: Ints) -> IntArray:
    """The nodes below a root, depth first. Their `parent` and `depth` are filled in."""
    nodes: Nodes = Nodes(tree)
    array = np.empty(len(parent), np.int32)
    visited: Ints = view(array)
    waiting: Ints = scratch(len(parent), np.int32)
    waiting[0] = root
    waiting_count: Int = 1
    count: Int = 0
    branch: Int
    while waiting_count:
        waiting_count -= 1
        node: Int = waiting[waiting_count]
        visited[count] = node
        count += 1
        for branch in range(nodes.branches[node] - 1, -1, -1):
            child: Int = nodes.first_child[node] + branch
            parent[child] = node
            depth[child] = depth[node] + 1
            waiting[waiting_count] = child
            waiting_count += 1
    return array[:count].copy()


def descend(tree: Tree, values: SingleTable, reached: Ints, guessed: Bytes) -> None:
    """Move each case from the root in `reached` to a leaf. One with no branch is marked, and takes the first."""
    nodes: Nodes = Nodes(tree)
    moving: Ints = scratch(256, np.int32)  # cases go down side by side, so that none waits for memory alone
    start: Int = 0
    i: Int
    with cython.nogil:
        while start < len(reached):
            count: Int = min(len(moving), len(reached) - start) if nodes.branches[reached[start]] else 0
            for i in range(count):
                moving[i] = start + i
            while count:
                still: Int = 0
                for i in range(count):
                    case: Int = moving[i]
                    node: Int = reached[case]
                    branch: Int = nodes.branch_of(node, values[case, nodes.attribute[node]])
                    if branch < 0:
                        guessed[case] = True
                        branch = 0
                    reached[case] = nodes.first_child[node] + branch
                    moving[still] = case
                    still += nodes.branches[reached[case]] > 0
                count = still
            start += len(moving)
