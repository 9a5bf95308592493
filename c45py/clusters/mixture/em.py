"""Fitting a mixture of normals and multinomials by expectation and maximisation (Dempster, Laird and Rubin)."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from c45py.clusters.kmeans.lloyd import KMeansFit, lloyd
from c45py.clusters.kmeans.starts import CASES_IN_SAMPLE, kmeans, sample_of, seeds
from c45py.clusters.mixture.expectation import Expectation, Mixture, SufficientStatistics, value_starts
from c45py.clusters.settings import ClusterSettings
from c45py.clusters.space import Space
from c45py.core.arrays import DoubleArray, view
from c45py.core.run import Progress, ProgressObserver, ignore
from c45py.core.workers import parallel_map, slices

CASES_PER_PART = 1 << 13  # fixed, so that sums do not depend on the number of threads
SMALL_TOLERANCE, LARGE_TOLERANCE = 1e-6, 1e-4  # up to, and above, CASES_IN_SAMPLE
LEAST_VARIANCE = 1e-6
PSEUDOCOUNT = 1e-3  # keeps every nominal value possible in every component
TINY = 1e-10
# A restart gets as many iterations as this many cases × components × attributes allow, but at least a few.
WORK_PER_RESTART = 4_000_000
FEWEST_ITERATIONS = 4
FEWEST_CASES = 5
KMEANS_ITERATIONS = 30


class MixtureFit(NamedTuple):
    mixture: Mixture
    log_likelihoods: list[float]
    """In the attributes' own units: at the start, and after each iteration."""
    converged: bool
    bic: float
    """Schwarz's criterion; the less, the better."""

    @property
    def log_likelihood(self) -> float:
        return self.log_likelihoods[-1]

    @property
    def iterations(self) -> int:
        return len(self.log_likelihoods) - 1


def fit_mixture(
    space: Space,
    k: int,
    settings: ClusterSettings,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
    *,
    floor_at_gaps: bool = False,
) -> MixtureFit:
    """The best of several starts on a sample, carried on with all the cases.

    With `floor_at_gaps`, no normal is narrower than the gaps between the values. Fits compared by BIC need that,
    or a component that closes in on one repeated value gains more than any penalty takes away.
    """
    sample = sample_of(space, k, settings.seed)
    floors = _variance_floors(sample, floor_at_gaps)
    tolerance = SMALL_TOLERANCE if space.size <= CASES_IN_SAMPLE else LARGE_TOLERANCE
    tolerance = tolerance if settings.tolerance is None else settings.tolerance
    if settings.start:
        mixture = _mixture_of(space, kmeans(space, k, settings, jobs, progress), floors)
    else:
        start, fit = _best_start(sample, k, settings, floors, tolerance, jobs, progress)
        mixture = fit.mixture if sample.size < space.size else start  # so that every iteration is on record
    return _climb(space, mixture, floors, settings.iterations, tolerance, jobs, progress)


def probabilities(space: Space, mixture: Mixture, jobs: int = 1) -> DoubleArray:
    """A row for each case and a column for each component."""
    table = np.empty((space.size, len(mixture.weights)))
    parallel_map(
        lambda part: _expectation(space, part, mixture).fill_probabilities(view(table[part])), _parts(space), jobs
    )
    return table


def _best_start(
    sample: Space,
    k: int,
    settings: ClusterSettings,
    floors: DoubleArray,
    tolerance: float,
    jobs: int,
    progress: ProgressObserver,
) -> tuple[Mixture, MixtureFit]:
    """The start that leads furthest in a short climb, and where it leads."""
    iterations = min(settings.iterations, max(FEWEST_ITERATIONS, WORK_PER_RESTART // (k * sample.points.size)))

    def attempt(number: int) -> tuple[Mixture, MixtureFit]:
        progress(Progress("Starting EM", number, settings.restarts))
        start = _mixture_of(sample, _partition(sample, k, settings, number), floors)
        return start, _climb(sample, start, floors, iterations, tolerance)

    threads = jobs if sample.size >= CASES_IN_SAMPLE else 1
    first, *others = parallel_map(attempt, range(settings.restarts if k > 1 else 1), threads)
    # A normal can fit a handful of cases so closely by luck that the likelihood means nothing.
    sound = [(start, fit) for start, fit in others if fit.mixture.weights.min() * sample.size >= FEWEST_CASES]
    return max([first, *sound], key=lambda attempt: attempt[1].log_likelihood)


def _partition(sample: Space, k: int, settings: ClusterSettings, number: int) -> KMeansFit:
    """The clusters for one start. k-means ends alike from most seeds, so the starts take turns at three kinds."""
    seed = settings.seed * settings.restarts + number
    rough = ClusterSettings(seed=seed, restarts=1 if number else settings.restarts, iterations=KMEANS_ITERATIONS)
    if number % 3 == 0:
        return kmeans(sample, k, rough)
    if number % 3 == 1:
        return lloyd(sample, seeds(sample, k, Random(seed)), 1)
    proportions = np.where(sample.value_counts, 1, sample.metric.unit / sample.metric.unit.max())
    unscaled = sample._replace(points=(sample.points * proportions).astype(np.float32))
    run = kmeans(unscaled, k, rough)
    return run._replace(centres=(run.centres / proportions).astype(np.float32))


def _climb(
    space: Space,
    mixture: Mixture,
    floors: DoubleArray,
    iterations: int,
    tolerance: float,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
) -> MixtureFit:
    statistics = _statistics(space, mixture, jobs)
    known = space.size - statistics.unknown.sum(axis=0)
    rescaling = float((known * np.log(space.metric.unit[: space.metric.continuous])).sum())
    history = [statistics.log_likelihood - rescaling]
    converged = False
    while len(history) <= iterations and not converged:
        progress(Progress(f"EM, iteration {len(history)}", len(history)))
        mixture = _likeliest(space, mixture, statistics, floors)
        statistics = _statistics(space, mixture, jobs)
        history.append(statistics.log_likelihood - rescaling)
        converged = abs(history[-1] - history[-2]) < tolerance * space.size
    values_met = int(np.count_nonzero(statistics.counts.any(axis=0)))
    each = 2 * space.metric.continuous + values_met - int(np.count_nonzero(space.value_counts))
    parameters = len(mixture.weights) * (each + 1) - 1
    return MixtureFit(mixture, history, converged, parameters * math.log(space.size) - 2 * history[-1])


def _parts(space: Space) -> list[slice]:
    return slices(space.size, CASES_PER_PART)


def _expectation(space: Space, part: slice, mixture: Mixture) -> Expectation:
    return Expectation(space._replace(points=space.points[part]), mixture)


def _statistics(space: Space, mixture: Mixture, jobs: int) -> SufficientStatistics:
    pieces = parallel_map(lambda part: _expectation(space, part, mixture).statistics(), _parts(space), jobs)
    return SufficientStatistics._make(map(sum, zip(*pieces, strict=True)))


def _likeliest(space: Space, mixture: Mixture, statistics: SufficientStatistics, floors: DoubleArray) -> Mixture:
    """The maximisation step. A normal that has met no known value stays as it was."""
    known = (statistics.weights[:, None] - statistics.unknown).T
    met = known > TINY * np.maximum(statistics.weights, 1)
    known = np.where(met, known, np.inf)
    shifts = statistics.deviations.T / known
    variances = np.where(met, np.maximum(statistics.squares.T / known - shifts**2, floors), mixture.variances)
    shares = statistics.counts.T + PSEUDOCOUNT
    starts = value_starts(space)
    for j in range(space.metric.continuous, len(space.value_counts)):
        values = shares[starts[j] : starts[j + 1]]
        values /= values.sum(axis=0)
    weights = statistics.weights + TINY
    return Mixture(weights / weights.sum(), mixture.means + shifts, variances, shares)


def _mixture_of(space: Space, run: KMeansFit, floors: DoubleArray) -> Mixture:
    """A component for each cluster of a k-means run."""
    k, continuous = len(run.centres), space.metric.continuous
    means = run.centres[:, :continuous].T.astype(np.float64)
    variances = np.maximum(space.metric.unknown_terms[:continuous, None], floors).repeat(k, axis=1)
    vague = Mixture(np.ones(k), means, variances, np.ones((space.value_counts.sum(), k)))
    return _likeliest(space, vague, Expectation(space, vague).statistics_of(run.labels), floors)


def _variance_floors(sample: Space, floor_at_gaps: bool) -> DoubleArray:
    """A column of least variances: a millionth, in an attribute's own units or of its variance if that is less."""
    floors = np.empty((sample.metric.continuous, 1))
    for j in range(len(floors)):
        column = sample.points[:, j]
        values = np.sort(column[column == column]).astype(np.float64)
        gaps = np.diff(values)
        gaps = np.sort(gaps[gaps > 0])
        floors[j] = LEAST_VARIANCE * min(sample.metric.unit[j] ** -2, values.var() if len(gaps) else 1)
        # In a column of two values, every component would close in on one of them.
        if len(gaps) == 1 or (floor_at_gaps and len(gaps)):
            floors[j] = np.maximum(floors[j], gaps[len(gaps) // 2] ** 2 / (2 * np.pi))
    return floors
