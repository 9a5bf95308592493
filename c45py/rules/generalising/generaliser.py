"""A rule from each leaf: its path, less the conditions that do not pay for themselves (Quinlan 1993, 5.1)."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, LongArray, SingleArray, scratch, view
from c45py.model.ruleset import MOST_ERROR
from c45py.rules.covers import Covers
from c45py.rules.events import LeafStarted, RoundEnded, RuleErrors, RuleEvent, RuleInaccurate
from c45py.rules.forest import Forest
from c45py.rules.generalising.index import NodeCases
from c45py.rules.settings import RuleSettings

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Ints, Longs, Single, Singles, Words, f32
    from cython.cimports.c45py.core.pessimism import PessimisticError
    from cython.cimports.c45py.rules.generalising.known import KnownCounts
    from cython.cimports.c45py.rules.generalising.matches import Matches
    from cython.cimports.c45py.rules.generalising.path import RulePath
    from cython.cimports.c45py.rules.generalising.significance import significance
else:
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Longs, Single, Singles, Words, f32
    from c45py.core.pessimism import PessimisticError
    from c45py.rules.generalising.known import KnownCounts
    from c45py.rules.generalising.matches import Matches
    from c45py.rules.generalising.path import RulePath
    from c45py.rules.generalising.significance import significance

FIRES_UP_TO = cython.declare(Double, MOST_ERROR)


class GeneralisedRules(NamedTuple):
    """A rule for each of some leaves. One that was discarded has no conditions."""

    starts: LongArray
    conditions: IntArray
    """Nodes of the forest. Each rule's run from its start to the next."""
    errors: SingleArray
    covers: Covers
    events: list[RuleEvent]


@cython.final
@cython.cclass
class Generaliser:
    """One thread's means of making rules. It is quickest on leaves that follow each other."""

    forest: Forest
    events: list[RuleEvent]
    path: RulePath
    matches: Matches
    pessimism: PessimisticError
    tracing: Flag
    testing: Flag
    threshold: Single
    prior: Single
    priors: Singles
    labels: Ints
    factorials: Doubles
    order: Ints

    def __init__(
        self, forest: Forest, index: NodeCases, settings: RuleSettings, factorials: DoubleArray, tracing: bool
    ) -> None:
        self.forest = forest
        self.path = RulePath(forest, index)
        self.matches = Matches(self.path, index.classes, KnownCounts(forest, self.path, len(index.classes)))
        self.pessimism = PessimisticError(settings.confidence)
        self.tracing = tracing
        self.testing = settings.fisher is not None
        self.threshold = f32(f32(settings.fisher or 0) / 100.0)
        self.priors = view((1 - (index.cases.class_counts() + 1) / (len(index.cases) + 2)).astype(np.float32))
        self.labels = view(forest.nodes.label)
        self.factorials = view(factorials)
        self.order = scratch(len(self.path.nodes), np.int32)

    def generalised(self, leaves: Ints) -> GeneralisedRules:
        count, room = len(leaves), len(leaves) * self.path.width + 1
        covers = Covers(np.zeros(count + 1, np.int64), np.empty(room, np.int32), np.empty(room, np.uint64))
        nodes = np.empty(count * len(self.order), np.int32)
        self.events = []
        generalised = GeneralisedRules(
            np.zeros(count + 1, np.int64), nodes, np.zeros(count, np.float32), covers, self.events
        )

        starts: Longs = view(generalised.starts)
        conditions: Ints = view(nodes)
        errors: Singles = view(generalised.errors)
        cover_starts: Longs = view(covers.starts)
        places: Ints = view(covers.places)
        words: Words = view(covers.words)
        i: Int
        with cython.nogil:
            for i in range(len(leaves)):
                starts[i + 1] = starts[i]
                cover_starts[i + 1] = cover_starts[i]
                if self._generalise(leaves[i]):
                    errors[i] = self._pessimistic(self.matches.matched, self.matches.errors)
                    starts[i + 1] = self._write_conditions(conditions, starts[i])
                    if errors[i] <= FIRES_UP_TO:
                        cover_starts[i + 1] = self.matches.write_cover(places, words, cover_starts[i])
        return generalised

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _generalise(self, leaf: Int) -> Flag:
        """Drop conditions while any looks dispensable, and say whether the rule that is left is worth keeping."""
        self.prior = self.priors[self.labels[leaf]]
        if self.tracing:
            with cython.gil:
                self.events.append(LeafStarted(self.labels[leaf]))
        self.path.move_to(leaf)
        self.matches.start(self.labels[leaf])
        while True:
            step: Int = self._step_to_drop()
            if self.tracing:
                with cython.gil:
                    self._tell_round(step)
            if step < 0:
                break
            self.matches.drop(step)
            if not self.matches.live_count:
                return False
        if not self.path.length or not self.matches.matched:
            return False
        accurate: Flag = self._pessimistic(self.matches.matched, self.matches.errors) < self.prior
        if self.tracing and not accurate:
            with cython.gil:
                self.events.append(RuleInaccurate())
        return accurate

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _step_to_drop(self) -> Int:
        """The last of those that leave the lowest pessimistic error, or -1 if every one is needed."""
        matched: Int = self.matches.matched
        errors: Int = self.matches.errors
        actual: Single = _actual(matched, errors)
        lowest: Single = self._pessimistic(matched, errors)
        base: Single = lowest
        best: Int = self.matches.last_idle  # the rule's error is the same without an idle step
        dispensable: Flag = best >= 0
        i: Int
        for i in range(self.matches.binding_count):
            step: Int = self.matches.binding[i]
            wider: Int = matched + self.matches.barred[step]
            wider_errors: Int = errors + self.matches.barred_errors[step]
            rate: Single = self._pessimistic(wider, wider_errors)
            dispensable = dispensable or rate <= base or _actual(wider, wider_errors) <= actual
            if best < 0 or rate < lowest or (rate == lowest and step > best):
                best, lowest = step, rate
        if self.testing:
            for i in range(self.matches.binding_count):
                dispensable = dispensable or self._significance(self.matches.binding[i]) > self.threshold
        return best if dispensable else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _pessimistic(self, matched: Int, errors: Int) -> Single:
        if not matched:
            return self.prior
        extra: Single = self.pessimism.extra_errors(f32(matched), f32(errors))
        return f32(f32(f32(errors) + extra) / f32(matched))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _significance(self, step: Int) -> Single:
        barred: Int = self.matches.barred[step]
        barred_errors: Int = self.matches.barred_errors[step]
        return significance(self.factorials, self.matches.matched, self.matches.errors, barred, barred_errors)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _write_conditions(self, conditions: Ints, start: Int) -> Int:
        """Write the live steps' nodes in release 8's order, and return where they end.

        `_precedes` is not transitive, so the order depends on this very selection sort, gaps and all.
        """
        length: Int = self.path.length
        place: Int
        later: Int
        for place in range(length):
            self.order[place] = self.path.nodes[place] if self.matches.live[place] else -1
        for place in range(self.matches.live_count):
            held: Int = -1
            for later in range(place, length):
                if self.order[later] >= 0 and (held < 0 or self._precedes(self.order[later], self.order[held])):
                    held = later
            conditions[start + place] = self.order[held]
            self.order[held] = self.order[place]
        return start + self.matches.live_count

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _precedes(self, node: Int, other: Int) -> Flag:
        if self.path.attribute[node] < self.path.attribute[other] or self.path.kind[node] < self.path.kind[other]:
            return True
        return self.path.attribute[node] == self.path.attribute[other] and self.path.cut[node] < self.path.cut[other]

    def _tell_round(self, dropped: int) -> None:
        matched, errors = self.matches.matched, self.matches.errors
        estimates = [RuleErrors(None, errors, matched, self._pessimistic(matched, errors), None)]
        steps = [step for step in range(self.path.length) if self.matches.live[step]]
        step: Int
        for step in steps:
            wider, wider_errors = matched + self.matches.barred[step], errors + self.matches.barred_errors[step]
            condition = self.forest.condition(self.path.nodes[step])
            chance = self._significance(step) if self.testing else None
            estimates.append(RuleErrors(condition, wider_errors, wider, self._pessimistic(wider, wider_errors), chance))
        self.events.append(RoundEnded(estimates, steps.index(dropped) + 1 if dropped >= 0 else None))


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def _actual(matched: Int, errors: Int) -> Single:
    return f32(f32(errors) / f32(matched)) if matched else 0
