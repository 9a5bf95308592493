"""Dropping the terms that an equation can do without."""

import numpy as np

from c45py.core.arrays import DoubleArray, FlagArray
from c45py.tree.regression.columns import Regressors
from c45py.tree.regression.smoothing import NodeModel

# The terms that go may add this share to a leaf's squared error, and each so many times the variance of one case.
MOST_ADDED_SHARE = 0.05
MOST_ADDED_BY_ONE = 4.0
# So many imagined cases keep a term from taking on the part of another that only happens to vary with it.
STEADYING_CASES = 20.0
# A longer equation than this may add a further share for each term that it has too many.
FEW_TERMS = 10
ADDED_SHARE_PER_TERM = 0.05


def shortened(model: NodeModel, weight: float, columns: Regressors, varies: FlagArray) -> DoubleArray:
    """Slopes that give nearly the same answers on the node's cases, most of them 0. It is backward elimination."""
    slopes, varies = model.slopes.copy(), varies.copy()
    # Where every case has one of an attribute's indicators, the others can be measured from the commonest.
    for attribute in set(columns.attribute[varies & (columns.indicated >= 0)].tolist()):
        own = np.flatnonzero(columns.attribute == attribute)
        if model.means[own].sum() > 1 - 1e-9:
            commonest = own[model.means[own].round(9).argmax()]
            slopes[own], varies[commonest] = slopes[own] - slopes[commonest], False
    kept = np.flatnonzero(varies)
    slopes = slopes[kept]
    steadying = max(STEADYING_CASES * model.variance, 1e-6 * weight)
    inverse = np.linalg.inv(model.products[np.ix_(kept, kept)] + steadying * np.eye(len(kept)))
    allowance = MOST_ADDED_SHARE * weight * model.variance
    while len(kept):
        costs = np.square(slopes) / inverse.diagonal()
        least = int(costs.argmin())
        extra = ADDED_SHARE_PER_TERM * max(len(kept) - FEW_TERMS, 0) * weight * model.variance
        if costs[least] > min(allowance + extra, MOST_ADDED_BY_ONE * model.variance):
            break
        allowance -= costs[least]
        others, shares = np.arange(len(kept)) != least, inverse[least] / inverse[least, least]
        slopes, kept = (slopes - slopes[least] * shares)[others], kept[others]
        inverse = (inverse - np.outer(inverse[least], shares))[others][:, others]
    short = np.zeros_like(model.slopes)
    short[kept] = slopes
    return short
