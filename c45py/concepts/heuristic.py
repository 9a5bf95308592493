"""HGS and HSG (Langley 1996): beam searches for the best hypothesis, consistent or not."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import chain, count, takewhile
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.concepts.events import AfterLevel, Scored, Tracer
from c45py.concepts.language import Examples, Hypothesis, Part, Points, replaced
from c45py.core.arrays import FlagArray
from c45py.core.run import Progress, ProgressObserver

# HSG tries so many of the uncovered positives at a step, spread evenly from the nearest to the farthest.
MOST_TARGETS = 100


class ScoredHypothesis(NamedTuple):
    hypothesis: Hypothesis
    score: int
    """Positives covered plus negatives not covered."""
    is_open: bool = True
    parent: tuple[Hypothesis, FlagArray] | None = None
    """What HGS made it from, and the cases that that covers."""


Extender: TypeAlias = Callable[[ScoredHypothesis], Iterator[ScoredHypothesis]]
"""Gives the extensions of a hypothesis, the best first."""


class BeamSearch:
    def __init__(self, examples: Examples, width: int, trace: Tracer | None, progress: ProgressObserver) -> None:
        self.examples, self.language = examples, examples.language
        self.width, self.trace, self.progress = width, trace, progress
        self.negative_count = int(np.count_nonzero(~examples.is_positive))

    def general_to_specific(self) -> ScoredHypothesis:
        return self._search(self.language.top, self._specialisations, np.less_equal)

    def specific_to_general(self) -> ScoredHypothesis:
        return self._search(self.examples.first_positive(), self._generalisations, np.greater_equal)

    def _search(self, start: Hypothesis, extensions: Extender, is_past: np.ufunc) -> ScoredHypothesis:
        beam = [self._scored(start)]
        for level in count():
            self._report(level, beam)
            if not any(candidate.is_open for candidate in beam):
                break
            closed = [candidate for candidate in beam if not candidate.is_open]
            offers = []
            for candidate in filter(lambda candidate: candidate.is_open, beam):
                better = _above(candidate.score, extensions(candidate))
                if first := next(better, None):
                    offers.append(chain([first], better))
                else:
                    closed.append(candidate._replace(is_open=False))
            survivors = _survivors(merge(*offers, key=_best_first), closed, is_past, self.width)
            beam = sorted(survivors, key=_best_first)[: self.width]
        return beam[0]

    def _specialisations(self, candidate: ScoredHypothesis) -> Iterator[ScoredHypothesis]:
        """Each is made only when it is asked for, since a set of values has as many as it has members."""
        hypothesis, top = candidate.hypothesis, self.language.top
        parent, covered = candidate.parent or (top, np.True_)
        covered = covered & self.language.covers(np.where(hypothesis < parent, hypothesis, top), self.examples.points)
        rows = np.flatnonzero(covered)
        weights = np.where(self.examples.is_positive[rows], 1.0, -1.0)

        def narrowed(part: Part, points: Points) -> Iterator[ScoredHypothesis]:
            for constraint, balance in part.scale.narrower(hypothesis[part.places], points.take(rows, 1), weights):
                score = self.negative_count + balance
                yield ScoredHypothesis(replaced(hypothesis, part, constraint), score, parent=(hypothesis, covered))

        return merge(*map(narrowed, self.language.parts, self._condensed), key=_best_first)

    @cached_property
    def _condensed(self) -> list[Points]:
        return [part.scale.condensed(self.examples.points[part.places]) for part in self.language.parts]

    def _generalisations(self, candidate: ScoredHypothesis) -> Iterator[ScoredHypothesis]:
        hypothesis = candidate.hypothesis
        missed = self.examples.is_positive & ~self.language.covers(hypothesis, self.examples.points)
        targets = self.examples.points.compress(missed, axis=1)
        nearest_first = np.argsort(self.language.levels(hypothesis, targets).sum(0), kind="stable")
        spread = np.linspace(0, len(nearest_first) - 1, min(len(nearest_first), MOST_TARGETS)).round().astype(int)
        widened = (self.language.generalise(hypothesis, targets[:, target]) for target in nearest_first[spread])
        return iter(sorted(map(self._scored, {found.tobytes(): found for found in widened}.values()), key=_best_first))

    def _scored(self, hypothesis: Hypothesis) -> ScoredHypothesis:
        agrees = self.language.covers(hypothesis, self.examples.points) == self.examples.is_positive
        return ScoredHypothesis(hypothesis, int(np.count_nonzero(agrees)))

    def _report(self, level: int, beam: list[ScoredHypothesis]) -> None:
        self.progress(Progress(f"Searching level {level}", level))
        if self.trace:
            sides = (
                [Scored(self.language.describe(c.hypothesis), c.score) for c in beam if c.is_open == is_open]
                for is_open in (True, False)
            )
            self.trace(AfterLevel(level, *sides))


def _best_first(candidate: ScoredHypothesis) -> int:
    return -candidate.score


def _above(score: int, offers: Iterator[ScoredHypothesis]) -> Iterator[ScoredHypothesis]:
    return takewhile(lambda offer: offer.score > score, offers)


def _survivors(
    offers: Iterable[ScoredHypothesis], closed: list[ScoredHypothesis], is_past: np.ufunc, width: int
) -> list[ScoredHypothesis]:
    """Of a closed hypothesis and an open one that has gone as far, the lower scorer goes: on a tie, the closed.

    The open ones come best first, and are read only while they could change the best `width`.
    """
    beaten = set()
    opened: dict[bytes, ScoredHypothesis] = {}
    for offer in offers:
        if len(opened) >= width and all(ended.score != offer.score for ended in closed):
            break
        passed = [ended for ended in closed if is_past(offer.hypothesis, ended.hypothesis).all()]
        beaten |= {id(ended) for ended in passed if ended.score <= offer.score}
        if all(ended.score <= offer.score for ended in passed):
            opened.setdefault(offer.hypothesis.tobytes(), offer)
    return [ended for ended in closed if id(ended) not in beaten] + list(opened.values())
