"""One run of k-means from given centres (Lloyd, 1957)."""

from typing import NamedTuple

import numpy as np

from c45py.clusters.centres import CASES_PER_PART, case_errors, centres_of, parts
from c45py.clusters.kmeans.assignment import Assigner
from c45py.clusters.kmeans.momentum import Momentum, shifts_between
from c45py.clusters.space import Space
from c45py.core.arrays import DoubleArray, IntArray, LongArray, SingleArray, view
from c45py.core.run import Progress, ProgressObserver, ignore
from c45py.core.workers import parallel_map

MOST_CASES_TRACED = 50


class Iteration(NamedTuple):
    """How things stand once the cases, and then the centres, have moved."""

    moved: int
    error: float
    sizes: LongArray
    centres: SingleArray
    labels: IntArray | None
    """Kept only for a few cases."""


class KMeansFit(NamedTuple):
    centres: SingleArray
    labels: IntArray
    errors: DoubleArray
    iterations: int
    converged: bool
    trace: list[Iteration]

    @property
    def error(self) -> float:
        return float(self.errors.sum())


def lloyd(
    space: Space,
    centres: SingleArray,
    iterations: int,
    *,
    with_momentum: bool = False,
    traced: bool = False,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
) -> KMeansFit:
    """Move cases and centres in turn until nothing changes. No centre may have unknowns."""
    k = len(centres)
    labels = np.empty(space.size, np.int32)
    assigners = [Assigner(space._replace(points=space.points[part]), labels[part], k) for part in parts(space.size)]
    drifts = np.zeros(k)
    momentum = Momentum(space) if with_momentum else None
    trace = []
    for done in range(1, iterations + 1):
        progress(Progress(f"k-means, iteration {done}", done))
        moved = _assign(assigners, centres, drifts, jobs)
        if not np.array([assigner.sizes for assigner in assigners]).any(axis=0).all():
            moved += _fill_empty_clusters(space, centres, labels, assigners)
        middles = _recentred(space, centres, labels, assigners, jobs)
        if traced:
            error = float(case_errors(space, middles, labels, jobs).sum())
            members = labels.copy() if space.size <= MOST_CASES_TRACED else None
            trace.append(Iteration(moved, error, np.bincount(labels), middles, members))
        converged = not moved
        previous, centres = centres, middles
        if momentum and moved:
            centres, converged = momentum.step(previous, middles, done, moved)
        if converged:
            break
        shifts = shifts_between(previous, centres, space.metric)
        drifts += shifts + _greatest_of_the_others(shifts)
    return KMeansFit(middles, labels, case_errors(space, middles, labels, jobs), done, converged, trace)


def _assign(assigners: list[Assigner], centres: SingleArray, drifts: DoubleArray, jobs: int) -> int:
    return sum(parallel_map(lambda assigner: assigner.assign(view(centres), view(drifts)), assigners, jobs))


def _recentred(
    space: Space, centres: SingleArray, labels: IntArray, assigners: list[Assigner], jobs: int
) -> SingleArray:
    """A centre keeps its old value for an attribute that none of its cases has."""
    totals = np.sum([assigner.tally.totals for assigner in assigners], axis=0)
    fresh = centres_of(space.points, space.value_counts, labels, len(centres), space.metric.manhattan, jobs, totals)
    return np.array(np.where(np.isnan(fresh), centres, fresh), np.float32)


def _greatest_of_the_others(shifts: DoubleArray) -> DoubleArray:
    greatest = np.full_like(shifts, shifts.max())
    greatest[shifts.argmax()] = np.delete(shifts, shifts.argmax()).max(initial=0)
    return greatest


def _fill_empty_clusters(space: Space, centres: SingleArray, labels: IntArray, assigners: list[Assigner]) -> int:
    """Give each empty cluster the worst-placed case that another can spare, and say how many there were."""
    sizes = np.bincount(labels, minlength=len(centres))
    empty = np.flatnonzero(sizes == 0).tolist()
    worst_first = iter(np.argsort(-case_errors(space, centres, labels), kind="stable"))
    for cluster in empty:
        case = next(int(case) for case in worst_first if sizes[labels[case]] > 1)
        sizes[labels[case]] -= 1
        assigners[case // CASES_PER_PART].move(case % CASES_PER_PART, cluster)
    return len(empty)
