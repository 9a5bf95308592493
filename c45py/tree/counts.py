"""Contingency tables, whose weights count separate cases, unlike those that say how much one case matters."""

from dataclasses import replace

import numpy as np

from c45py.core.arrays import view
from c45py.core.cases import Cases
from c45py.tree.training.presort import row_hashes

MOST_COPIES = 20_000


def is_contingency_table(cases: Cases) -> bool:
    """Its weights are whole, no row repeats, and most of the weight is in rows that differ only in class."""
    if cases.weights is None or (cases.weights % 1).any():
        return False
    values = view(np.ascontiguousarray(cases.values))
    _, cells, rows = np.unique(row_hashes(values, 0 * cases.labels), return_inverse=True, return_counts=True)
    if cases.all_weights() @ (rows[cells] > 1) <= cases.all_weights().sum() / 2:
        return False
    return len(np.unique(cells * len(cases.schema.classes) + cases.labels)) == len(cases)


def dealable(cases: Cases) -> Cases:
    """As folds should share them out: without rows of no weight, and with a contingency table's rows in parts.

    A fold that took a whole row would leave only the other classes' counts to learn from, and so be nearly all wrong.
    """
    if cases.weights is None:
        return cases
    if not is_contingency_table(cases):
        return cases if cases.weights.all() else cases.take(cases.weights > 0)
    counts = cases.weights.astype(np.int64)
    parts = -(-counts // -(-counts.sum() // MOST_COPIES))
    rows = np.arange(len(cases)).repeat(parts)
    places = np.arange(len(rows)) - (parts.cumsum() - parts)[rows]
    return replace(cases.take(rows), weights=((counts[rows] + places) // parts[rows]).astype(np.float32))
