"""The cases that a compact tree is fitted to: the real ones, and made-up ones that a forest has classified.

A small tree that imitates a forest generalises better than one that follows every accident of a few real cases
(Breiman and Shang 1996).
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray, rows_at_once
from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.workers import slices
from c45py.tree.ensembles.forest import forest_votes
from c45py.tree.ensembles.sampling import Sampler

TREES = 24
MADE_UP = 3000
# A made-up case is a real one with about this share of its values taken from another.
SWAPPED = 0.2
# The real cases' share of the weight. It grows until they are so many that they need no help.
LEAST_REAL_SHARE = 0.4
CASES_ENOUGH = 10_000
# Of more cases than these, or more cells, a sample serves.
MOST_CASES = 200_000
MOST_CELLS = 1 << 23


class TransferSet(NamedTuple):
    values: SingleArray
    losses: SingleArray
    """What each would add to the mean cost, if it were given each class."""
    real_share: float


def examples_for(sampler: Sampler, run: Run) -> TransferSet:
    cases, random = sampler.cases, sampler.random(0)
    count, width = len(cases.schema.classes), cases.values.shape[1]
    if len(cases) > (most := min(MOST_CASES, max(CASES_ENOUGH, MOST_CELLS // (width + count)))):
        cases = replace(cases.take(np.sort(sampler.draw(random, most))), weights=None)
    real_share = min(1, max(LEAST_REAL_SHARE, sampler.size / CASES_ENOUGH))
    weights = cases.all_weights()
    # Copies stand side by side, and become one example, just as a weight would make them.
    bits = cases.values.view(np.int32)
    firsts = np.flatnonzero(np.r_[True, (bits[1:] != bits[:-1]).any(axis=1) | (np.diff(cases.labels) != 0)])
    values, labels, votes = cases.values[firsts], cases.labels[firsts], np.zeros((0, count))
    shares = np.add.reduceat(weights, firsts) * (real_share / weights.sum())
    if real_share < 1:
        own, others = (sampler.cases.values[sampler.draw(random, MADE_UP)] for _ in range(2))
        made_up = np.where(random.random(own.shape) < SWAPPED, others, own)
        votes = forest_votes(sampler.cases, TREES, sampler.seed, made_up, Run(run.jobs))
        votes *= (1 - real_share) / votes.sum()
        values = np.vstack([values, made_up])
    losses, size = np.empty((len(values), count), np.float32), rows_at_once(count)
    for part in slices(len(labels), size):
        losses[part] = _losses((labels[part, None] == np.arange(count)) * shares[part, None].astype(np.float64), cases)
    for part in slices(len(votes), size):
        losses[len(labels) :][part] = _losses(votes[part], cases)
    return TransferSet(values, losses, real_share)


def _losses(chances: DoubleArray, cases: Cases) -> DoubleArray:
    costs = cases.costs
    losses: DoubleArray = (
        chances.sum(axis=1, keepdims=True) - chances if costs is None else np.einsum("ct,gt->cg", chances, costs)
    )
    return losses
