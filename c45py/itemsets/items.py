"""Cases as baskets: each known value, and the class, is an item."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import AnyArray, IntArray, SingleArray, view
from c45py.core.baskets import Baskets
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.errors import refuse_weights
from c45py.core.schema import Attribute, Kind
from c45py.core.spelling import number_text
from c45py.core.workers import parallel_map
from c45py.itemsets import binning
from c45py.itemsets.settings import UNBOUNDED

DEFAULT_BINS = 3
CASES_WORTH_THREADS = 50_000
NO_ITEM = NO_LABEL
COMPARISONS_BEAT_SEARCH = 32


class _ItemColumn(NamedTuple):
    names: list[str]
    codes: AnyArray
    """Each case's position in `names`, or NO_ITEM."""


def baskets_of(cases: Cases, method: str, bins: int | None, jobs: int = 1) -> tuple[Baskets, dict[str, range], range]:
    """The baskets, and the items of each attribute (the class among them), and the class's items."""
    refuse_weights(cases.weights, "the search for itemsets")
    schema = cases.schema

    def column(number: int) -> _ItemColumn:
        values = np.ascontiguousarray(cases.values[:, number])
        return _column(schema.attributes[number], values, cases.labels, method, bins)

    columns = parallel_map(column, range(len(schema.attributes)), jobs if len(cases) > CASES_WORTH_THREADS else 1)
    columns.append(_ItemColumn([f"{schema.class_name}={name}" for name in schema.classes], cases.labels))
    names: list[str] = []
    groups = {}
    table = np.empty((len(columns), len(cases)), np.int32)
    titles = [*(attribute.name for attribute in schema.attributes), schema.class_name]
    for title, (items, codes), row in zip(titles, columns, table, strict=True):
        np.add(codes, len(names), out=row, dtype=np.int32)
        row[codes == NO_ITEM] = NO_ITEM
        groups[title] = range(len(names), len(names) + len(items))
        names += items
    known = table != NO_ITEM
    starts = np.zeros(len(cases) + 1, np.int32)
    np.cumsum(known.sum(axis=0, dtype=np.int32), out=starts[1:])
    return Baskets(names, view(table.T[known.T]), view(starts)), groups, groups[schema.class_name]


def _column(attribute: Attribute, values: SingleArray, labels: IntArray, method: str, bins: int | None) -> _ItemColumn:
    known = ~np.isnan(values)
    if attribute.kind is not Kind.CONTINUOUS or not known.any():
        names = [f"{attribute.name}={value}" for value in attribute.values]
        return _ItemColumn(names, np.where(known, values, NO_ITEM).astype(np.int32))
    if method == "entropy":
        usable = known & (labels != NO_LABEL)
        cuts = binning.entropy_cuts(values[usable], labels[usable], bins or UNBOUNDED)
        if not len(cuts):  # it says nothing about the class
            return _ItemColumn([], np.full(len(values), NO_ITEM))
    else:
        cuts_of = binning.equal_width_cuts if method == "width" else binning.equal_frequency_cuts
        cuts = cuts_of(values[known], bins or DEFAULT_BINS)
    if attribute.type_name == "date":
        cuts = np.unique(np.floor(cuts))
    if len(cuts) < COMPARISONS_BEAT_SEARCH:
        codes = sum((values > cut for cut in cuts), np.zeros(len(values), np.int8))
    else:
        codes = np.searchsorted(cuts, values)
    codes[~known] = NO_ITEM
    return _ItemColumn(_interval_names(attribute, cuts, values[known]), codes)


def _interval_names(attribute: Attribute, cuts: SingleArray, values: SingleArray) -> list[str]:
    """`age<=30`, `30<age<=45` and `age>45`; or `age=30`, if every interval holds just one value."""
    name, text, tops = attribute.name, partial(number_text, attribute=attribute), np.append(cuts, values.max())
    if np.isin(values[:100], tops).all() and np.isin(values, tops).all():
        return [f"{name}={text(value)}" for value in tops]
    texts = list(map(text, cuts))
    if not texts:
        return [f"{text(values.min())}<={name}<={text(values.max())}"]
    middles = [f"{low}<{name}<={high}" for low, high in pairwise(texts)]
    return [f"{name}<={texts[0]}", *middles, f"{name}>{texts[-1]}"]
