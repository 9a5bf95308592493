"""Centres and mixture components in the attributes' own names and units."""

from typing import NamedTuple

from c45py.clusters.mixture.expectation import Mixture, value_starts
from c45py.clusters.space import Space
from c45py.core.arrays import AnyArray
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.spelling import mean_text

Value = float | str | None
"""A number, a date's text, a nominal value, or nothing for an unknown."""


class Normal(NamedTuple):
    mean: float
    deviation: float


Distribution = Normal | dict[str, float]


def named_centre(row: AnyArray, schema: Schema) -> dict[str, Value]:
    """A row like those of `Cases.values`, by attribute."""
    return {
        attribute.name: _value(value, attribute)
        for attribute, value in zip(schema.attributes, row.tolist(), strict=True)
        if attribute.kind is not Kind.IGNORED
    }


def _value(held: float, attribute: Attribute) -> Value:
    if held != held or attribute.values:
        return attribute.values[int(held)] if held == held else None
    return mean_text(held + attribute.origin, attribute) if attribute.date_format else held + attribute.origin


def scaled_attributes(space: Space, schema: Schema) -> list[Attribute]:
    """As points have them. Percentile ranks are plain numbers, whatever they rank."""
    ranked = {ranks.attribute for ranks in space.ranks}
    return [Attribute(each.name, each.kind) if n in ranked else each for n, each in enumerate(schema.attributes)]


def named_shares(row: AnyArray, schema: Schema) -> dict[str, float]:
    """A row of `Clustering.shares`, by attribute."""
    return {each.name: share for each, share in zip(schema.attributes, row.tolist(), strict=True) if share == share}


def named_point(point: AnyArray, space: Space, schema: Schema) -> dict[str, Value]:
    """A point by attribute, of which it has only those that vary."""
    metric = space.metric
    order = metric.attributes.argsort()
    attributes = scaled_attributes(space, schema)
    varying = Schema(tuple(attributes[number] for number in metric.attributes[order]), ())
    return named_centre((point * metric.unit + metric.origin)[order], varying)


def named_component(mixture: Mixture, component: int, space: Space, schema: Schema) -> dict[str, Distribution]:
    metric, starts, attributes = space.metric, value_starts(space), scaled_attributes(space, schema)
    distributions: dict[str, Distribution] = {}
    for j in metric.attributes.argsort():
        attribute = attributes[metric.attributes[j]]
        if j < metric.continuous:
            mean = mixture.means[j, component] * metric.unit[j] + metric.origin[j] + attribute.origin
            deviation = mixture.variances[j, component] ** 0.5 * metric.unit[j]
            distributions[attribute.name] = Normal(float(mean), float(deviation))
        else:
            shares = mixture.shares[starts[j] : starts[j + 1], component].tolist()
            distributions[attribute.name] = dict(zip(attribute.values, shares, strict=True))
    return distributions
