"""What each kind of error costs: from a file in C5.0's format, and from what the user says of the classes."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.cases import MOST_COST, Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import NoteObserver
from c45py.core.schema import Schema
from c45py.core.text import nearest, shown
from c45py.files.scanner import read_text, scan_names
from c45py.files.source import Source

MOST_CLASSES = 1000


class CostOptions(NamedTuple):
    """Each goes on top of the one before."""

    costs: str | os.PathLike[str] | Mapping[tuple[Any, Any], float] | None = None
    """A file, or the cost of each pair of a class given and a true one."""
    miss: Mapping[Any, float | str] | None = None
    balance: bool = False

    def beside(self, source: Source, cases: Cases, note: NoteObserver) -> "CostOptions":
        """With the stem's own file of costs, if it has one and no other is named, and the target is a class."""
        if self.costs is not None or cases.schema.target is not None or not os.path.exists(source.costs_file):
            return self
        note(f"the costs of errors are taken from {source.costs_file}")
        return self._replace(costs=source.costs_file)


def with_costs(cases: Cases, options: CostOptions, encoding: str | None = None) -> Cases:
    if options.costs is None and not options.miss and not options.balance:
        return cases
    schema = cases.schema
    if schema.target is not None:
        raise InputError(f"costs are for classes, and {shown(schema.target_attribute.name)} is a number to predict")
    if len(schema.classes) > MOST_CLASSES:
        raise InputError(f"there are {len(schema.classes):,} classes, and at most {MOST_CLASSES:,} can have costs")
    errors = 1 - np.eye(len(schema.classes))
    costs = errors.copy() if cases.costs is None or options.costs is not None else cases.costs.copy()
    for place, given, true, cost in _entries(options.costs, encoding):
        costs[_label(given, schema, place), _label(true, schema, place)] = _cost(cost, place)
    if not isinstance(options.miss or {}, Mapping):
        raise InputError(f"{setting('miss')} takes a dictionary from a class to the cost of missing it")
    for name, cost in (options.miss or {}).items():
        label = _label(name, schema, setting("miss"))
        costs[:, label] = _cost(cost, setting("miss")) * errors[label]
    if options.balance:
        costs = np.minimum(costs * _rarities(cases), MOST_COST)
    return replace(cases, costs=costs, schema=replace(schema, release8=False))


def _rarities(cases: Cases) -> DoubleArray:
    """How many times rarer than the commonest each class is."""
    weights = cases.class_weights()
    return float(weights.max()) / np.where(weights > 0, weights, weights.max() or 1)


def _entries(costs: Any, encoding: str | None) -> Iterator[tuple[str, Any, Any, Any]]:
    """Each one's place, the class given, the true class, and the cost."""
    if isinstance(costs, str | os.PathLike):
        for number, line in enumerate(read_text(os.fspath(costs), encoding).split("\n"), 1):
            names = list(scan_names(line))
            if names and [name.end for name in names[:-1]] != [",", ":"]:
                raise InputError(
                    f"{costs}:{number}: this is not `predicted class, true class: cost`; comments start with `|`"
                )
            if names:
                yield f"{costs}:{number}:", names[0].text, names[1].text, names[2].text
    elif isinstance(costs, Mapping) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in costs):
        yield from ((setting("costs"), given, true, cost) for (given, true), cost in costs.items())
    elif costs is not None:
        raise InputError(
            f"{setting('costs')} takes a file, or a dictionary from (predicted class, true class) to a cost"
        )


def _label(name: Any, schema: Schema, place: str) -> int:
    if name in schema.class_values:
        return schema.class_values.index(name)
    if str(name) not in schema.classes:
        raise InputError(f"{place} {shown(str(name))} is not a class{nearest(str(name), schema.classes)}")
    return schema.classes.index(str(name))


def _cost(given: Any, place: str) -> float:
    try:
        cost = float(given) if isinstance(given, str | Real) else -1
    except ValueError:
        cost = -1
    if not 0 <= cost <= MOST_COST:
        raise InputError(f"{place} {shown(str(given))} is not a cost; give a number from 0 to {MOST_COST:,.0f}")
    return cost
