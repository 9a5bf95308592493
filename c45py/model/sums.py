"""Weighted sums of attributes, which a tree tests as if they were further continuous attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.base import require


class Term(NamedTuple):
    """It adds its coefficient × (a number − its centre)."""

    attribute: int
    indicated: int
    """The number is 1 for this value of a nominal attribute and 0 for the others; or, for −1, the attribute's value."""
    coefficient: float
    centre: float
    part: float
    """Its share of the terms' spreads over the training cases."""


class Sums(NamedTuple):
    """The fields of all the sums' terms, one sum after another."""

    starts: IntArray
    """Of each sum, and of none after the last."""
    attribute: IntArray
    indicated: IntArray
    coefficient: DoubleArray
    centre: DoubleArray
    part: DoubleArray

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @staticmethod
    def of(sums: Iterable[Sequence[Term]]) -> "Sums":
        listed = list(sums)
        attribute, indicated, *figures = np.array([term for terms in listed for term in terms]).reshape(-1, 5).T.copy()
        starts = np.cumsum([0, *map(len, listed)], dtype=np.int32)
        return Sums(starts, attribute.astype(np.int32), indicated.astype(np.int32), *figures)

    def terms(self, number: int) -> list[Term]:
        own = slice(self.starts[number], self.starts[number + 1])
        return [Term(*fields) for fields in zip(*(array[own].tolist() for array in self[1:]), strict=True)]

    def shared_out(self, figures: DoubleArray) -> DoubleArray:
        """Given a column for each attribute and then each sum: one for each attribute, with its part in the sums'."""
        count = figures.shape[-1] - self.size
        parts = np.zeros((self.size, count))
        np.add.at(parts, (np.arange(self.size).repeat(np.diff(self.starts)), self.attribute), self.part)
        shared: DoubleArray = figures[..., :count] + np.einsum("...s,sa->...a", figures[..., count:], parts)
        return shared

    def checked(self, schema: Schema, fewest_terms: int = 1) -> "Sums":
        """Raises ValueError unless every index that a kernel takes from it is in range."""
        require([array.dtype for array in self] == [array.dtype for array in Sums.of([])])
        require(self.starts.ndim == 1 and self.starts[0] == 0 and (np.diff(self.starts) >= fewest_terms).all())
        require(all(array.shape == (self.starts[-1],) and np.isfinite(array).all() for array in self[1:]))
        require((np.abs(self.part) <= 2).all())  # shares, give or take rounding
        for number, value in set(zip(self.attribute.tolist(), self.indicated.tolist(), strict=True)):
            attribute = schema.attributes[number]
            require(
                number >= 0
                and (value == -1 if attribute.kind is Kind.CONTINUOUS else 0 <= value < len(attribute.values))
            )
        return self


def widened_schema(schema: Schema, names: Iterable[str]) -> Schema:
    return replace(schema, attributes=(*schema.attributes, *(Attribute(name, Kind.CONTINUOUS) for name in names)))


def by_columns(values: SingleArray, room: int = 0) -> SingleArray:
    """A row for each attribute, and then room for so many sums."""
    columns = np.zeros((values.shape[1] + room, len(values)), np.float32)
    columns[: values.shape[1]] = values.T
    return columns


def widened(values: SingleArray, summed: SingleArray) -> SingleArray:
    """With each case's sums after its values. `summed` has a row for each sum."""
    wide = np.empty((len(values), values.shape[1] + len(summed)), np.float32)
    return np.concatenate([values, summed.T], axis=1, out=wide)
