"""Made-up cases, and the distance by brute force."""

from itertools import product

import numpy as np
from scipy.stats import rankdata

from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema


def cases_from(values, nominal=0):
    """Cases with no class, whose last `nominal` columns are nominal."""
    values = np.ascontiguousarray(values, np.float32)
    width = values.shape[1]
    attributes = [Attribute(f"x{j}", Kind.CONTINUOUS) for j in range(width - nominal)]
    attributes += [Attribute(f"n{j}", Kind.NOMINAL, tuple("abcd")) for j in range(nominal)]
    return Cases(Schema(tuple(attributes), ()), values, np.full(len(values), -1, np.int32))


def blobs(count, continuous, nominal=0, *, groups=4, apart=2.0, unknown=0.0, seed=0):
    random = np.random.default_rng(seed)
    group = random.integers(groups, size=count)
    numbers = random.normal(0, apart, (groups, continuous))[group] + random.normal(size=(count, continuous))
    usual = random.integers(4, size=(groups, nominal))[group]
    codes = np.where(random.random((count, nominal)) < 0.7, usual, random.integers(4, size=(count, nominal)))
    values = np.hstack([numbers * random.uniform(0.5, 5, continuous), codes])
    values[random.random(values.shape) < unknown] = np.nan
    return cases_from(values, nominal)


def brute_distances(cases, manhattan=False, scale="spread"):
    """The documented distance, one attribute and one pair at a time."""
    total = np.zeros((len(cases), len(cases)))
    for attribute, column in zip(cases.schema.attributes, cases.values.T.tolist(), strict=True):
        if scale == "rank" and not attribute.values:
            column = rankdata(column, nan_policy="omit").tolist()
        known = [value for value in column if value == value]
        if len(set(known)) < 2:
            continue
        unit = {"none": 1, "range": 1 if attribute.values else max(known) - min(known)}.get(scale)
        if unit is None:
            impurity = np.mean([x != y for x, y in product(known, known)])
            unit = max(impurity, 0.5) ** 0.5 if attribute.values else np.std(known, ddof=1)
            if len(set(known)) == 2 and not attribute.values:
                unit = np.ptp(known) * (np.pi / 8) ** 0.5
        terms = {
            (x, y): ((x != y if attribute.values else abs(x - y)) / unit) ** (1 if manhattan else 2)
            for x, y in product(known, known)
        }
        typical = np.mean([terms[pair] for pair in product(known, known)])
        total += [[terms.get((x, y), typical) for y in column] for x in column]
    np.fill_diagonal(total, 0)
    return total if manhattan else np.sqrt(total)
