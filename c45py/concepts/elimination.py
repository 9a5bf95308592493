"""Candidate elimination (Mitchell 1982), which keeps the boundaries S and G one case at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from c45py.concepts.dominance import has_above, maximal
from c45py.concepts.events import check_size
from c45py.concepts.language import Examples, Hypotheses, Hypothesis, Language, Part, Points
from c45py.core.arrays import AnyArray, IntArray
from c45py.core.run import Progress, ProgressObserver


class Boundaries:
    """S has one member, or none before the first positive: a conjunction has only one minimal generalisation."""

    def __init__(self, language: Language, limit: int, keeps_general: bool = True) -> None:
        self.language, self.limit = language, limit
        self.specific: Hypothesis | None = None
        self.general: Hypotheses = np.tile(language.top, (int(keeps_general), 1))

    def add_positive(self, point: AnyArray) -> None:
        """Remove the members of G that miss it, and generalise S to cover it."""
        self.general = self.general[(self.general >= point).all(1)]
        self.specific = self.language.generalise(point if self.specific is None else self.specific, point)

    def add_negative(self, point: AnyArray) -> None:
        """Replace each member of G that covers it with its minimal specialisations that still cover S."""
        covers = (self.general >= point).all(1)
        if not covers.any():
            return
        wrong, right = self.general[covers], self.general[~covers]
        members = [right]
        for part, condition in self._conditions_against(point):
            specialised = maximal(self.language.specialise(wrong, part, condition))
            # Only a member that has this condition already can be more general than these.
            rivals = right[(right[:, part.places] <= condition).all(1)]
            members.append(specialised[~has_above(specialised, rivals)])
            check_size(sum(map(len, members)), self.limit, "G")
        self.general = np.concatenate(members)

    def _conditions_against(self, point: AnyArray) -> Iterator[tuple[Part, IntArray]]:
        for part in self.language.parts if self.specific is None else self.language.constrained(self.specific):
            conditions = part.scale.excluding(point[part.places].astype(np.int32))
            if self.specific is not None:
                conditions = conditions[(conditions >= self.specific[part.places]).all(1)]
            for condition in conditions:
                yield part, condition


def near_misses(examples: Examples, specific: Hypothesis, progress: ProgressObserver) -> Iterator[int]:
    """The only negatives that matter, the nearest to S first, which keeps G small on the way.

    A hypothesis above S that covers any other negative covers one of these too.
    """
    cases = np.flatnonzero(~examples.is_positive)
    total = len(cases)
    levels = examples.language.levels(specific, examples.points).compress(~examples.is_positive, axis=1)
    steps = levels.sum(0, np.int64)
    distances = (levels > 0).sum(0, np.int32) * (steps.max(initial=0) + 1) + steps
    while len(cases):
        progress(Progress("Ruling out negatives", total - len(cases), total))
        nearest = int(distances.argmin())
        yield int(cases[nearest])
        ways = np.flatnonzero(levels[:, nearest])
        left = np.flatnonzero((levels[ways] < levels[ways, nearest, None]).any(0))
        cases, distances, levels = cases[left], distances[left], levels.take(left, axis=1)


class Collapse(NamedTuple):
    case: int
    """The first case that leaves no hypothesis consistent with it and the cases before it."""
    negative: int
    """The first negative that S would then cover. It is the same case, unless that is a positive."""


def find_collapse(examples: Examples, specific: Hypothesis) -> Collapse | None:
    """`specific` covers all the positives, so only a negative that it covers can be at fault."""
    suspects = np.flatnonzero(examples.language.covers(specific, examples.points) & ~examples.is_positive)
    if not len(suspects):
        return None

    def covered_by(case: int) -> AnyArray:
        positives: Points = examples.first(case + 1).positives()
        earlier = suspects[: np.searchsorted(suspects, case, "right") if positives.shape[1] else 0]
        if not len(earlier):
            return earlier
        covered = examples.language.covers(examples.language.enclose(positives), examples.points[:, earlier])
        return earlier[np.flatnonzero(covered)]

    case = bisect_left(range(len(examples.is_positive)), True, key=lambda case: len(covered_by(case)) > 0)
    return Collapse(case, int(covered_by(case)[0]))
