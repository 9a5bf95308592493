"""The smallest tree that predicts about as well as any, or the best one within a bound."""

from dataclasses import replace
from functools import partial

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray
from c45py.core.cases import Cases
from c45py.core.errors import setting
from c45py.core.run import Run
from c45py.model.compact import CompactModel
from c45py.tree.compact.search import Search
from c45py.tree.compact.teacher import examples_for
from c45py.tree.compact.tidying import tidied
from c45py.tree.ensembles.sampling import Sampler
from c45py.tree.recoding import Recoding

MOST_LEAVES = 64
MOST_DEPTH = 12
# A tree with more than this share of the most leaves would have gone on growing.
CROWDED_SHARE = 0.8
# Within a bound, the first test matters more, so the search starts several times.
BOUNDED_STARTS = 5
# Each leaf must save so many standard errors of the least loss, or fewer where made-up cases dilute the noise.
CHARGE_PER_LEAF = 0.43
# A tree that makes next to no errors is no surer than if it made so many.
FEWEST_ERRORS = 40
# On large data that is next to nothing, so doubling the leaves must also save this share of a middling loss.
CHARGE_PER_DOUBLING = 0.014
SIZES_SHOWN = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)


def compact_tree(cases: Cases, max_leaves: int | None, max_depth: int | None, seed: int, run: Run) -> CompactModel:
    recoding = Recoding(cases)
    sampler = Sampler(recoding.cases, seed)
    search = Search(recoding.cases.schema, examples_for(sampler, run), sampler.size, max_depth or MOST_DEPTH)
    bound = min(max_leaves or MOST_LEAVES, 1 << min(max_depth or 30, 30))
    is_bounded = bool(max_leaves or max_depth)
    leaves, starts = (bound + bound // 2 + 8, BOUNDED_STARTS) if is_bounded else (bound, 1)
    best = search.best(leaves, bound, starts, seed, run)
    sizes = np.array([size for size in sorted(best) if size <= bound])
    losses = np.array([best[size][0] for size in sizes])
    if not is_bounded:
        losses += _charges(sizes, losses, cases, sampler.size, search.examples.real_share)

    def tree_of(size: int) -> CompactModel:
        return tidied(recoding.restored(best[size][1].best(size)), cases)

    def tree_within(size: int) -> CompactModel:
        return tree_of(min((each for each in best if each <= size), key=lambda each: best[each][0]))

    chosen = int(sizes[losses.argmin()])
    if not is_bounded and chosen > CROWDED_SHARE * MOST_LEAVES:
        run.note(f"a larger tree would have less error; give {setting('max_leaves')}, or use the learner `forest`")
    shown = [size for size in SIZES_SHOWN if size < bound] + [bound]
    return replace(tree_of(chosen), others={size: partial(tree_within, size) for size in shown})


def _charges(sizes: AnyArray, losses: DoubleArray, cases: Cases, count: int, real_share: float) -> DoubleArray:
    least = max(float(losses.min()), 0)
    dearest_error = (1 if cases.costs is None else float(cases.costs.max())) / count
    standard_error = np.sqrt(max(least, FEWEST_ERRORS * dearest_error) * dearest_error)
    per_doubling = CHARGE_PER_DOUBLING * np.sqrt(max(losses[0], 0) * least)
    charges: DoubleArray = CHARGE_PER_LEAF * real_share**1.5 * standard_error * sizes + per_doubling * np.log2(sizes)
    return charges
