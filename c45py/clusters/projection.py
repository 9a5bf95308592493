"""Cases in two dimensions, for a picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import AnyArray
from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Schema

MOST_VALUES = 50  # of one nominal attribute; the rarer ones would not show
# An axis names the attributes whose loadings are at least this share of its greatest, as far as there is room.
LEAST_LOADING = 0.4
MOST_NAMED, LONGEST_NAME = 3, 20


class Axis(NamedTuple):
    positions: AnyArray
    name: str
    attribute: Attribute | None = None
    """The one whose values the positions are, if there is one."""


def project(space: Space, cases: Cases) -> list[Axis]:
    """The attributes themselves if they are one or two numbers, and otherwise the principal components.

    An unknown stands at its attribute's mean.
    """
    attributes = space.metric.attributes
    if space.metric.continuous == len(attributes) <= 2:
        axes = [
            Axis(_filled(cases.values[:, a]), cases.schema.attributes[a].name, cases.schema.attributes[a])
            for a in attributes
        ]
    else:
        axes = _principal_components(space, cases.schema)
    return [*axes, Axis(np.arange(1, space.size + 1), "position in the file")][:2]


def _principal_components(space: Space, schema: Schema) -> list[Axis]:
    names, columns = zip(*_columns(space, schema), strict=True)
    table = np.stack([_filled(column) for column in columns], axis=1)
    directions, lengths, loadings = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    shares = lengths**2 / (np.square(lengths).sum() or 1)
    axes = []
    for n in range(2):
        strongest = np.argsort(-abs(loadings[n]).round(6), kind="stable")
        sign = np.sign(loadings[n, strongest[0]])
        terms: dict[str, str] = {}  # one for an attribute, since a nominal one's values mirror each other
        for j in strongest[abs(loadings[n, strongest]) >= LEAST_LOADING * abs(loadings[n, strongest[0]])]:
            terms.setdefault(names[j][0], f"{sign * loadings[n, j]:+.2f} {_short(' = '.join(names[j]))}")
        listed = "   ".join([*terms.values()][:MOST_NAMED] + ["..."] * (len(terms) > MOST_NAMED))
        name = f"principal component {n + 1} ({shares[n]:.0%} of the variance)\n{listed}"
        axes.append(Axis(sign * directions[:, n] * lengths[n], name))
    return axes


def _columns(space: Space, schema: Schema) -> Iterator[tuple[tuple[str, ...], AnyArray]]:
    """Each with its attribute's name, and for a nominal attribute the value that it indicates."""
    metric = space.metric
    for column, number, mismatch in zip(space.points.T, metric.attributes, metric.mismatch_terms, strict=True):
        attribute = schema.attributes[number]
        if not mismatch:
            yield (attribute.name,), column
            continue
        counts = np.bincount(column[column == column].astype(np.int64), minlength=len(attribute.values))
        height = float(metric.distances(mismatch)) * 0.5**0.5
        for value in np.argsort(-counts, kind="stable")[:MOST_VALUES]:
            yield (
                (attribute.name, attribute.values[value]),
                np.where(column == column, (column == value) * height, np.nan),
            )


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME // 2 - 1]}…{name[-LONGEST_NAME // 2 :]}"


def _filled(column: AnyArray) -> AnyArray:
    known = column[column == column]
    return np.nan_to_num(column.astype(np.float64), nan=known.mean(dtype=np.float64) if len(known) else 0)
