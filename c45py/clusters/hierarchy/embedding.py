"""Coordinates in which separations, with nominal values and unknowns, are sums of squares.

They let Ward's method sum up a cluster by its centroid. Two different cases i and j are separated by

    Σ signs × (coordinates[i] − coordinates[j])² + spreads[i] + spreads[j]
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from c45py.clusters.space import Space
from c45py.core.arrays import AnyArray, DoubleArray


class Embedding(NamedTuple):
    coordinates: DoubleArray
    signs: DoubleArray
    spreads: DoubleArray


def embed(space: Space) -> Embedding:
    signs, columns = zip(*_signed_columns(space), strict=True)
    coordinates = np.stack(columns, axis=1, dtype=np.float64)
    spreads = np.isnan(space.points) @ space.metric.unknown_terms.astype(np.float64) / 2
    return Embedding(coordinates - coordinates.mean(axis=0), np.array(signs, np.float64), spreads)


def _signed_columns(space: Space) -> Iterator[tuple[int, AnyArray]]:
    for j, column in enumerate(space.points.T):
        known, unknown_term = column == column, float(space.metric.unknown_terms[j])
        if space.value_counts[j]:
            mismatch_term = float(space.metric.mismatch_terms[j])
            for value in np.flatnonzero(np.bincount(column[known].astype(np.int64))):
                yield 1, (column == value) * (mismatch_term / 2) ** 0.5
            if not known.all():
                yield -1, known * ((mismatch_term - unknown_term) / 2) ** 0.5
            continue
        centred = np.where(known, column - column[known].mean(dtype=np.float64), 0)
        yield 1, centred
        if not known.all():
            # An unknown stands at the mean, so the other value's square must be traded for the unknown term.
            # That is −Δknown × Δexcess, a product, and thus a difference of two squares.
            size = centred.std() or 1
            excess = known * (centred**2 - unknown_term / 2) / size
            yield 1, (known * size - excess) / 2
            yield -1, (known * size + excess) / 2
