"""Random linear discriminants: ridge fits of one class against another or the rest, on a few random columns."""

from collections.abc import Iterable

import numpy as np

from c45py.core.arrays import AnyArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.schema import Kind
from c45py.model.sums import Sums

MOST_TERMS = 20
# Of each nominal attribute, the commonest.
MOST_VALUES = 30
MOST_CASES = 500
RIDGE = 1.0


class Discriminants:
    """Its columns are the continuous attributes that vary, and indicators for some `nominal` ones' values."""

    def __init__(self, sample: Cases, nominal: Iterable[int]) -> None:
        numbers = np.array(sample.schema.numbers_of(Kind.CONTINUOUS), np.int32)
        cells = sample.values[:, numbers].astype(np.float64)
        known = ~np.isnan(cells)
        means = np.where(known, cells, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        spreads = np.sqrt(np.square(np.where(known, cells - means, 0)).mean(axis=0))
        columns = [np.column_stack([numbers, np.full(len(numbers), -1), means, spreads])]
        for number in nominal:
            codes = sample.values[:, number]
            counts = np.bincount(codes[~np.isnan(codes)].astype(np.intp))
            values = np.argsort(-counts, kind="stable")[:MOST_VALUES]
            shares = counts[values] / max(counts.sum(), 1)
            columns.append(
                np.column_stack([np.full(len(values), number), values, shares, np.sqrt(shares * (1 - shares))])
            )
        table = np.concatenate(columns)
        attributes, indicated, self.centres, self.spreads = table[table[:, 3] > 0].T
        self.attributes, self.indicated = attributes.astype(np.int32), indicated.astype(np.int32)

    def __len__(self) -> int:
        return len(self.attributes)

    def drawn(self, count: int, values: SingleArray, labels: AnyArray, random: np.random.Generator) -> Sums:
        """So many sums, fitted to cases that stand in random order."""
        sizes = random.integers(2, min(MOST_TERMS, len(self)) + 1, count) if count else np.zeros(0, np.int64)
        chosen = [random.permutation(len(self))[:size] for size in sizes]
        weights = [self._fitted(columns, values, labels, random) for columns in chosen]
        parts = [np.abs(each) / (np.abs(each).sum() or 1) for each in weights]
        columns = np.concatenate([sizes[:0], *chosen])
        weight, part = (np.concatenate([[], *each]) for each in (weights, parts))
        terms = self.attributes[columns], self.indicated[columns], weight / self.spreads[columns], self.centres[columns]
        return Sums(np.cumsum([0, *sizes], dtype=np.int32), *terms, part)

    def _fitted(
        self, columns: AnyArray, values: SingleArray, labels: AnyArray, random: np.random.Generator
    ) -> AnyArray:
        """The weights of the standardised columns."""
        is_own = labels == labels[random.integers(len(labels))]
        others = labels[~is_own]
        rows: AnyArray | slice = slice(MOST_CASES)
        if len(others) and random.random() < 0.5:
            rows = np.flatnonzero(is_own | (labels == others[random.integers(len(others))]))[:MOST_CASES]
        cells, indicated = values[rows].take(self.attributes[columns], 1), self.indicated[columns]
        numbers = np.where(indicated < 0, cells, cells == indicated) - self.centres[columns]
        numbers[np.isnan(cells)] = 0
        sums, spreads = numbers.sum(axis=0), self.spreads[columns]
        products = (numbers.T @ numbers - np.outer(sums, sums / len(numbers))) / np.outer(spreads, spreads)
        targets = is_own[rows] - is_own[rows].mean()
        weights: AnyArray = np.linalg.solve(products + RIDGE * np.eye(len(columns)), targets @ numbers / spreads)
        return weights
