"""Choosing the subset of one class's rules with the shortest description (Quinlan 1993, 5.2)."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import DoubleArray, FlagArray, WordArray, view
from c45py.core.machine import f32
from c45py.core.run import Run
from c45py.core.stream import RandomStream
from c45py.core.workers import parallel_map
from c45py.rules import events
from c45py.rules.candidates import CandidateRule
from c45py.rules.covers import Covers
from c45py.rules.selection.coverage import ClassCovers
from c45py.rules.selection.subset import Subset
from c45py.rules.settings import RuleSettings

MOST_TRIED_IN_FULL = 10
CLIMBS = 11
STEPS_AT_A_TIME = 256
LEAST_RULES_FOR_THREADS = 150

HOTTEST = 1000.0
COLDEST = 0.001
COOLING = 0.95
TRIES_AT_A_TEMPERATURE = 100


class SubsetSelector(NamedTuple):
    """What the searches of a run share."""

    settings: RuleSettings
    cases: int
    stream: RandomStream
    run: Run
    advance: Callable[[float], None]
    """Hears of progress, in rules dealt with."""

    def choose(self, rules: list[CandidateRule], positives: WordArray, factorials: DoubleArray) -> list[CandidateRule]:
        covers = ClassCovers.of(Covers.joined([rule.cover for rule in rules]), positives)
        costs = np.array([rule.bits for rule in rules], np.float32)

        def new_search() -> SubsetSearch:
            subset = Subset(covers, costs, self.cases, factorials)
            return TracedSubsetSearch(subset, self, rules) if self.run.verbosity else SubsetSearch(subset, self, rules)

        if len(rules) <= MOST_TRIED_IN_FULL:
            length, chosen = new_search().try_all()
        elif self.settings.annealing:
            length, chosen = new_search().anneal()
        else:
            draws = np.empty((CLIMBS, len(rules)))
            self.stream.fill(view(draws.ravel()))

            def climb(trial: int) -> SearchOutcome:
                return new_search().climb(draws[trial] < f32(trial / (CLIMBS - 1)), trial)

            # The longest climbs, from the most rules, go first so that the threads end together.
            if self.run.verbosity or len(rules) < LEAST_RULES_FOR_THREADS:
                outcomes = [climb(trial) for trial in range(CLIMBS)]
            else:
                outcomes = parallel_map(climb, range(CLIMBS)[::-1], self.run.jobs)[::-1]
            length, chosen = min(outcomes, key=lambda outcome: outcome.length)
        if self.run.verbosity:
            self.run.trace(events.ClassEnded(length))
        return [rule for rule, wanted in zip(rules, chosen.tolist(), strict=True) if wanted]


class SearchOutcome(NamedTuple):
    length: float
    chosen: FlagArray


class SubsetSearch:
    def __init__(self, subset: Subset, selector: SubsetSelector, rules: list[CandidateRule]) -> None:
        self.subset, self.selector, self.rules = subset, selector, rules

    def try_all(self) -> SearchOutcome:
        self.subset.choose(np.zeros(len(self.rules), np.bool_))
        self._try_all_of(len(self.rules))
        self.selector.advance(len(self.rules))
        return self._outcome()

    def _try_all_of(self, count: int) -> None:
        if not count:
            self._assess(with_outside=False)
            return
        self._try_all_of(count - 1)
        self._toggle(count - 1)
        self._try_all_of(count - 1)
        self._toggle(count - 1)
        self._tell(events.SubsetsExhausted())

    def climb(self, start: FlagArray, trial: int | None) -> SearchOutcome:
        self._tell(events.ClimbStarted(trial))
        self.subset.choose(start)
        self._assess()
        # Rounding can lead a climb in a circle. Every subset on it has been assessed by the time one comes again.
        seen = {np.packbits(start).tobytes()}
        while self._ascend() and (state := np.packbits(self.subset.chosen()).tobytes()) not in seen:
            seen.add(state)
            self.selector.advance(0)
        self.selector.advance(len(self.rules) / (1 if trial is None else CLIMBS))
        return self._outcome()

    def anneal(self) -> SearchOutcome:
        self.subset.choose(np.zeros(len(self.rules), np.bool_))
        temperature = HOTTEST
        while temperature > COLDEST:
            self._assess()
            if not any(self._toggle_by_chance(temperature) for _ in range(TRIES_AT_A_TEMPERATURE)):
                break
            temperature = f32(temperature * COOLING)
        return self.climb(self.subset.best_chosen(), None)

    def _toggle_by_chance(self, temperature: float) -> bool:
        draw = self.selector.stream.draw
        rule = int(len(self.rules) * draw() + 1) - 1
        gain = self.subset.gain(rule)
        accepted = gain > 0 or draw() < math.exp(f32(gain / temperature))
        if accepted:
            self._toggle(rule)
        return accepted

    def _outcome(self) -> SearchOutcome:
        return SearchOutcome(self.subset.best_length, self.subset.best_chosen())

    def _ascend(self) -> bool:
        return self.subset.climb(STEPS_AT_A_TIME)

    def _assess(self, with_outside: bool = True) -> None:
        self.subset.assess()

    def _toggle(self, rule: int) -> None:
        self.subset.toggle(rule)

    def _tell(self, event: events.RuleEvent) -> None:
        """Only a traced search tells."""


class TracedSubsetSearch(SubsetSearch):
    """Goes a step at a time, and tells the observer of each."""

    def _ascend(self) -> bool:
        rule = self.subset.best_toggle()
        if rule >= 0:
            self._toggle(rule)
            self._assess()
        return rule >= 0

    def _assess(self, with_outside: bool = True) -> None:
        subset = self.subset
        subset.assess()
        self.values = [subset.value(position) for position in range(len(self.rules))]
        chosen = subset.chosen()
        outside = self._rule_values(~chosen) if with_outside and self.selector.run.verbosity > 1 else None
        counts = subset.covered, subset.false_positives, subset.false_negatives
        self._tell(events.SubsetAssessed(self._rule_values(chosen), outside, *counts, subset.length, subset.rule_bits))

    def _rule_values(self, wanted: FlagArray) -> list[events.RuleValue]:
        return [
            events.RuleValue(self.rules[position].number, *self.subset.tally(position), self.values[position])
            for position in np.flatnonzero(wanted).tolist()
        ]

    def _toggle(self, rule: int) -> None:
        self.subset.toggle(rule)
        added = bool(self.subset.chosen()[rule])
        self._tell(events.RuleToggled(self.rules[rule].number, added, self.values[rule] * (1 if added else -1)))

    def _tell(self, event: events.RuleEvent) -> None:
        self.selector.run.trace(event)
