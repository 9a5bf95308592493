"""Moving a cut to where two linear models fit best.

The splitter takes each branch's columns to be spread like the node's, and so misplaces a bend.
"""

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray

# So many cuts are tried at once, and then as many again around the best.
CUTS_AT_ONCE = 12


def best_cut(
    cells: SingleArray, rows: DoubleArray, unknown_branch: int, first: float, least: float, penalties: DoubleArray
) -> float:
    """A row is 1, the columns and the residual, all times the root of the weight. `first` is known to be allowed."""
    order = np.argsort(np.where(np.isnan(cells), np.inf if unknown_branch else -np.inf, cells))
    cells, rows = cells[order], rows[order]
    weights = np.square(rows[:, 0]).cumsum()
    allowed = (weights >= least - 1e-6) & (weights[-1] - weights >= least - 1e-6)
    stops = np.flatnonzero((cells[:-1] < cells[1:]) & (allowed[:-1] | (cells[:-1] <= first) & (first < cells[1:]))) + 1
    best = int(np.searchsorted(cells[stops], first, "right"))
    whole = rows.T @ rows
    low, high, start, before = 0, len(stops) - 1, 0, np.zeros_like(whole)
    while True:
        tried = np.unique(np.r_[np.linspace(low, high, CUTS_AT_ONCE).round().astype(np.intp), best])
        parts = np.split(rows[start : stops[high]], stops[tried[:-1]] - start)
        below = before + np.cumsum([part.T @ part for part in parts], axis=0)
        place = int((_explained(below, penalties) + _explained(whole - below, penalties)).argmax())
        best, previous = int(tried[place]), max(place - 1, 0)
        if high - low < CUTS_AT_ONCE:
            return float(cells[stops[best] - 1])
        low, high = int(tried[previous]), int(tried[min(place + 1, len(tried) - 1)])
        start, before = stops[low], below[previous]


def _explained(products: DoubleArray, penalties: DoubleArray) -> DoubleArray:
    """By a ridge regression of the last column on the others, for each matrix of products."""
    ridge = np.diag(np.r_[0, penalties])
    with_residual = products[:, :-1, -1:]
    explained: DoubleArray = (np.linalg.solve(products[:, :-1, :-1] + ridge, with_residual) * with_residual).sum((1, 2))
    return explained
