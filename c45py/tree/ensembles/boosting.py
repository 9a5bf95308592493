"""Boosting: each tree is grown on cases weighted towards those that the trees so far are least sure of."""

import numpy as np

from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.model.classify import blended, shrunk_shares
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.predictions import softmax
from c45py.model.sums import Sums
from c45py.model.tree_model import information_gains
from c45py.tree.builder import TreeBuilder
from c45py.tree.ensembles.bootstrap import Bootstrap
from c45py.tree.rare_values import MergedValues
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import Training, usable_count

# Every case keeps this much weight, so that a trial with no errors leaves something to learn from, and noise cannot
# take over.
LEAST_DOUBT = 0.02
# Of a leaf's vote, towards its ancestors'.
DAMPING = 20
# A node tries this power of the number of attributes.
TRIED_POWER = 0.6
# With more trees than this, each has a smaller say, and sees only a bootstrap sample.
FEW_TREES = 10


def boost(cases: Cases, trees: int, seed: int, run: Run = QUIET) -> EnsembleModel:
    bootstrap = Bootstrap(cases, seed)
    cases, merged = bootstrap.cases, MergedValues(bootstrap.cases)
    growth = Growth(max(1, round(usable_count(cases.schema) ** TRIED_POWER)), midpoints=True)
    training = Training(merged.cases, TreeSettings(), Run(run.jobs), growth)
    learning_rate = np.float32(min(1, FEW_TREES / trees) ** 0.7)

    members, gains = [], np.zeros(len(cases.schema.attributes))
    totals = np.zeros((len(cases), len(cases.schema.classes)))
    for number in range(trees):
        random = bootstrap.random(number)
        weights = LEAST_DOUBT + 1 - softmax(totals)[np.arange(len(cases)), cases.labels]
        if trees > FEW_TREES:
            weights *= bootstrap.counts(bootstrap.draw(random))
        elif cases.weights is not None:
            weights *= cases.weights
        weighted = training.reweighted(weights * (bootstrap.size / weights.sum()), int(random.integers(1 << 62)))
        tree = merged.restored(TreeBuilder(weighted, Run(run.jobs)).grow(weighted.order)[0])
        votes = learning_rate * shrunk_shares(tree, DAMPING)
        totals += blended(tree, votes, cases.values, run.jobs)[1]
        members.append(Member.of(tree, Sums.of([]), votes))
        gains += information_gains(tree, len(gains))
        run.progress(Progress("Boosting", len(members), trees))
    return EnsembleModel(schema=cases.schema, members=tuple(members), boosted=True, gains=gains)
