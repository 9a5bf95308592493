"""Merging the rare values of many-valued attributes, which a tree could otherwise fit to any noise."""

from dataclasses import replace

import numpy as np

from c45py.core.arrays import DoubleArray, IntArray
from c45py.core.cases import Cases
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree

FEW_VALUES = 10
# A value of so many cases stands alone, if it is among the commonest.
ENOUGH_CASES = 150
MOST_ALONE = 32
# About so many groups, shared among the classes, take the other values that favour a class.
GROUPS = 8
MOST_GROUPS = 64
FALSE_DISCOVERY_RATE = 0.1


class MergedValues:
    """Trees are grown on its `cases`, and then `restored`."""

    def __init__(self, cases: Cases) -> None:
        attributes = list(cases.schema.attributes)
        many = [number for number, each in enumerate(attributes) if len(each.values) > FEW_VALUES]
        self.groups = {number: _groups(_class_weights(cases, number)) for number in many}
        values = cases.values.copy() if many else cases.values
        for number, groups in self.groups.items():
            column = np.nan_to_num(values[:, number], nan=len(groups)).astype(np.intp)
            values[:, number] = np.append(groups, np.nan)[column]
            attributes[number] = replace(attributes[number], values=tuple(map(str, range(groups.max() + 1))))
        schema = replace(cases.schema, attributes=tuple(attributes), release8=False)
        self.cases = replace(cases, schema=schema, values=values)

    def restored(self, tree: Tree) -> Tree:
        """With its tests of merged values turned into tests of groups of the real ones."""
        kinds, starts, stops, parts = tree.kind.copy(), tree.groups_start.copy(), tree.groups_stop.copy(), [tree.groups]
        for number, groups in self.groups.items():
            tests, size = np.flatnonzero((tree.attribute == number) & (tree.branches > 0)), sum(map(len, parts))
            if (kinds[tests] == TestKind.GROUPS).any():
                parts.append(tree.groups[starts[tests, None] + groups].ravel())
                starts[tests] = size + len(groups) * np.arange(len(tests))
            elif len(tests):
                parts.append(groups)
                starts[tests] = size
            kinds[tests], stops[tests] = TestKind.GROUPS, starts[tests] + len(groups)
        return tree._replace(kind=kinds, groups_start=starts, groups_stop=stops, groups=np.concatenate(parts))


def _class_weights(cases: Cases, number: int) -> DoubleArray:
    """A row for each value."""
    values, classes = len(cases.schema.attributes[number].values), len(cases.schema.classes)
    cells = np.nan_to_num(cases.values[:, number], nan=values).astype(np.intp) * classes + cases.labels
    return np.bincount(cells, cases.weights, (values + 1) * classes).reshape(-1, classes)[:-1].astype(np.float64)


def _groups(table: DoubleArray) -> IntArray:
    """Rare values go together by the class that they favour and by how much, or with those that favour none."""
    totals, priors = table.sum(axis=1, keepdims=True), table.sum(axis=0) / (table.sum() or 1)
    shares = table / np.maximum(totals, 1e-300)
    with np.errstate(all="ignore"):
        sides = shares * np.log(shares / priors), (1 - shares) * np.log((1 - shares) / (1 - priors))
    # By Chernoff's bound, the chance of so many cases of a class is at most exp(-surprise).
    surprises = totals * np.nan_to_num(sides).sum(axis=0) * (shares > priors)
    favoured, chances = surprises.argmax(axis=1), np.exp(-surprises.max(axis=1))
    # Benjamini and Hochberg's procedure.
    ordered = np.sort(chances[totals[:, 0] > 0])
    passed = ordered[ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)]
    steps = max(1, GROUPS // len(priors))
    lifts = (shares[np.arange(len(table)), favoured] - priors[favoured]) / np.maximum(1 - priors[favoured], 1e-300)
    keys = np.where(chances <= passed.max(initial=-1), favoured * steps + np.minimum(lifts * steps, steps - 1) // 1, -1)
    commonest = np.argsort(-totals[:, 0], kind="stable")[:MOST_ALONE]
    alone = commonest[totals[commonest, 0] >= min(ENOUGH_CASES, table.sum() / FEW_VALUES)]
    keys[alone] = -2 - alone
    groups = np.unique(keys, return_inverse=True)[1]
    keys[np.isin(groups, np.argsort(-np.bincount(groups, totals[:, 0]), kind="stable")[MOST_GROUPS:])] = -1
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)
