"""What a tree concludes from answers that may be ranges, probabilities or unknown."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import cython
import numpy as np

from c45py.core.arrays import view
from c45py.model.answers import NEGLIGIBLE, Answer, Chances, Span
from c45py.model.conditions import Condition
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Single, Singles, f32
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Int, Single, Singles, f32
    from c45py.model.nodes import Nodes

EPSILON = 0.001  # keeps a hard threshold from dividing by zero


class ClassWeights(NamedTuple):
    """For each class."""

    sums: list[float]
    low_sums: list[float]
    """What is left of the sums if every leaf errs as often as estimated."""


class LeafReached(NamedTuple):
    label: int
    weight: float
    cases: float


class BranchTaken(NamedTuple):
    condition: Condition
    weight: float
    probability: float


class AreaMeasured(NamedTuple):
    lower: float
    cut: float
    upper: float
    area: float


class ThresholdWeighed(NamedTuple):
    attribute: int
    weight: float
    left_share: float


WeighingStep: TypeAlias = LeafReached | BranchTaken | AreaMeasured | ThresholdWeighed
Ask: TypeAlias = Callable[[int, int], Answer]
"""Takes an attribute, and the node that needs it."""
Trace: TypeAlias = Callable[[WeighingStep], None] | None


def weigh(tree: Tree, ask: Ask, trace: Trace = None) -> ClassWeights:
    """Send one case down the tree, depth first."""
    return _Consultation(tree, ask, trace).run()


@cython.final
@cython.cclass
class _Consultation:
    nodes: Nodes
    ask: Ask
    trace: Trace
    sums: Singles
    low_sums: Singles
    waiting: list[tuple[int, float, BranchTaken | None]]  # a node and the weight that reaches it, the next one last

    def __init__(self, tree: Tree, ask: Ask, trace: Trace) -> None:
        self.nodes, self.ask, self.trace = Nodes(tree), ask, trace
        self.sums, self.low_sums = map(view, np.zeros((2, self.nodes.class_count), np.float32))
        self.waiting = [(0, 1.0, None)]

    def run(self) -> ClassWeights:
        node: Int
        weight: Single
        while self.waiting:
            node, weight, step = self.waiting.pop()
            if step and self.trace:
                self.trace(step)
            if not self.nodes.branches[node]:
                self._add_leaf(node, weight)
            elif (answer := self.ask(self.nodes.attribute[node], node)) is None:
                self._share_by_weights(node, weight)
            elif isinstance(answer, Chances):
                self._share_by_chances(node, weight, answer)
            else:
                self._share_by_span(node, weight, answer)
        return ClassWeights(list(self.sums), list(self.low_sums))

    @cython.cfunc
    def _add_leaf(self, leaf: Int, weight: Single) -> cython.void:
        own: Int = self.nodes.label[leaf]
        cases: Single = self.nodes.weight[leaf]
        if self.trace:
            self.trace(LeafReached(own, weight, cases))
        if cases <= 0:
            self.sums[own] = f32(self.sums[own] + weight)
            return
        tally: Int = self.nodes.tally[leaf]
        place: Int
        for place in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            label: Int = self.nodes.tally_labels[place]
            self.sums[label] = f32(self.sums[label] + f32(f32(weight * self.nodes.tally_weights[place]) / cases))
        accuracy: Single = f32(1 - f32(self.nodes.errors[leaf] / cases))
        self.low_sums[own] = f32(self.low_sums[own] + f32(weight * accuracy))

    @cython.cfunc
    def _share_by_weights(self, node: Int, weight: Single) -> cython.void:
        first: Int = self.nodes.first_child[node]
        child: Int
        if self.nodes.weight[node] > 0:
            for child in range(first + self.nodes.branches[node] - 1, first - 1, -1):
                share: Single = f32(f32(weight * self.nodes.weight[child]) / self.nodes.weight[node])
                self.waiting.append((child, share, None))

    @cython.cfunc
    def _share_by_chances(self, node: Int, weight: Single, answer: Chances) -> cython.void:
        test = self.nodes.tree.test(node)
        for branch in reversed(range(test.branches)):
            condition = Condition(test, branch)
            probability: Single = answer.of(condition.values)
            if probability > 0:
                step = BranchTaken(condition, weight, probability)
                self.waiting.append((self.nodes.first_child[node] + branch, f32(weight * probability), step))

    @cython.cfunc
    def _share_by_span(self, node: Int, weight: Single, answer: Span) -> cython.void:
        left: Single = self._left_share(node, answer.low, answer.high)
        if self.trace:
            self.trace(ThresholdWeighed(self.nodes.attribute[node], weight, left))
        if left < 1 - NEGLIGIBLE:
            self.waiting.append((self.nodes.first_child[node] + 1, f32(weight * f32(1 - left)), None))
        if left > NEGLIGIBLE:
            self.waiting.append((self.nodes.first_child[node], f32(weight * left), None))

    @cython.cfunc
    def _left_share(self, node: Int, low: Single, high: Single) -> Single:
        """For one value, this falls in straight lines from 1 at `lower`, through a half at the cut, to 0 at `upper`."""
        lower: Single = self.nodes.lower[node]
        cut: Single = self.nodes.cut[node]
        upper: Single = self.nodes.upper[node]
        if high <= lower:
            return 1
        if low > upper:
            return 0
        if low != high:
            above_low: Single = self._area_above(low, lower, cut, upper)
            return f32(f32(above_low - self._area_above(high, lower, cut, upper)) / f32(high - low))
        if low <= cut:
            return f32(1 - 0.5 * f32(low - lower) / (f32(cut - lower) + EPSILON))
        return f32(0.5 - 0.5 * f32(low - cut) / (f32(upper - cut) + EPSILON)) if low < upper else 0

    @cython.cfunc
    def _area_above(self, value: Single, lower: Single, cut: Single, upper: Single) -> Single:
        """The area under those lines, to the right of a value."""
        area: Single = f32(EPSILON)
        length: Single
        if value < lower:
            area, value = f32(area + f32(lower - value)), lower
        if value < cut:
            length = f32(cut - value)
            area = f32(area + (0.5 * length + 0.25 * f32(length / (f32(cut - lower) + EPSILON)) * length))
            value = cut
        if value < upper:
            length = f32(upper - value)
            area = f32(area + 0.25 * length * f32(length / (f32(upper - cut) + EPSILON)))
        if self.trace:
            self.trace(AreaMeasured(lower, cut, upper, area))
        return area
