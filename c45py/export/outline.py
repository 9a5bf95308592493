"""A tree's nodes as plain Python values, in the order in which a report prints them."""

from typing import Any, NamedTuple

from c45py.core.schema import Schema
from c45py.export.wording import condition_text
from c45py.model.conditions import Condition, Test
from c45py.model.tree_model import TreeModel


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
    probabilities: list[float]
    shares: list[float]
    """What it adds to the probabilities of a case that reaches several leaves."""
    weight: float
    class_weights: list[float]

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]


def outline(model: TreeModel) -> list[Node]:
    """Each node before its subtrees, and those in branch order, which is also the order of classifying."""
    tree, answers = model.tree, model.answers_at_nodes()
    columns: list[Any] = [answers.labels, answers.probabilities, model.shares, tree.weight, tree.class_weights()]
    figures = list(zip(*(column.tolist() for column in columns), strict=True))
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
        nodes.append(Node(number, index, parent, depth, condition, or_unknown, test, [], *figures[index]))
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
    return [(label, weight, leaf.weight) for label, weight in enumerate(leaf.class_weights) if weight]
