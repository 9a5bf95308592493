"""How far each attribute moved an ensemble towards a case's class: the changes in the vote along each path (Saabas)."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, view
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.summing import write_sums
from c45py.model.sums import widened

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, DoubleTable, Int, Ints, SingleTable
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Double, DoubleTable, Int, Ints, SingleTable
    from c45py.model.nodes import Nodes


def contributions(model: EnsembleModel, values: SingleArray, labels: IntArray) -> DoubleArray:
    """A row for each case, and a column for each attribute."""
    moves = np.zeros(values.shape)

    def add(member: Member, wide: SingleArray, part: slice) -> None:
        nodes, votes, own = Nodes(member.tree), member.votes[member.vote_rows].astype(np.float64), np.zeros(wide.shape)
        _average_upwards(nodes, view(votes))
        _follow(nodes, view(votes), view(wide), view(labels[part]), view(own))
        terms = member.sums._replace(starts=np.arange(len(member.sums.part) + 1, dtype=np.int32))
        write_sums(terms, values[part].T.copy(), added := widened(values[part], terms.size), True)
        _share_out(view(member.sums.starts), view(terms.attribute), view(added), view(own))
        moves[part] += own[:, : values.shape[1]]

    model.visit(values, add)
    return moves


def _average_upwards(nodes: Nodes, votes: DoubleTable) -> None:
    """A test's vote is the mean of its branches', by their weights."""
    classes: Int = np.shape(votes)[1]
    node: Int
    child: Int
    label: Int
    for node in range(len(votes) - 1, -1, -1):
        for label in range(classes if nodes.branches[node] and nodes.weight[node] > 0 else 0):
            total: Double = 0
            for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.branches[node]):
                total += nodes.weight[child] * votes[child, label]
            votes[node, label] = total / nodes.weight[node]


def _follow(nodes: Nodes, votes: DoubleTable, values: SingleTable, labels: Ints, moves: DoubleTable) -> None:
    """A case that is unknown at a test goes on down its heaviest branch."""
    row: Int
    other: Int
    for row in range(len(labels)):
        node: Int = 0
        while nodes.branches[node]:
            branch: Int = nodes.branch_of(node, values[row, nodes.attribute[node]])
            child: Int = nodes.first_child[node] + max(branch, 0)
            if branch >= 0:
                moves[row, nodes.attribute[node]] += votes[child, labels[row]] - votes[node, labels[row]]
            else:
                for other in range(child, child + nodes.branches[node]):
                    child = other if nodes.weight[other] > nodes.weight[child] else child
            node = child


def _share_out(starts: Ints, attributes: Ints, added: SingleTable, moves: DoubleTable) -> None:
    """A sum's move goes to its terms, by how far from zero each is for the case. They stand after the attributes."""
    width: Int = np.shape(added)[1] - len(attributes)
    row: Int
    number: Int
    term: Int
    for row in range(len(moves)):
        for number in range(len(starts) - 1):
            move: Double = moves[row, width + number]
            total: Double = 0
            for term in range(starts[number], starts[number + 1] if move else 0):
                total += abs(added[row, width + term])
            for term in range(starts[number], starts[number + 1] if total else 0):
                moves[row, attributes[term]] += move * abs(added[row, width + term]) / total
