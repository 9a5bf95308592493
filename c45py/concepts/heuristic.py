"""HGS and HSG (Langley 1996): beam searches for the best hypothesis, consistent or not."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from c45py.concepts.events import AfterLevel, Scored, Tracer
from c45py.concepts.language import Examples, Hypothesis, replaced
from c45py.core.run import Progress, ProgressObserver

# HSG tries so many of the uncovered positives at a step, spread evenly from the nearest to the farthest.
MOST_TARGETS = 100


class ScoredHypothesis(NamedTuple):
    hypothesis: Hypothesis
    score: int
    """Positives covered plus negatives not covered."""
    is_open: bool = True


class BeamSearch:
    def __init__(self, examples: Examples, width: int, trace: Tracer | None, progress: ProgressObserver) -> None:
        self.examples, self.language = examples, examples.language
        self.width, self.trace, self.progress = width, trace, progress
        self.negative_count = int(np.count_nonzero(~examples.is_positive))

    def general_to_specific(self) -> ScoredHypothesis:
        return self._search(self.language.top, self._specialisations, np.less_equal)

    def specific_to_general(self) -> ScoredHypothesis:
        return self._search(self.examples.first_positive(), self._generalisations, np.greater_equal)

    def _search(
        self, start: Hypothesis, extensions: Callable[[Hypothesis], Iterator[ScoredHypothesis]], is_past: np.ufunc
    ) -> ScoredHypothesis:
        beam = [self._scored(start)]
        for level in count():
            self._report(level, beam)
            if not any(candidate.is_open for candidate in beam):
                break
            closed = [candidate for candidate in beam if not candidate.is_open]
            opened: dict[bytes, ScoredHypothesis] = {}
            for candidate in filter(lambda candidate: candidate.is_open, beam):
                better = [found for found in extensions(candidate.hypothesis) if found.score > candidate.score]
                opened |= {found.hypothesis.tobytes(): found for found in better}
                if not better:
                    closed.append(candidate._replace(is_open=False))
            survivors = _survivors(list(opened.values()), closed, is_past)
            beam = sorted(survivors, key=lambda candidate: -candidate.score)[: self.width]
        return beam[0]

    def _specialisations(self, hypothesis: Hypothesis) -> Iterator[ScoredHypothesis]:
        covered = self.language.covers(hypothesis, self.examples.points)
        points = self.examples.points.compress(covered, axis=1)
        weights = np.where(self.examples.is_positive[covered], 1.0, -1.0)
        for part in self.language.parts:
            for constraint, balance in part.scale.narrower(hypothesis[part.places], points[part.places], weights):
                yield ScoredHypothesis(replaced(hypothesis, part, constraint), self.negative_count + int(balance))

    def _generalisations(self, hypothesis: Hypothesis) -> Iterator[ScoredHypothesis]:
        missed = self.examples.is_positive & ~self.language.covers(hypothesis, self.examples.points)
        targets = self.examples.points.compress(missed, axis=1)
        nearest_first = np.argsort(self.language.levels(hypothesis, targets).sum(0), kind="stable")
        spread = np.linspace(0, len(nearest_first) - 1, min(len(nearest_first), MOST_TARGETS)).round().astype(int)
        widened = (self.language.generalise(hypothesis, targets[:, target]) for target in nearest_first[spread])
        return map(self._scored, {found.tobytes(): found for found in widened}.values())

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


def _survivors(
    opened: list[ScoredHypothesis], closed: list[ScoredHypothesis], is_past: np.ufunc
) -> list[ScoredHypothesis]:
    """Of a closed hypothesis and an open one that has gone as far, the lower scorer goes: on a tie, the closed."""
    beaten = set()
    for ended in closed:
        for candidate in opened:
            if is_past(candidate.hypothesis, ended.hypothesis).all():
                beaten.add(id(candidate if candidate.score < ended.score else ended))
    return [candidate for candidate in closed + opened if id(candidate) not in beaten]
