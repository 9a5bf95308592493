"""A tree's nodes as plain Python values, in the order in which a report prints them."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, rows_at_once
from c45py.core.schema import Schema
from c45py.export.wording import condition_text
from c45py.model.conditions import Condition, Test
from c45py.model.tree_model import TreeModel


class ClassFigures:
    """What the nodes have for every class. It is worked out for a block of them at a time, in the outline's order."""

    def __init__(self, model: TreeModel) -> None:
        self.model = model
        self.order: list[int] = []
        """Each node's index in the tree."""
        self._start = self._stop = 0
        self._tables: dict[str, AnyArray] = {}

    def row(self, name: str, number: int) -> AnyArray:
        if not self._start <= number < self._stop:
            size = rows_at_once(self.model.tree.tallies.class_count)
            self._start, self._stop = number // size * size, (number // size + 1) * size
            nodes = np.array(self.order[self._start : self._stop], np.int32)
            self._tables = {
                "probabilities": np.asarray(self.model.answers_at(nodes).probabilities),
                "shares": self.model.shares.at(nodes),
                "class_weights": self.model.tree.class_weights(nodes),
            }
        row: AnyArray = self._tables[name][number - self._start]
        return row


class Node(NamedTuple):
    number: int
    """Its place in the outline. The root is 0."""
    index_in_tree: int
    parent: int | None
    depth: int
    condition: Condition | None
    """What leads here from the parent."""
    or_unknown: bool
    """Whether unknowns come here too, though it is the lighter branch; or come here alone."""
    test: Test | None
    children: list[int]
    label: int
    """The class that a case gets if it ends here."""
    weight: float
    figures: ClassFigures

    @property
    def probabilities(self) -> list[float]:
        return list(self.figures.row("probabilities", self.number).data)

    @property
    def confidence(self) -> float:
        return float(self.figures.row("probabilities", self.number)[self.label])

    @property
    def shares(self) -> list[float]:
        """What it adds to the probabilities of a case that reaches several leaves."""
        return list(self.figures.row("shares", self.number).data)

    @property
    def class_weights(self) -> list[float]:
        return list(self.figures.row("class_weights", self.number).data)

    @property
    def tally(self) -> dict[int, float]:
        """The weights of only the classes that it has."""
        tree = self.figures.model.tree
        return tree.tallies.by_class(tree.tally[self.index_in_tree])


def outline(model: TreeModel) -> list[Node]:
    """Each node before its subtrees, and those in branch order, which is also the order of classifying."""
    tree, figures = model.tree, ClassFigures(model)
    labels, weights = model.labels_at_nodes().tolist(), tree.weight.tolist()
    branches, first_child = tree.branches.tolist(), tree.first_child.tolist()
    places_unknowns = tree.unknown_branch.any()
    nodes: list[Node] = []
    waiting: list[tuple[int, int | None, int, Condition | None]] = [(0, None, 0, None)]
    while waiting:
        index, parent, depth, condition = waiting.pop()
        number = len(nodes)
        test = tree.test(index) if branches[index] else None
        or_unknown = False
        if places_unknowns and condition and parent is not None:
            above = nodes[parent].index_in_tree
            or_unknown = bool(condition.has_no_values or tree.is_lighter_branch_for_unknowns(above, condition.branch))
        answer = labels[index], weights[index], figures
        nodes.append(Node(number, index, parent, depth, condition, or_unknown, test, [], *answer))
        figures.order.append(index)
        if parent is not None:
            nodes[parent].children.append(number)
        if test:
            for branch in reversed(range(test.branches)):
                waiting.append((first_child[index] + branch, number, depth + 1, Condition(test, branch)))
    return nodes


def path_text(node: Node, nodes: list[Node], schema: Schema) -> str:
    """The conditions from the root down to a node."""
    path = []
    while node.parent is not None and node.condition:
        alone = node.or_unknown and node.condition.has_no_values
        path.append(condition_text(node.condition, schema, alone) + " or unknown" * (node.or_unknown and not alone))
        node = nodes[node.parent]
    return " and ".join(reversed(path))


def leaf_shares(leaf: Node) -> list[tuple[int, float, float]]:
    """What a leaf passes on: each class that gets a share, with that share's numerator and denominator."""
    if leaf.weight <= 0:
        return [(leaf.label, 1.0, 1.0)]
    return [(label, weight, leaf.weight) for label, weight in leaf.tally.items()]
