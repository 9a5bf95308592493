"""Case weights: a column that is read as an attribute, and then set aside."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.core.cases import MOST_WEIGHT, Cases
from c45py.core.errors import InputError, setting
from c45py.core.read_options import ReadOptions
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.text import nearest, shown


def reading_weights(options: ReadOptions, columns: Sequence[str], path: str) -> ReadOptions:
    """The options under which a table's weights are read as numbers, and are not taken for its class."""
    if options.weight is None:
        return options
    _place(options.weight, columns, path)
    if options.target == options.weight or len(columns) < 2:
        raise InputError(f"{path}: {shown(options.weight)} cannot be both the class and the {setting('weight')}")
    target = columns[-2] if options.target is None and columns[-1] == options.weight else options.target
    return options._replace(target=target, continuous=tuple(dict.fromkeys((*options.continuous, options.weight))))


def declaring_weights(schema: Schema, name: str, path: str) -> Schema:
    """The schema under which they are read as numbers, even if it has them ignored."""
    place = _place(name, [each.name for each in schema.attributes], path)
    if schema.attributes[place].kind is Kind.NOMINAL:
        raise InputError(f"{path}: {shown(name)} is nominal, and a {setting('weight')} must be a number")
    return _with_attribute(schema, place, Attribute(name, Kind.CONTINUOUS))


def set_aside(cases: Cases, name: str | None, path: str, optional: bool = False) -> Cases:
    """With an attribute's values as their weights. If those are `optional`, they may all be missing."""
    if name is None:
        return cases
    place = [each.name for each in cases.schema.attributes].index(name)
    if cases.weights is not None:
        raise InputError(f"{path}: its rows have weights of their own, so leave out {setting('weight')}")
    weights = cases.values[:, place].astype(np.float64) + cases.schema.attributes[place].origin
    cases.values[:, place] = np.nan
    ignored = Attribute(name, Kind.IGNORED, why_ignored="is the weight")
    options = cases.schema.read_options
    options = options._replace(continuous=tuple(each for each in options.continuous if each != name))
    schema = replace(_with_attribute(cases.schema, place, ignored), release8=False, read_options=options)
    cases = replace(cases, schema=schema)
    return cases if optional and np.isnan(weights).all() else with_weights(cases, weights, path)


def with_weights(cases: Cases, given: Any, path: str) -> Cases:
    """On top of any weights that they have."""
    try:
        weights = np.array(given, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{path}: the weights must be numbers") from None
    if weights.shape != (len(cases),):
        raise InputError(f"{path}: there must be one weight for each of the {len(cases):,} cases that have a class")
    weights *= 1 if cases.weights is None else cases.weights
    for row in np.flatnonzero(~((weights >= 0) & (weights <= MOST_WEIGHT)))[:1]:
        line, weight = row + 1 if cases.lines is None else cases.lines[row], weights[row]
        found = "unknown" if np.isnan(weight) else f"{weight:g}"
        raise InputError(f"{path}:{line}: the weight is {found}; it must be a number from 0 to {MOST_WEIGHT:,.0f}")
    return replace(cases, weights=weights.astype(np.float32))


def _place(name: str, names: Sequence[str], path: str) -> int:
    if name not in names:
        raise InputError(f"{path}: {setting('weight')} {shown(name)} is not a column{nearest(name, names)}")
    return names.index(name)


def _with_attribute(schema: Schema, place: int, attribute: Attribute) -> Schema:
    return replace(schema, attributes=(*schema.attributes[:place], attribute, *schema.attributes[place + 1 :]))
