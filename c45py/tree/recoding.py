"""Recoding attributes: rare values are merged, and unknowns that tell of the class become a value."""

import math
from dataclasses import replace

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.model.conditions import GREATEST_CUT, TestKind
from c45py.model.tree import Tree

FEW_VALUES = 10
# A value of so many cases stands alone, if it is among the commonest.
ENOUGH_CASES = 150
MOST_ALONE = 32
# About so many groups, shared among the classes, take the other values that favour a class.
GROUPS = 8
MOST_GROUPS = 256
FALSE_DISCOVERY_RATE = 0.1
# All the values count if, together, their chi-squared is so many times that of chance, and so many deviations more.
OVERDISPERSION, DEVIATIONS = 1.25, 4
TELLING_SURPRISE = 10


class Recoding:
    """Trees are grown on its `cases`, and then `restored`. A tree could fit rare values to any noise."""

    def __init__(self, cases: Cases, unknowns_too: bool = True) -> None:
        attributes, values = list(cases.schema.attributes), cases.values
        telling = _telling_unknowns(cases) if unknowns_too else []
        self.groups: dict[int, IntArray] = {}
        """For a nominal attribute, the new code of each value."""
        self.unknown_codes: dict[int, int] = {}
        """The new code of a nominal attribute's unknowns, or the branch of a continuous one's."""
        self.ranges: dict[int, tuple[float, float]] = {}
        """The least and the greatest real value of such a continuous one."""
        for number in sorted({*telling, *(n for n, each in enumerate(attributes) if len(each.values) > FEW_VALUES)}):
            values = values.copy() if values is cases.values else values
            column, count = values[:, number], len(attributes[number].values)
            if not count:
                self.ranges[number] = float(np.nanmin(column)), float(np.nanmax(column))
                self.unknown_codes[number] = _fill_in(column, *self.ranges[number], cases)
                continue
            codes = np.nan_to_num(column, nan=count).astype(np.intp)
            groups = _groups(_table(codes, count + 1, cases)[:-1]) if count > FEW_VALUES else np.arange(count)
            self.groups[number], count = groups.astype(np.int32), int(groups.max()) + 1
            if number in telling:
                self.unknown_codes[number], count = count, count + 1
            column[:] = np.append(groups, self.unknown_codes.get(number, np.nan))[codes]
            attributes[number] = replace(attributes[number], values=tuple(map(str, range(count))))
        schema = replace(cases.schema, attributes=tuple(attributes), release8=False)
        self.cases = replace(cases, schema=schema, values=values)

    def restored(self, tree: Tree) -> Tree:
        """With tests of the real values."""
        kinds, starts, stops, parts = tree.kind.copy(), tree.groups_start.copy(), tree.groups_stop.copy(), [tree.groups]
        unknown_branches, cuts = tree.unknown_branch.copy(), tree.cut.copy()
        for number in sorted({*self.groups, *self.unknown_codes}):
            tests, size = np.flatnonzero((tree.attribute == number) & (tree.branches > 0)), sum(map(len, parts))
            grouped = (kinds[tests] == TestKind.GROUPS).any()
            if (code := self.unknown_codes.get(number)) is not None:
                unknown_branches[tests] = 1 + (tree.groups[starts[tests] + code] if grouped else code)
            if number in self.ranges:
                # A cut beyond the real values only parts them from the unknowns, so no new number may cross it.
                (low, high), own = self.ranges[number], cuts[tests]
                cuts[tests] = np.where(own < low, -np.inf, np.where(own < high, own, GREATEST_CUT))
            if (groups := self.groups.get(number)) is not None and len(tests):
                parts.append(tree.groups[starts[tests, None] + groups].ravel() if grouped else groups)
                starts[tests] = size + grouped * len(groups) * np.arange(len(tests))
                kinds[tests], stops[tests] = TestKind.GROUPS, starts[tests] + len(groups)
        tree = tree._replace(kind=kinds, cut=cuts, unknown_branch=unknown_branches)
        return with_numbers_first(tree._replace(groups_start=starts, groups_stop=stops, groups=np.concatenate(parts)))


def with_numbers_first(tree: Tree) -> Tree:
    """Each test whose cut is -∞, for unknowns alone to take its first branch, is turned into one at `GREATEST_CUT`."""
    turned = np.isneginf(tree.cut)
    if not turned.any():
        return tree
    order, firsts = np.arange(tree.size, dtype=np.int32), tree.first_child[turned]
    order[firsts], order[firsts + 1] = firsts + 1, firsts
    tree, turned = tree.take(order), turned[order]
    tree.cut[turned] = tree.lower[turned] = tree.upper[turned] = GREATEST_CUT
    tree.unknown_branch[turned] = 2
    return tree


def _table(codes: AnyArray, count: int, cases: Cases) -> DoubleArray:
    """The class weights for each code."""
    classes = len(cases.schema.classes)
    sums = np.bincount(codes * classes + cases.labels, cases.weights, count * classes)
    return sums.reshape(count, classes).astype(np.float64)


def _surprises(table: DoubleArray) -> DoubleArray:
    """By Chernoff's bound, the chance of so many cases of a class in a row is at most exp(-surprise)."""
    totals, priors = table.sum(axis=1, keepdims=True), table.sum(axis=0) / (table.sum() or 1)
    with np.errstate(all="ignore"):
        shares = table / totals
        sides = shares * np.log(shares / priors), (1 - shares) * np.log((1 - shares) / (1 - priors))
    surprises: DoubleArray = totals * np.nan_to_num(sides).sum(axis=0) * (shares > priors)
    return surprises


def _telling_unknowns(cases: Cases) -> list[int]:
    unknown = np.isnan(cases.values)
    gappy = np.flatnonzero(unknown.any(axis=0) & ~unknown.all(axis=0)).tolist()
    return [number for number in gappy if _surprises(_table(unknown[:, number], 2, cases)).max() > TELLING_SURPRISE]


def _fill_in(column: SingleArray, low: float, high: float, cases: Cases) -> int:
    """Put the unknowns far beyond the end whose classes are more like theirs, and say which: 0 for the lower."""
    unknown = np.isnan(column)
    table = _table(np.where(unknown, 2, column > low / 2 + high / 2), 3, cases)
    shares = table / np.maximum(table.sum(axis=1, keepdims=True), 1e-300)
    side, gap = int(np.square(shares[:2] - shares[2]).sum(axis=1).argmin()), max(high - low, abs(low), abs(high)) or 1
    column[unknown] = min(high + gap, GREATEST_CUT) if side else max(low - gap, -GREATEST_CUT)
    return side


def _groups(table: DoubleArray) -> AnyArray:
    """Rare values go together by the class that they favour and by how much, or with those that favour none."""
    totals, priors, surprises = table.sum(axis=1), table.sum(axis=0) / (table.sum() or 1), _surprises(table)
    favoured, chances = surprises.argmax(axis=1), np.exp(-surprises.max(axis=1))
    # Benjamini and Hochberg's procedure.
    ordered = np.sort(chances[totals > 0])
    passed = ordered[ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)]
    counts = chances < 1 if _differ_together(table) else chances <= passed.max(initial=-1)
    steps, shares = max(1, GROUPS // len(priors)), table[np.arange(len(table)), favoured] / np.maximum(totals, 1e-300)
    lifts = (shares - priors[favoured]) / np.maximum(1 - priors[favoured], 1e-300)
    keys = np.where(counts, favoured * steps + np.minimum(lifts * steps, steps - 1) // 1, -1)
    commonest = np.argsort(-totals, kind="stable")[:MOST_ALONE]
    alone = commonest[totals[commonest] >= min(ENOUGH_CASES, table.sum() / FEW_VALUES)]
    keys[alone] = -2 - alone
    groups = np.unique(keys, return_inverse=True)[1]
    keys[np.isin(groups, np.argsort(-np.bincount(groups, totals), kind="stable")[MOST_GROUPS:])] = -1
    return np.unique(keys, return_inverse=True)[1]


def _differ_together(table: DoubleArray) -> bool:
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / (table.sum() or 1)
    freedom = max((table.shape[0] - 1) * (table.shape[1] - 1), 1)
    chi_squared = float((np.square(table - expected) / expected).sum())
    return chi_squared > OVERDISPERSION * freedom + DEVIATIONS * math.sqrt(2 * freedom)
