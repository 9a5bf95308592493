"""Boosting: each tree is grown on cases weighted towards those that the trees so far are least sure of."""

from functools import partial

import numpy as np

from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.workers import parallel_map
from c45py.model.classify import shrunk_shares
from c45py.model.ensemble import EnsembleModel, Member, even_parts
from c45py.model.sums import by_columns
from c45py.tree.ensembles.members import MemberGrower
from c45py.tree.ensembles.sampling import Sampler
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import usable_count

SUMS_PER_TREE = 2
# Every case keeps this much weight, so that a trial with no errors leaves something to learn from, and noise cannot
# take over.
LEAST_DOUBT = 0.02
# Of a leaf's vote, towards its ancestors'.
DAMPING = 20
# A node tries this power of the number of attributes.
TRIED_POWER = 0.6
# With more trees than this, each has a smaller say, and sees only a subsample.
FEW_TREES = 10


def boost(cases: Cases, trees: int, seed: int, run: Run = QUIET) -> EnsembleModel:
    sampler, tried = Sampler(cases, seed), round((usable_count(cases.schema) + SUMS_PER_TREE) ** TRIED_POWER)
    grower = MemberGrower(sampler, SUMS_PER_TREE, TreeSettings.min_cases, Growth(tried), run.jobs)
    cases, columns = sampler.cases, by_columns(sampler.cases.values, grower.sums)
    learning_rate = np.float32(min(1, FEW_TREES / trees) ** 0.7)

    members, gains = [], np.zeros(len(cases.schema.attributes))
    totals, rows = np.zeros((len(cases), len(cases.schema.classes))), np.arange(len(cases), dtype=np.int32)
    parts = [rows[part] for part in even_parts(cases.values, run.jobs)]
    for number in range(trees):
        random, odds = sampler.random(number), np.exp(totals)
        weights = LEAST_DOUBT + 1 - odds[rows, cases.labels] / np.einsum("ck->c", odds)
        if trees > FEW_TREES:
            weights *= sampler.subsample(random)
        elif cases.weights is not None:
            weights *= cases.weights
        tree, sums, summed, gained = grower.grow(weights * (sampler.size / weights.sum()), random, run.jobs)
        shares = shrunk_shares(tree, DAMPING, most_cells=tree.size * len(cases.schema.classes))
        members.append(Member.of(tree, sums, learning_rate * shares.table))
        columns[len(gains) :] = summed
        parallel_map(partial(members[-1].vote, columns, totals), parts, run.jobs)
        gains += gained
        run.progress(Progress("Boosting", len(members), trees))
    return EnsembleModel(schema=cases.schema, members=tuple(members), boosted=True, gains=gains)
