"""A node's linear model: its parent's, plus a ridge regression on what that leaves unexplained.

So a leaf's answer is smoothed along its path, as in M5 (Quinlan 1992), and is still one equation.
"""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray

# A ridge penalty is the number of cases that the parent's slopes count as. The root has no parent to trust.
ROOT_PENALTY = 5.0
PENALTY = 50.0
# The penalty that is used is the likeliest of these multiples, each charged so many nats for each nat that it lies off.
MULTIPLES = 2.0 ** np.arange(-30, 8)
CHARGE_FOR_MULTIPLE = 1.0
# A few cases can be fitted exactly by chance. So each case per slope, past the fewest, allows only so many nats less.
FEWEST_CASES_PER_SLOPE = 2
NATS_PER_SPARE_CASE = 2
# The parent's level counts as so many cases, for a step of one standard deviation, and never as more than the most.
LEVEL_PENALTY = 5.0
MOST_LEVEL_PENALTY = 20.0
# How much a change of slope counts in choosing a test, beside a change of level.
SLOPES_SHARE = 0.3
# Of the targets' or a column's variance. What is left below this is rounding.
LEAST_VARIANCE = 1e-12


class NodeModel(NamedTuple):
    """It gives level + (row − means) · slopes."""

    means: DoubleArray
    level: float
    slopes: DoubleArray
    products: DoubleArray
    """Of the centred columns, over the node's cases."""
    variance: float
    """Of the residuals."""
    chance_gain: float
    """What the slopes add to any test's gain by chance, in units of the variance."""


def fit_node(
    rows: DoubleArray, targets: DoubleArray, weights: DoubleArray, parent: NodeModel | None
) -> tuple[NodeModel, DoubleArray]:
    """Also the sums that `VarianceSplitter` takes. The rows are overwritten."""
    weight, usual = float(weights.sum()), PENALTY if parent else ROOT_PENALTY
    means = weights @ rows / weight
    rows -= means
    slopes = parent.slopes if parent else np.zeros_like(means)
    inherited = parent.level + float((means - parent.means) @ slopes) if parent else 0.0
    residuals = targets - rows @ slopes
    residuals -= (mean := float(weights @ residuals / weight))
    weighted = rows * weights[:, None]
    products = weighted.T @ rows

    sizes, axes = np.linalg.eigh(products)
    sizes *= sizes > LEAST_VARIANCE * weight
    along = residuals @ weighted @ axes * (sizes > 0)
    penalty = _likeliest_penalty(usual, sizes, along, float(weights @ np.square(residuals)), weight)
    change = axes @ (along / (sizes + penalty))
    residuals -= rows @ change
    variance = max(float(weights @ np.square(residuals)) / weight, LEAST_VARIANCE)

    step = mean - inherited
    level_penalty = min(MOST_LEVEL_PENALTY, LEVEL_PENALTY * variance / max(step**2, LEAST_VARIANCE)) if parent else 0
    level, chance_gain = inherited + step * weight / (weight + level_penalty), (sizes / (sizes + PENALTY)).sum()
    model = NodeModel(means, level, slopes + change, products, variance, SLOPES_SHARE * float(chance_gain))

    # A test is good if the residuals differ between its branches, or their products with the columns do, for then
    # the slopes differ (Zeileis, Hothorn and Hornik 2008).
    sums = np.empty((len(rows), 2 + len(means)))
    sums[:, 0], sums[:, 1] = weights, weights * residuals
    np.multiply(weighted @ (axes * np.sqrt(SLOPES_SHARE * weight / (sizes + PENALTY))), residuals[:, None], sums[:, 2:])
    return model, sums


def _likeliest_penalty(usual: float, sizes: DoubleArray, along: DoubleArray, squares: float, weight: float) -> float:
    """By marginal likelihood, so that clean data are followed closely and noisy data are not."""
    penalties = usual * MULTIPLES[:, None]
    left = np.maximum(squares - (np.square(along) / (sizes + penalties)).sum(axis=1), LEAST_VARIANCE * weight)
    nats = (weight - 1) / 2 * np.log(left) + np.log1p(sizes / penalties).sum(axis=1) / 2
    spare = max(weight / max(int(np.count_nonzero(sizes)), 1) - FEWEST_CASES_PER_SLOPE, 0)
    nats[np.log(MULTIPLES) < -NATS_PER_SPARE_CASE * spare] = np.inf
    return float(penalties[(nats + CHARGE_FOR_MULTIPLE * np.abs(np.log(MULTIPLES))).argmin(), 0])
