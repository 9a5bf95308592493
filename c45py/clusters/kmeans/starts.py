"""k-means with a good start: several seeded runs on a sample, the best on all the cases, and then swaps."""

import math
from functools import partial
from random import Random

import numpy as np

from c45py.clusters.centres import centres_of
from c45py.clusters.kmeans.lloyd import KMeansFit, lloyd
from c45py.clusters.settings import ClusterSettings
from c45py.clusters.space import Space, blocks, sample_rows
from c45py.core.arrays import AnyArray, DoubleArray, LongArray, SingleArray
from c45py.core.run import Progress, ProgressObserver, ignore

CASES_IN_SAMPLE = 5000
SAMPLED_PER_CLUSTER = 50
MOST_CASES_RUN_TO_REST = 50_000
SWAP_CANDIDATES, SWAP_WITNESSES = 300, 2000
WORTHWHILE = 0.9999  # a swap must bring the error below this share


def kmeans(
    space: Space, k: int, settings: ClusterSettings, jobs: int = 1, progress: ProgressObserver = ignore
) -> KMeansFit:
    run = partial(lloyd, iterations=settings.iterations, traced=settings.verbose, jobs=jobs, progress=progress)
    if settings.start:
        return run(space, _completed(space.points[settings.start_rows], space))
    random = Random(settings.seed)
    sample = sample_of(space, k, settings.seed)
    best = run(sample, seeds(sample, k, random))
    for restart in range(1, settings.restarts):
        progress(Progress("Restarting k-means", restart, settings.restarts))
        best = min(best, run(sample, seeds(sample, k, random), progress=ignore), key=lambda run: run.error)
    # Swaps cost little on the sample, where even unpromising ones are tried.
    failures = 0
    while failures < settings.restarts // 2 and k > 1 and best.error:
        swapped = run(sample, _swap(sample, sample, best, random, failures)[0], progress=ignore)
        best, failures = (swapped, 0) if swapped.error < WORTHWHILE * best.error else (best, failures + 1)
    if sample.size == space.size:
        return best
    with_momentum = space.size > MOST_CASES_RUN_TO_REST
    best = run(space, best.centres, with_momentum=with_momentum)
    while k > 1 and best.error:
        centres, promising = _swap(space, sample, best, random)
        if (
            not promising
            or (swapped := run(space, centres, with_momentum=with_momentum)).error >= WORTHWHILE * best.error
        ):
            break
        best = swapped
    return best


def sample_of(space: Space, k: int, seed: int) -> Space:
    """Enough of the cases to place `k` centres roughly."""
    return space.take(sample_rows(space.size, max(CASES_IN_SAMPLE, SAMPLED_PER_CLUSTER * k), seed))


def seeds(space: Space, k: int, random: Random) -> SingleArray:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007): each centre is the best of a few far-off cases."""
    distance = space.centre_distance(space.points)
    candidates = _completed(space.points, space)
    chosen = [int(random.random() * space.size)]
    errors = distance.table(candidates[chosen])[0]
    while len(chosen) < k:
        drawn = _draw(errors, 2 + int(math.log(k)), random)
        outcomes = np.minimum(distance.table(candidates[drawn]), errors)
        best = outcomes.sum(axis=1, dtype=np.float64).argmin()
        chosen.append(drawn[best])
        errors = outcomes[best]
    return candidates[chosen]


def _draw(weights: AnyArray, count: int, random: Random) -> LongArray:
    """Positions at random, in proportion to their weights."""
    running = weights.cumsum(dtype=np.float64)
    shares = (np.frombuffer(random.randbytes(4 * count), "<u4") + 0.5) / 2**32
    positions: LongArray = running.searchsorted(shares * running[-1])
    return positions


def _completed(points: SingleArray, space: Space) -> SingleArray:
    """Points fit to be centres: an unknown takes the value at the centre of the whole space."""
    if not np.isnan(points).any():
        return points
    together = np.zeros(space.size, np.int32)
    middle = centres_of(space.points, space.value_counts, together, 1, space.metric.manhattan)
    return np.where(np.isnan(points), np.nan_to_num(middle), points).astype(np.float32)


def _swap(space: Space, sample: Space, run: KMeansFit, random: Random, rank: int = 0) -> tuple[SingleArray, bool]:
    """The centres with one moved to where it would help most, and whether that seems to pay as it stands.

    The one moved is the least missed, or the `rank`th after it. This finds the small, far groups that a sample
    leaves out, and parts two groups that share a centre.
    """
    drawn = _draw(run.errors, SWAP_CANDIDATES + SWAP_WITNESSES, random)
    candidates, witnesses = _completed(space.points[drawn[:SWAP_CANDIDATES]], sample), drawn[SWAP_CANDIDATES:]
    best = _gains(space, run, candidates, witnesses[:SWAP_CANDIDATES]).argmax()
    # The best of many estimates is too high, so other cases judge the winner.
    (gain,) = _gains(space, run, candidates[best, None], witnesses[SWAP_CANDIDATES:])
    losses = _losses(space, sample, run)
    moved = losses.argsort(kind="stable")[rank % len(losses)]
    centres = run.centres.copy()
    centres[moved] = candidates[best]
    return centres, bool(gain > losses[moved])


def _gains(space: Space, run: KMeansFit, candidates: SingleArray, witnesses: LongArray) -> DoubleArray:
    """About how much each new centre would take off the error, judged by cases drawn for their errors."""
    separations = space.centre_distance(space.points[witnesses]).table(candidates)
    gains: DoubleArray = np.maximum(1 - separations / run.errors[witnesses], 0).mean(axis=1) * run.error
    return gains


def _losses(space: Space, sample: Space, run: KMeansFit) -> DoubleArray:
    """About how much the loss of each centre would add to the error."""
    k, distance = len(run.centres), space.centre_distance(run.centres)
    losses = np.zeros(k)
    for block in blocks(sample.size, k):
        table = distance.table(sample.points[block])
        least, next_least = np.partition(table, 1, axis=1)[:, :2].T
        losses += np.bincount(table.argmin(axis=1), next_least - least, k) * (space.size / sample.size)
    # A centre that the sample does not meet has few cases, but may be all that serves them.
    unmet = losses == 0
    if unmet.any():
        apart = np.partition(distance.table(run.centres[unmet]), 1, axis=1)[:, 1]
        losses[unmet] = apart * np.bincount(run.labels)[unmet]
    return losses
