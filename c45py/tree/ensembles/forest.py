"""A random forest (Breiman 2001), in which each tree may also test a few linear discriminants."""

from dataclasses import replace

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.workers import streamed_map
from c45py.model.ensemble import EnsembleModel, Member
from c45py.model.predictions import Predictions
from c45py.model.summing import write_sums
from c45py.model.sums import widened, widened_schema
from c45py.model.tree_model import information_gains
from c45py.tree.builder import TreeBuilder
from c45py.tree.ensembles.bootstrap import Bootstrap
from c45py.tree.ensembles.discriminants import Discriminants
from c45py.tree.rare_values import MergedValues
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import Training, usable_count

SUMS_PER_TREE = 10
CASES_FOR_SUMS = 4000
# A node tries so many times the square root of the attributes.
TRIED = 0.7
# A leaf needs one more case for each so many, which bounds the size of the trees.
CASES_PER_LEAST_LEAF = 250_000


def grow_forest(cases: Cases, trees: int, seed: int, run: Run = QUIET) -> EnsembleModel:
    bootstrap = Bootstrap(cases, seed)
    merged = MergedValues(bootstrap.cases)
    cases, sample_size = bootstrap.cases, min(bootstrap.size, CASES_FOR_SUMS)
    discriminants = Discriminants(cases.take(bootstrap.draw(bootstrap.random(trees), CASES_FOR_SUMS)))
    count = SUMS_PER_TREE if len(discriminants) > 1 else 0
    schema = widened_schema(merged.cases.schema, [""] * count)
    wide, columns = widened(merged.cases.values, count), cases.values.T.copy()

    growth = Growth(max(1, round(TRIED * usable_count(schema) ** 0.5)), cautious=False, collapses=False, midpoints=True)
    settings = TreeSettings(min_cases=1 + bootstrap.size // CASES_PER_LEAST_LEAF)
    training = Training(replace(cases, schema=schema, values=wide), settings, Run(run.jobs), growth)

    def grown(number: int) -> tuple[Member, DoubleArray]:
        random = bootstrap.random(number)
        rows = bootstrap.draw(random)
        sums = discriminants.drawn(count, cases.values[rows[:sample_size]], cases.labels[rows[:sample_size]], random)
        write_sums(sums, columns, own := wide.copy(), True)
        sampled = training.reweighted(bootstrap.counts(rows), int(random.integers(1 << 62)), own, count)
        tree, _ = TreeBuilder(sampled, QUIET).grow(sampled.order)
        return Member.of(merged.restored(tree), sums), sums.shared_out(information_gains(tree, own.shape[1]))

    members, gains = [], np.zeros(len(cases.schema.attributes))
    for member, gained in streamed_map(grown, range(trees), run.jobs):
        members.append(member)
        gains += gained
        run.progress(Progress("Growing trees", len(members), trees))
    return EnsembleModel(schema=cases.schema, members=tuple(members), boosted=False, gains=gains)


def out_of_bag(model: EnsembleModel, cases: Cases, seed: int, run: Run) -> tuple[Cases, Predictions]:
    """The training cases that some trees never saw, and what those trees say of them."""
    bootstrap = Bootstrap(cases, seed)
    left_out = {
        id(member): np.packbits(bootstrap.counts(bootstrap.draw(bootstrap.random(number))) == 0)
        for number, member in enumerate(model.members)
    }
    totals = np.zeros((len(cases), len(model.classes)))

    def vote(member: Member, wide: SingleArray, part: slice) -> None:
        bits = np.unpackbits(left_out[id(member)][part.start // 8 : part.stop // 8 + 1])[part.start % 8 :][: len(wide)]
        member.vote(wide, np.flatnonzero(bits).astype(np.int32), totals[part])

    model.visit(bootstrap.cases.values, vote, run.jobs)
    voted = np.flatnonzero(totals.any(axis=1))
    return bootstrap.cases.take(voted), model.decided(totals[voted])
