"""Choosing the number of clusters, by trying each on a sample."""

from dataclasses import replace
from typing import NamedTuple

from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.kmeans.starts import CASES_IN_SAMPLE, kmeans, sample_of
from c45py.clusters.mixture.em import fit_mixture
from c45py.clusters.scores import Silhouettes
from c45py.clusters.settings import ClusterSettings
from c45py.clusters.space import Space
from c45py.core.run import Progress, ProgressObserver
from c45py.core.workers import parallel_map

# Rough fits rank about as well as finished ones.
MOST_RESTARTS, MOST_ITERATIONS = 4, 30
NEGLIGIBLE_GAIN = 0.1  # in log-likelihood, over all the cases


class Choice(NamedTuple):
    """The scores from which k was chosen: BIC for a mixture, and otherwise the silhouette."""

    criterion: str
    scores: dict[int, float]
    cases: int

    @property
    def best(self) -> int:
        return (min if self.criterion == "bic" else max)(self.scores, key=self.scores.__getitem__)


def choose_k(
    space: Space,
    settings: ClusterSettings,
    dendrogram: Dendrogram | None,
    silhouettes: Silhouettes,
    jobs: int,
    progress: ProgressObserver,
) -> Choice:
    most, mixture = space.distinct(settings.max_k), settings.method == "em"
    sample = sample_of(space, most, settings.seed) if mixture else space.take(silhouettes.rows)
    rough = replace(
        settings,
        restarts=min(settings.restarts, MOST_RESTARTS),
        iterations=min(settings.iterations, MOST_ITERATIONS),
        tolerance=NEGLIGIBLE_GAIN / sample.size,
        verbose=False,
    )
    tried = range(1 if mixture else 2, min(most, sample.size) + 1)

    def score(k: int) -> float:
        progress(Progress("Choosing k", k - tried.start, len(tried)))
        if mixture:
            return fit_mixture(sample, k, rough, floor_at_gaps=True).bic
        labels = dendrogram.cut(k)[silhouettes.rows] if dendrogram else kmeans(sample, k, rough).labels
        return float(silhouettes.of(labels).mean())

    scores = parallel_map(score, tried, jobs if sample.size >= CASES_IN_SAMPLE else 1)
    return Choice("bic" if mixture else "silhouette", dict(zip(tried, scores, strict=True)), sample.size)
