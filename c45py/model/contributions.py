"""How far each attribute moved an ensemble towards a case's class: the changes in the vote along each path (Saabas)."""

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, view
from c45py.model.descent import Descent
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.summing import share_out


def contributions(model: EnsembleModel, values: SingleArray, labels: IntArray, jobs: int = 1) -> DoubleArray:
    """A row for each case, and a column for each attribute."""
    moves = np.zeros(values.shape[::-1])

    def add(member: Member, columns: SingleArray, part: slice) -> None:
        votes, own = member.votes.take(member.vote_rows, 0).astype(np.float64), np.zeros(columns.shape)
        Descent(member.tree, columns).add_moves(view(votes), view(labels[part]), view(own))
        share_out(member.sums, view(columns), view(own))
        moves[:, part] += own[: len(moves)]

    model.visit(values, add, jobs)
    return moves.T
