"""Growing an ensemble's trees, each of which tries random attributes, and may test random linear discriminants."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, SingleArray
from c45py.core.run import Run
from c45py.model.summing import write_sums
from c45py.model.sums import Sums, by_columns, widened, widened_schema
from c45py.model.tree import Tree
from c45py.model.tree_model import information_gains
from c45py.tree.builder import TreeBuilder
from c45py.tree.ensembles.discriminants import Discriminants
from c45py.tree.ensembles.sampling import Sampler
from c45py.tree.recoding import Recoding
from c45py.tree.settings import Growth, TreeSettings
from c45py.tree.training.prepared import Training

CASES_FOR_SUMS = 4000
# At a node with less of the cases, a sum that was fitted to them all is only noise.
LEAST_SHARE_FOR_SUMS = 0.015
# A test of groups lists every value, so an attribute with more has a branch for each merged value instead.
MOST_LISTED_VALUES = 100


class Grown(NamedTuple):
    tree: Tree
    sums: Sums
    summed: SingleArray
    """A row for each sum, with its value for each case."""
    gains: DoubleArray
    """The information that each of the schema's attributes gained."""


class MemberGrower:
    """The cases are prepared once, and any number of threads can grow trees from them."""

    def __init__(self, sampler: Sampler, sums: int, min_cases: int, growth: Growth, jobs: int) -> None:
        self.cases, self.recoding = sampler.cases, Recoding(sampler.cases)
        rows = sampler.draw(np.random.default_rng(sampler.seed), CASES_FOR_SUMS)
        telling = [n for n, each in enumerate(self.recoding.cases.schema.attributes) if len(each.values) > 1]
        self.discriminants = Discriminants(self.cases.take(rows), telling)
        self.sums = sums if len(self.discriminants) > 1 else 0
        self.columns = by_columns(self.cases.values)
        schema = widened_schema(self.recoding.cases.schema, [""] * self.sums)
        values = widened(self.recoding.cases.values, np.zeros((self.sums, len(self.cases)), np.float32))
        wide = replace(self.cases, schema=schema, values=values)
        ungrouped = {n for n, each in enumerate(self.cases.schema.attributes) if len(each.values) > MOST_LISTED_VALUES}
        least = LEAST_SHARE_FOR_SUMS * sampler.size
        growth = growth._replace(midpoints=True, sums=self.sums, weight_for_sums=least, ungrouped=ungrouped)
        self.training = Training(wide, TreeSettings(min_cases=min_cases, groups=True), Run(jobs), growth)

    def grow(self, weights: AnyArray, random: np.random.Generator, jobs: int = 1) -> Grown:
        ends = weights.cumsum()
        points = (np.arange(count := min(round(ends[-1]), CASES_FOR_SUMS)) + 0.5) * (ends[-1] / count)
        rows = random.permutation(ends.searchsorted(points))
        sums = self.discriminants.drawn(self.sums, self.cases.values[rows], self.cases.labels[rows], random)
        write_sums(sums, self.columns, summed := np.empty((self.sums, len(weights)), np.float32), True)
        wide = widened(self.recoding.cases.values, summed)
        training = self.training.reweighted(weights, int(random.integers(1 << 62)), wide, self.sums)
        tree, _ = TreeBuilder(training, Run(jobs)).grow(training.order)
        gains = sums.shared_out(information_gains(tree, wide.shape[1]))
        return Grown(self.recoding.restored(tree), sums, summed, gains)
