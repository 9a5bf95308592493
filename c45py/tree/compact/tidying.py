"""Turning a tree that was fitted to examples into one that tells plainly of the real cases."""

import numpy as np

from c45py.core.arrays import AnyArray, FlagArray, IntArray
from c45py.core.cases import Cases
from c45py.model.classify import TreeClassifier
from c45py.model.compact import CompactModel
from c45py.model.conditions import GREATEST_CUT, TestKind
from c45py.model.nodes import Nodes
from c45py.model.tree import NO_BRANCH, Tree
from c45py.tree.recoding import with_numbers_first


def tidied(fitted: Tree, cases: Cases) -> CompactModel:
    """With the cases' counts and values, and with no test that parts no cases or whose leaves agree."""
    model = CompactModel(schema=cases.schema, tree=_counted(fitted, cases), costs=cases.costs)
    while True:
        tree = model.tree.labelled(model.labels_at_nodes())
        tests = np.flatnonzero(tree.branches)
        first, second = tree.first_child[tests], tree.first_child[tests] + 1
        idle = tests[(tree.branches[first] + tree.branches[second] == 0) & (tree.label[first] == tree.label[second])]
        tree = tree.resized(tree.size, len(tree.groups))
        tree.kind[idle] = tree.branches[idle] = tree.unknown_branch[idle] = 0
        model = CompactModel(schema=cases.schema, tree=Nodes(tree).reachable(), costs=cases.costs)
        if not len(idle):
            return model


def _counted(fitted: Tree, cases: Cases) -> Tree:
    tree = fitted.resized(fitted.size, len(fitted.groups))
    nodes, classifier = Nodes(tree), TreeClassifier(tree, cases.values)
    waiting: list[tuple[int, IntArray, dict[int, FlagArray]]] = [(0, np.arange(len(cases), dtype=np.int32), {})]
    counts = np.zeros((tree.size, len(cases.schema.classes)))
    while waiting:
        node, rows, possible = waiting.pop()
        weights = None if cases.weights is None else cases.weights[rows]
        counts[node] = np.bincount(cases.labels[rows], weights, len(cases.schema.classes))
        tree.weight[node] = counts[node].sum()
        if not tree.branches[node]:
            continue
        branches, first, attribute = (
            classifier.branches(rows.data, node),
            int(tree.first_child[node]),
            int(tree.attribute[node]),
        )
        if branches.min() == branches.max():
            nodes.copy(first + int(branches[0]), node)
            waiting.append((node, rows, possible))
            continue
        groups = _restate_test(tree, node, cases.values[rows, attribute], branches, weights, possible.get(attribute))
        for branch in range(2):
            narrower = {} if groups is None else {attribute: groups == branch}
            waiting.append((first + branch, rows[branches == branch], possible | narrower))
    return with_numbers_first(Nodes(tree.with_class_weights(counts)).reachable())


def _restate_test(
    tree: Tree, node: int, cells: AnyArray, branches: IntArray, weights: AnyArray | None, possible: FlagArray | None
) -> IntArray | None:
    """It parts these cases as before. Returns the branch of each value, if it is nominal."""
    known = ~np.isnan(cells)
    if known.all():
        tree.unknown_branch[node] = 1 + np.bincount(branches, weights).argmax()
    if tree.kind[node] == TestKind.GROUPS:
        groups = tree.groups[tree.groups_start[node] : tree.groups_stop[node]]
        if possible is not None:
            groups[~possible] = NO_BRANCH
        return groups
    below, above = cells[known & (branches == 0)], cells[known & (branches == 1)]
    if len(below) and len(above):
        tree.cut[node] = roundest_cut(float(below.max()), float(tree.cut[node]), float(above.min()))
    else:
        tree.cut[node] = GREATEST_CUT if len(below) else -np.inf
    tree.lower[node] = tree.upper[node] = tree.cut[node]
    return None


def roundest_cut(below: float, cut: float, above: float) -> float:
    """The number with the fewest digits that is near the cut, at or above one value and under the next."""
    for digits in range(1, 8):
        rounded = float(np.float32(f"{cut:.{digits}g}"))
        if below <= rounded < above and abs(rounded - cut) <= max(cut - below, 0):
            return below if float(np.float32(f"{below:.{digits}g}")) == below else rounded
    return below
