"""Letting costs shape a tree, by weighting each case with the cost of missing it (Ting 2002)."""

from dataclasses import replace

import numpy as np

from c45py.core.arrays import SingleArray, rows_at_once
from c45py.core.cases import Cases
from c45py.core.workers import slices
from c45py.model.tree import Tree
from c45py.tree.settings import CASE_COUNT

# A class that costs nothing to miss must keep some weight, or its cases could not be counted afterwards.
LEAST_COST_SHARE = 1e-6
# A very rare class must not keep the others from being split.
MOST_SCALE = 5


def weighted_by_costs(cases: Cases) -> tuple[Cases, SingleArray]:
    """The cases, of the same weight in all, and the factor for each class."""
    if cases.costs is None:
        return cases, np.ones(len(cases.schema.classes), np.float32)
    misses = cases.costs.sum(axis=0)
    misses = np.maximum(misses / (misses.max() or 1), LEAST_COST_SHARE)
    factors = (misses / (misses * cases.class_shares()).sum()).astype(np.float32)
    weights = factors[cases.labels] if cases.weights is None else factors[cases.labels] * cases.weights
    return replace(cases, weights=weights), factors


def scaled_min_cases(min_cases: int, factors: SingleArray) -> int:
    """So that a branch needs as many cases of the dearest class, and not just one."""
    return min(round(min_cases * min(float(factors.max()), MOST_SCALE)), CASE_COUNT[1])


def unweighted(tree: Tree, factors: SingleArray) -> Tree:
    """With the weights that the cases had before."""
    tree = tree._replace(tallies=tree.tallies._replace(weights=tree.tallies.weights / factors[tree.tallies.labels]))
    totals = [tree.class_weights(part).sum(axis=1) for part in slices(tree.size, rows_at_once(len(factors)))]
    return tree._replace(weight=np.concatenate(totals) * (tree.weight > 0))
