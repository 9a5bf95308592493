"""A random forest (Breiman 2001), in which each tree may also test a few linear discriminants."""

from collections.abc import Callable
from functools import partial

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.workers import prepared_map
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.predictions import Predictions
from c45py.tree.ensembles.members import MemberGrower
from c45py.tree.ensembles.sampling import Sampler
from c45py.tree.settings import Growth
from c45py.tree.training.prepared import usable_count

SUMS_PER_TREE = 10
# A node tries so many times the square root of the attributes.
TRIED = 1.2
# A leaf needs one more case for each so many, which bounds the size of the trees.
CASES_PER_LEAST_LEAF = 250_000


def grow_forest(cases: Cases, trees: int, seed: int, run: Run = QUIET) -> EnsembleModel:
    members, gains = [], np.zeros(len(cases.schema.attributes))
    for member, gained in prepared_map(partial(_tree_grower, seed), cases, range(trees), run):
        members.append(member)
        gains += gained
        run.progress(Progress("Growing trees", len(members), trees))
    return EnsembleModel(schema=cases.schema, members=tuple(members), boosted=False, gains=gains)


def forest_votes(cases: Cases, trees: int, seed: int, values: SingleArray, run: Run) -> DoubleArray:
    """The `totals` that such a forest gives. No tree is kept, since with many classes its votes are large."""
    totals = np.zeros((len(values), len(cases.schema.classes)))
    for member, gains in prepared_map(partial(_tree_grower, seed), cases, range(trees), run):
        alone = EnsembleModel(schema=cases.schema, members=(member,), boosted=False, gains=gains)
        alone.visit(values, lambda member, columns, part: member.vote(columns, totals[part]))
    return totals


def _tree_grower(seed: int, cases: Cases, jobs: int) -> Callable[[int], tuple[Member, DoubleArray]]:
    sampler, tried = Sampler(cases, seed), round(TRIED * (usable_count(cases.schema) + SUMS_PER_TREE) ** 0.5)
    growth = Growth(tried, cautious=False, collapses=False)
    grower = MemberGrower(sampler, SUMS_PER_TREE, 1 + sampler.size // CASES_PER_LEAST_LEAF, growth, jobs)

    def grown(number: int) -> tuple[Member, DoubleArray]:
        random = sampler.random(number)
        tree, sums, _, gains = grower.grow(sampler.subsample(random), random)
        return Member.of(tree, sums), gains

    return grown


def out_of_bag(model: EnsembleModel, cases: Cases, seed: int, run: Run) -> tuple[Cases, Predictions]:
    """The training cases that some trees never saw, and what those trees say of them."""
    sampler = Sampler(cases, seed)
    left_out = {
        id(member): np.packbits(sampler.subsample(sampler.random(number)) == 0)
        for number, member in enumerate(model.members)
    }
    totals = np.zeros((len(cases), len(model.classes)))

    def vote(member: Member, columns: SingleArray, part: slice) -> None:
        bits = np.unpackbits(left_out[id(member)][part.start // 8 : part.stop // 8 + 1])[part.start % 8 :]
        member.vote(columns, totals[part], np.flatnonzero(bits[: columns.shape[1]]))

    model.visit(sampler.cases.values, vote, run.jobs)
    voted = np.flatnonzero(totals.any(axis=1))
    return sampler.cases.take(voted), model.decided(totals[voted])
