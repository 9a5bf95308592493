"""Cases as rows of numbers, for the learners that do algebra on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.schema import Kind

MOST_COLUMNS = 3000
CONTINUOUS = -1


class Encoding(NamedTuple):
    """A column for each continuous attribute, and an indicator for each nominal value that training cases have."""

    attributes: IntArray
    indicated: IntArray
    """The value that each column indicates, or CONTINUOUS."""
    means: DoubleArray

    def centred(self, values: SingleArray) -> DoubleArray:
        """Each column less its mean. An unknown counts as the mean, and so does a value that training lacked."""
        cells = values.take(self.attributes, axis=1)
        for attribute in set(self.attributes[self.indicated != CONTINUOUS].tolist()):
            start, stop = np.searchsorted(self.attributes, [attribute, attribute + 1])
            matches = cells[:, start:stop] == self.indicated[start:stop]
            cells[:, start:stop] = matches
            cells[~matches.any(axis=1), start:stop] = np.nan
        rows: DoubleArray = cells - self.means
        rows[np.isnan(cells)] = 0
        return rows


def fit_encoding(cases: Cases, left_out: Sequence[int] = (), weights: DoubleArray | None = None) -> Encoding:
    columns: list[tuple[int, int, float]] = []
    for number, attribute in enumerate(cases.schema.attributes):
        if number in left_out or attribute.kind is Kind.IGNORED:
            continue
        column = cases.values[:, number].copy()
        known = column[~np.isnan(column)]
        own = None if weights is None else weights[~np.isnan(column)]
        total = len(known) if own is None else own.sum()
        if attribute.kind is Kind.CONTINUOUS:
            mean = (known.sum(dtype=np.float64) if own is None else own @ known) / (total or 1)
            columns.append((number, CONTINUOUS, float(mean)))
        else:
            counts = np.bincount(known.astype(np.intp), own).tolist()
            columns += [(number, value, count / total) for value, count in enumerate(counts) if count]
    attributes, indicated, means = np.array(columns, np.float64).reshape(-1, 3).T
    encoding = Encoding(attributes.astype(np.int32), indicated.astype(np.int32), means.copy())
    if len(columns) > MOST_COLUMNS:
        widths = np.bincount(encoding.attributes)
        widest = cases.schema.attributes[widths.argmax()].name
        raise InputError(
            f"the attributes make {len(columns):,} columns, and at most {MOST_COLUMNS:,} can be fitted; "
            f"leave some out with {setting('ignore')} ({widest} makes {widths.max():,})"
        )
    return encoding
