"""Cases in two dimensions, for a picture."""

from typing import NamedTuple

import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases

MOST_VALUES = 50  # of one nominal attribute; the rarer ones would not show


class Axis(NamedTuple):
    positions: AnyArray
    name: str


def project(space: Space, cases: Cases) -> list[Axis]:
    """The attributes themselves if they are one or two numbers, and otherwise the principal components.

    An unknown stands at its attribute's mean.
    """
    attributes = space.metric.attributes
    if space.metric.continuous == len(attributes) <= 2:
        axes = [Axis(_filled(cases.values[:, a]), cases.schema.attributes[a].name) for a in attributes]
    else:
        axes = _principal_components(space)
    return [*axes, Axis(np.arange(1, space.size + 1), "position in the file")][:2]


def _principal_components(space: Space) -> list[Axis]:
    columns = []
    for column, nominal, mismatch in zip(space.points.T, space.value_counts, space.metric.mismatch_terms, strict=True):
        if nominal:
            counts = np.bincount(column[column == column].astype(np.int64), minlength=nominal)
            commonest = np.argsort(-counts, kind="stable")[:MOST_VALUES]
            height = float(space.metric.distances(mismatch)) * 0.5**0.5
            columns += [np.where(column == column, (column == value) * height, np.nan) for value in commonest]
        else:
            columns.append(column)
    table = np.stack([_filled(column) for column in columns], axis=1)
    directions, lengths, _ = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    shares = lengths**2 / (np.square(lengths).sum() or 1)
    return [
        Axis(directions[:, n] * lengths[n], f"principal component {n + 1} ({shares[n]:.0%} of the variance)")
        for n in range(2)
    ]


def _filled(column: AnyArray) -> AnyArray:
    known = column[column == column]
    return np.nan_to_num(column.astype(np.float64), nan=known.mean(dtype=np.float64) if len(known) else 0)
