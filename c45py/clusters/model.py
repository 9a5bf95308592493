"""What is kept of a clustering, to put new cases in its clusters."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from c45py.clusters.matrix import MatrixDistance
from c45py.clusters.mixture.em import probabilities
from c45py.clusters.mixture.expectation import Mixture
from c45py.clusters.scaling import Ranks
from c45py.clusters.settings import METHODS
from c45py.clusters.space import Space, blocks, value_counts
from c45py.core.arrays import AnyArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.distance import Distance
from c45py.core.metric import FARTHEST, Metric
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.core.workers import parallel_map
from c45py.model.base import Model, require
from c45py.model.predictions import Predictions

# Separations from two centres tie within this factor, so that exported code need not round as float32 does.
TIE = 1 + 2**-19


class ClusterModel(Model):
    """A case goes to the likeliest component of a mixture, or else to the cluster of the nearest point."""

    kind = "cluster"
    size_unit = "cluster"
    outcome = "cluster"
    method: str
    space: Space
    """Its points are the centres of k-means, or the cases of a hierarchy. A mixture has none."""
    labels: IntArray
    """Each point's cluster."""
    mixture: Mixture | None

    @property
    def size(self) -> int:
        return len(self.mixture.weights) if self.mixture else int(self.labels.max()) + 1

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(str(number + 1) for number in range(self.size))

    @property
    def has_confidence(self) -> bool:
        return self.mixture is not None

    @property
    def tested(self) -> set[int]:
        return set(self.space.metric.attributes.tolist())

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        space = self.space.with_cases(cases.values, run.jobs)
        if self.mixture:
            return Predictions.of(probabilities(space, self.mixture, run.jobs))
        found = parallel_map(
            lambda rows: self._nearest(space.points[rows]), blocks(space.size, self.space.size), run.jobs
        )
        return Predictions(self.labels[np.concatenate([np.zeros(0, np.intp), *found])], np.full(space.size, np.nan))

    def _nearest(self, points: SingleArray) -> AnyArray:
        table = self._distance.table(points)
        nearest: AnyArray = table.argmin(axis=1)
        if self.method == "kmeans":
            nearest = (table <= TIE * np.take_along_axis(table, nearest[:, None], axis=1)).argmax(axis=1)
        return nearest

    @cached_property
    def _distance(self) -> Distance | MatrixDistance:
        return self.space.centre_distance(self.space.points) if self.method == "kmeans" else self.space.distance()

    def parts(self) -> dict[str, Any]:
        ranks = [[each.attribute, each.quantiles.tolist(), each.percentiles.tolist()] for each in self.space.ranks]
        fitted = self.mixture._asdict() if self.mixture else {"points": self.space.points, "labels": self.labels}
        return {"method": self.method, **self.space.metric._asdict(), "ranks": ranks, **fitted}

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        method, metric = parts["method"], _checked_metric(schema, parts)
        require(method in METHODS)
        counts, width = value_counts(schema)[metric.attributes], len(metric.attributes)
        require(counts[metric.continuous :].all())
        points, labels, mixture = np.empty((0, width), np.float32), np.empty(0, np.int32), None
        if method == "em":
            mixture = _checked_mixture(parts, metric.continuous, int(counts.sum()))
        else:
            points, labels = parts["points"], parts["labels"]
            require(labels.dtype == np.int32 and labels.ndim == 1 and 0 <= labels.min() <= labels.max() < len(labels))
            require(points.dtype == np.float32 and points.shape == (len(labels), width))
            codes = np.nan_to_num(points[:, metric.continuous :])
            require(not np.isinf(points).any() and ((codes >= 0) & (codes < counts[metric.continuous :])).all())
            require(method != "kmeans" or ((labels == range(len(labels))).all() and not np.isnan(points).any()))
        ranks = tuple(_checked_ranks(metric, *each) for each in parts["ranks"])
        space = Space(metric, points, counts, ranks)
        return cls(schema=schema, method=method, space=space, labels=labels, mixture=mixture)


def _require_numbers(array: AnyArray, kind: type, shape: tuple[int, ...], least: float, most: float) -> None:
    require(array.dtype == kind and array.shape == shape and ((least <= array) & (array <= most)).all())


def _checked_metric(schema: Schema, parts: dict[str, Any]) -> Metric:
    metric = Metric._make(parts[name] for name in Metric._fields)
    width, continuous = len(metric.attributes), metric.continuous
    require(type(continuous) is int and type(metric.manhattan) is bool and 0 <= continuous <= width and width)
    _require_numbers(metric.attributes, np.int64, (width,), 0, len(schema.attributes) - 1)
    kinds = [schema.attributes[number].kind for number in np.unique(metric.attributes[:continuous])]
    kinds += [schema.attributes[number].kind for number in np.unique(metric.attributes[continuous:])]
    require(kinds == [Kind.CONTINUOUS] * continuous + [Kind.NOMINAL] * (width - continuous))
    _require_numbers(metric.origin, np.float64, (width,), -1e100, 1e100)
    _require_numbers(metric.unit, np.float64, (width,), 1e-100, 1e100)
    for terms in (metric.mismatch_terms, metric.unknown_terms):
        _require_numbers(terms, np.float32, (width,), 0, 4 * FARTHEST**2)
    # A mixture's kernel takes a nominal coordinate for an index, so it must be the value's own number.
    require((metric.origin[continuous:] == 0).all() and (metric.unit[continuous:] == 1).all())
    require(((metric.mismatch_terms > 0) == (np.arange(width) >= continuous)).all())
    return metric


def _checked_mixture(parts: dict[str, Any], continuous: int, values: int) -> Mixture:
    mixture = Mixture._make(parts[name] for name in Mixture._fields)
    k = len(mixture.weights)
    require(k)
    _require_numbers(mixture.weights, np.float64, (k,), 1e-100, 1)
    _require_numbers(mixture.means, np.float64, (continuous, k), -1e50, 1e50)
    _require_numbers(mixture.variances, np.float64, (continuous, k), 1e-150, 1e100)
    _require_numbers(mixture.shares, np.float64, (values, k), 1e-100, 1)
    return mixture


def _checked_ranks(metric: Metric, attribute: int, quantiles: list[float], percentiles: list[float]) -> Ranks:
    ranks = Ranks(attribute, np.array(quantiles), np.array(percentiles))
    require(type(attribute) is int and attribute in metric.attributes[: metric.continuous] and len(quantiles) > 1)
    _require_numbers(ranks.quantiles, np.float64, (len(quantiles),), -1e100, 1e100)
    _require_numbers(ranks.percentiles, np.float64, (len(quantiles),), 0, 100)
    require((np.diff(ranks.quantiles) > 1e-100).all())
    return ranks
