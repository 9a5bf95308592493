"""Soft thresholds: how far a cut could move before the errors rise by a standard error (Quinlan 1993, chapter 8)."""

import math

import numpy as np

from c45py.core.arrays import FlagArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.machine import f32
from c45py.core.run import Progress, Run
from c45py.model.classify import TreeClassifier
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.tree.events import ErrorsByCut, ThresholdSoftened

# Release 8 counts a value this little above the cut as below it.
CUT_SLACK = 1e-6


def soften(hard: Tree, cases: Cases, run: Run) -> Tree:
    """A copy of a tree with `lower` and `upper` set at each threshold that a case reaches undivided."""
    tree = hard._replace(lower=hard.lower.copy(), upper=hard.upper.copy())
    classifier = TreeClassifier(tree, cases.values)
    everyone = np.arange(len(cases), dtype=np.int32)
    # A case that comes undivided to a test gets from its own branch the class that the tree gives it.
    wrong = classifier.labels(everyone) != cases.labels
    waiting = [(0, everyone)] if tree.branches[0] else []
    visited, tests = 0, int(np.count_nonzero(tree.branches))

    def wrong_at(child: int, rows: IntArray, strangers: FlagArray) -> FlagArray:
        result: FlagArray = wrong[rows]
        result[strangers] = classifier.labels(rows[strangers], child) != cases.labels[rows[strangers]]
        return result

    while waiting:
        node, rows = waiting.pop()
        branches = classifier.branches(rows.data, node)
        rows, branches = rows[branches >= 0], branches[branches >= 0]
        if tree.kind[node] == TestKind.THRESHOLD and len(rows):
            attribute, (left, right) = int(tree.attribute[node]), tree.children(node)
            sides = wrong_at(left, rows, branches == 1), wrong_at(right, rows, branches == 0)
            curve = _ErrorCurve(cases.values[rows, attribute], *sides, float(tree.cut[node]), cases.schema.release8)
            tree.lower[node], tree.upper[node] = lower, upper = curve.lower(), curve.upper()
            run.trace(ThresholdSoftened(attribute, curve.cut, lower, upper, curve.table() if run.verbosity else None))
        children = tree.children(node)
        for branch in np.flatnonzero(tree.branches[children.start : children.stop])[::-1].tolist():
            waiting.append((children[branch], rows[branches == branch]))
        visited += 1
        run.progress(Progress("Softening", visited, tests))
    return tree


class _ErrorCurve:
    """The errors that a threshold would make at each distinct value of its cases."""

    def __init__(
        self, values: SingleArray, wrong_left: FlagArray, wrong_right: FlagArray, cut: float, release8: bool
    ) -> None:
        order = values.argsort()
        values = values[order]
        last_of_its_value = np.append(values[:-1] != values[1:], True)
        self.cut, self.cases, self.release8 = cut, len(values), release8
        self.errors_all_right = int(np.count_nonzero(wrong_right))
        changes = wrong_left.view(np.int8) - wrong_right.view(np.int8)
        self.values = values[last_of_its_value].astype(np.float64)
        self.errors = self.errors_all_right + changes[order].cumsum()[last_of_its_value]

        self.below = int(self.values.searchsorted(cut + CUT_SLACK * release8, "right"))
        self.base = int(self.errors[self.below - 1]) if self.below else self.errors_all_right
        self.standard_error = f32(math.sqrt((self.base + 0.5) * (self.cases - self.base + 0.5) / (self.cases + 1)))
        self.limit = f32(self.base + self.standard_error)
        within = self.errors <= self.limit
        self.falls = np.flatnonzero(within[1:] > within[:-1]) + 1
        self.rises = np.flatnonzero(within[1:] < within[:-1]) + 1

    def lower(self) -> float:
        """Where the errors first fall within the limit, below the cut."""
        if not len(self.falls) or self.falls[0] >= self.below:
            return min(self.cut, float(self.values[0]))
        inside = int(self.falls[0])
        return f32(float(self.values[inside]) - self._reach(inside, inside - 1))

    def upper(self) -> float:
        """Where they last rise past it, above the cut."""
        if not len(self.rises) or self.rises[-1] < self.below:
            return max(self.cut, float(self.values[-1]))
        inside = int(self.rises[-1]) - 1
        return max(self.cut, f32(float(self.values[inside]) + self._reach(inside, inside + 1)))

    def _reach(self, inside: int, outside: int) -> float:
        """How far from one value towards its neighbour a straight line meets the limit."""
        gap = abs(float(self.values[outside] - self.values[inside]))
        room, rise = f32(self.limit - int(self.errors[inside])), int(self.errors[outside] - self.errors[inside])
        reach = f32(f32(f32(gap) * room) / rise)
        # Single precision overflows between huge values, and release 8 then keeps an infinite bound.
        return reach if self.release8 or math.isfinite(reach) else gap * room / rise

    def table(self) -> ErrorsByCut:
        by_value = list(zip(self.values.tolist(), self.errors.tolist(), strict=True))
        return ErrorsByCut(self.cases, self.base, self.standard_error, self.errors_all_right, by_value)
