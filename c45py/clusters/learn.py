"""A whole clustering: choose k, run the method, assign the test cases and sum up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from c45py.clusters.centres import case_errors, centres_of, mode_shares, totals_of
from c45py.clusters.choice import Choice, choose_k
from c45py.clusters.hierarchy.dendrogram import Dendrogram
from c45py.clusters.kmeans.lloyd import KMeansFit
from c45py.clusters.kmeans.starts import kmeans
from c45py.clusters.mixture.em import MixtureFit, fit_mixture, probabilities
from c45py.clusters.mixture.expectation import Mixture
from c45py.clusters.model import ClusterModel
from c45py.clusters.scores import Silhouettes
from c45py.clusters.settings import HIERARCHIES, ClusterSettings
from c45py.clusters.space import Space, matrix_space, space_of, value_counts
from c45py.core.arrays import DoubleArray, IntArray, LongArray, SingleArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import InputError, refuse_weights, setting
from c45py.core.run import ProgressObserver, Run, ignore
from c45py.core.schema import Schema
from c45py.core.text import counted

ClusterFit = KMeansFit | Dendrogram | MixtureFit


class Membership(NamedTuple):
    cases: Cases
    labels: IntArray
    probabilities: DoubleArray | None = None
    kept: Mapping[str, Sequence[str]] = MappingProxyType({})
    """Columns of text that go with the cases into the results."""

    @property
    def names(self) -> Sequence[str]:
        """Of the cases; empty if they have only their numbers."""
        return next(iter(self.kept.values()), ())


class Clustering(NamedTuple):
    """The arrays have an entry for each cluster. Clusters are numbered as the cases first show them."""

    settings: ClusterSettings
    space: Space
    model: ClusterFit
    choice: Choice | None
    training: Membership
    test: Membership | None
    sizes: LongArray
    centres: DoubleArray
    """As rows of `Cases.values`."""
    shares: DoubleArray
    """In the same places, a nominal centre's share of its cluster's known values."""
    errors: DoubleArray | None
    """Cases that are known only by their distances have no centres to err from."""
    silhouettes: DoubleArray
    """NaN for a cluster with no case among the `silhouette_cases`."""
    silhouette: float
    silhouette_cases: int

    @property
    def k(self) -> int:
        return len(self.sizes)

    def doubts(self) -> Iterator[str]:
        if not (isinstance(self.model, Dendrogram) or self.model.converged):
            done = counted(self.settings.iterations, "iteration")
            yield f"the clusters were still changing after {done}; {setting('iterations')} allows more"

    def predictor(self) -> ClusterModel:
        space, labels, mixture = self.space, self.training.labels, None
        if space.matrix is not None:
            raise InputError(
                "these clusters were found from distances, so they have no attributes to place new cases by"
            )
        if isinstance(self.model, KMeansFit):
            space, labels = space._replace(points=self.model.centres), np.arange(self.k, dtype=np.int32)
        elif isinstance(self.model, MixtureFit):
            space, labels, mixture = space._replace(points=space.points[:0]), labels[:0], self.model.mixture
        return ClusterModel(
            schema=self.training.cases.schema,
            learner="cluster",
            settings=asdict(self.settings),
            method=self.settings.method,
            space=space,
            labels=labels,
            mixture=mixture,
        )


def learn_hierarchy(
    matrix: SingleArray,
    names: Sequence[str],
    settings: ClusterSettings,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
) -> Clustering:
    """Of cases that are known only by the distances between them, and perhaps by name."""
    cases = Cases(Schema((), ()), np.empty((len(matrix), 0), np.float32), np.full(len(matrix), NO_LABEL, np.int32))
    clustering = _clustering(cases, matrix_space(matrix), settings, jobs, progress)
    return clustering._replace(training=clustering.training._replace(kept={"name": names} if names else {}))


def learn_clusters(
    cases: Cases,
    settings: ClusterSettings,
    test: Cases | None = None,
    jobs: int = 1,
    progress: ProgressObserver = ignore,
    kept: Sequence[Mapping[str, Sequence[str]]] = (),
) -> Clustering:
    """`kept` may have columns of text for the training cases, and then for the test cases."""
    refuse_weights(cases.weights, "clustering")
    space = space_of(cases, settings.manhattan, settings.scale, jobs, around_modes=settings.method not in HIERARCHIES)
    clustering = _clustering(cases, space, settings, jobs, progress)
    clustering = clustering._replace(training=clustering.training._replace(kept=kept[0] if kept else {}))
    if test is None:
        return clustering
    predictions = clustering.predictor().predict(test, Run(jobs))
    return clustering._replace(test=Membership(test, predictions.labels, predictions.probabilities, *kept[1:]))


def _clustering(
    cases: Cases, space: Space, settings: ClusterSettings, jobs: int, progress: ProgressObserver
) -> Clustering:
    k = len(settings.start_rows) or settings.k
    _check(space, k, settings)
    silhouettes = Silhouettes(space, settings.seed)
    dendrogram = choice = None
    if settings.method in HIERARCHIES:
        from c45py.clusters.hierarchy.build import hierarchy

        dendrogram = hierarchy(space, settings.method, jobs, progress)
        k = k if settings.height is None else dendrogram.clusters_at(settings.height)
    if k is None:
        choice = choose_k(space, settings, dendrogram, silhouettes, jobs, progress)
        k = choice.best
    model: ClusterFit
    if dendrogram:
        labels = dendrogram.cut(k)
        model, training = dendrogram, Membership(cases, _renumbered(labels, _first_seen(labels, k)))
    else:
        model, training = (_mixture if settings.method == "em" else _kmeans)(cases, space, k, settings, jobs, progress)

    labels = training.labels
    sampled = labels[silhouettes.rows]
    widths, counts = silhouettes.of(sampled), np.bincount(sampled, minlength=k)
    values = value_counts(cases.schema)
    totals = totals_of(cases.values, values, labels, k, jobs)
    return Clustering(
        settings,
        space,
        model,
        choice,
        training,
        None,
        np.bincount(labels, minlength=k),
        centres_of(cases.values, values, labels, k, settings.manhattan, jobs, totals),
        mode_shares(totals, values),
        np.bincount(labels, _errors(space, model, labels, k, jobs), k).astype(np.float64)
        if space.matrix is None
        else None,
        np.bincount(sampled, widths, k) / np.where(counts, counts, np.nan),
        float(widths.mean()),
        len(widths),
    )


def _check(space: Space, k: int | None, settings: ClusterSettings) -> None:
    if settings.start and max(settings.start) > space.size:
        raise InputError(f"{setting('start')} names case {max(settings.start)}, but there are only {space.size}")
    distinct = space.distinct(max(k or 0, 2))
    if distinct < 2:
        raise InputError("no attribute has two different known values, so there is nothing to cluster by")
    if k and distinct < k:
        raise InputError(f"there are only {distinct} distinct cases, too few for {k} clusters; lower {setting('k')}")


def _kmeans(
    cases: Cases, space: Space, k: int, settings: ClusterSettings, jobs: int, progress: ProgressObserver
) -> tuple[KMeansFit, Membership]:
    run = kmeans(space, k, settings, jobs, progress)
    if not settings.start:
        order = _first_seen(run.labels, k)
        trace = [
            step._replace(
                sizes=step.sizes[order],
                centres=step.centres[order],
                labels=None if step.labels is None else _renumbered(step.labels, order),
            )
            for step in run.trace
        ]
        run = run._replace(centres=run.centres[order], labels=_renumbered(run.labels, order), trace=trace)
    return run, Membership(cases, run.labels)


def _mixture(
    cases: Cases, space: Space, k: int, settings: ClusterSettings, jobs: int, progress: ProgressObserver
) -> tuple[MixtureFit, Membership]:
    fit = fit_mixture(space, k, settings, jobs, progress)
    table = probabilities(space, fit.mixture, jobs)
    labels = table.argmax(axis=1).astype(np.int32)
    order = np.arange(k) if settings.start else _first_seen(labels, k)
    fit = fit._replace(mixture=Mixture._make(array[..., order] for array in fit.mixture))
    return fit, Membership(cases, _renumbered(labels, order), table.take(order, axis=1))


def _first_seen(labels: IntArray, k: int) -> LongArray:
    """The clusters in the order of their first cases."""
    first = np.full(k, len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    return first.argsort(kind="stable")


def _renumbered(labels: IntArray, order: LongArray) -> IntArray:
    return order.argsort().astype(np.int32).take(labels)


def _errors(space: Space, model: ClusterFit, labels: IntArray, k: int, jobs: int) -> DoubleArray:
    if isinstance(model, KMeansFit):
        return model.errors
    centres = centres_of(space.points, space.value_counts, labels, k, space.metric.manhattan, jobs)
    return case_errors(space, centres.astype(np.float32), labels, jobs)
