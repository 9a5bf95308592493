"""The search from specific to general, which starts at one case and takes in its neighbours."""

import cython
import numpy as np

from c45py.concepts.covering.bins import Selector
from c45py.concepts.covering.terms import Conjunction
from c45py.core.arrays import view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.index import BinnedCases
    from cython.cimports.c45py.core.bitsets import CaseSet
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, IntTable
else:
    from c45py.concepts.covering.index import BinnedCases
    from c45py.core.bitsets import CaseSet
    from c45py.core.machine import Flag, Int, Ints, IntTable

# The search ends when so many neighbours in a row could not be taken in.
PATIENCE = cython.declare(Int, 30)


@cython.final
@cython.cclass
class CoveredBox:
    """For each column, a range of bins (start, stop). One that reaches the unknown bin leaves it free."""

    ranges: IntTable
    cases: CaseSet
    size: Int

    def __init__(self, ranges: IntTable) -> None:
        self.ranges = ranges


@cython.final
@cython.cclass
class Widening:
    """Keeps the `width` boxes with the most wanted cases, among those that hold no negative."""

    index: BinnedCases
    width: Int
    trial: CoveredBox
    wanted: CaseSet
    negatives: CaseSet
    in_play: CaseSet
    obstacles: list[int]

    def __init__(self, index: BinnedCases, width: int) -> None:
        self.index, self.width = index, width
        self.trial = CoveredBox(view(np.zeros((len(index.nominal), 2), np.int32)))

    def find(self, wanted: CaseSet, negatives: CaseSet) -> Conjunction | None:
        self.wanted, self.negatives, self.in_play = wanted, negatives, wanted | negatives
        self.obstacles = []
        seed: Int = wanted.first()
        cases = wanted.cases()
        neighbours: Ints = view(cases[np.argsort(self.index.distances(seed)[cases], kind="stable")])
        beam = [self._around(seed)]
        failures: Int = 0
        i: Int
        for i in range(len(neighbours)):
            wider = self._towards(beam, neighbours[i])
            if wider:
                beam = self._best(beam + wider)
                failures = 0
            elif not cython.cast(CoveredBox, beam[0]).cases.holds(neighbours[i]):
                failures += 1
                if failures == PATIENCE:
                    break
        best: CoveredBox = beam[0]
        return Conjunction(self._selectors(best), best.cases)

    def inseparable(self, wanted: CaseSet, negatives: CaseSet) -> list[int]:
        """The wanted cases that no term covers without a negative."""
        self.wanted, self.in_play = wanted, wanted | negatives
        return [case for case in wanted.cases().tolist() if self._around(case).cases.meets(negatives)]

    @cython.cfunc
    def _around(self, case: Int) -> CoveredBox:
        column: Int
        for column in range(len(self.index.nominal)):
            self.trial.ranges[column, 0] = self.index.by_case[case, column]
            self.trial.ranges[column, 1] = self.index.by_case[case, column] + 1
        self._widen(self.trial, case)
        return self._trial_filled()

    @cython.cfunc
    def _towards(self, beam: list[CoveredBox], case: Int) -> list[CoveredBox]:
        """Each box's least generalisation that holds the case, unless it holds a negative too."""
        wider = []
        box: CoveredBox
        for box in beam:
            if not box.cases.holds(case):
                self._widen(box, case)
                if not self._meets_obstacle():
                    candidate: CoveredBox = self._trial_filled()
                    if candidate.cases.meets(self.negatives):
                        inside: CaseSet = candidate.cases & self.negatives
                        self.obstacles.append(inside.first())
                    else:
                        wider.append(candidate)
        return wider

    @cython.cfunc
    @cython.exceptval(check=False)
    def _widen(self, box: CoveredBox, case: Int) -> cython.void:
        """Make the trial box the least that holds this box and this case."""
        column: Int
        for column in range(len(self.index.nominal)):
            start: Int = min(box.ranges[column, 0], self.index.by_case[case, column])
            stop: Int = max(box.ranges[column, 1], self.index.by_case[case, column] + 1)
            if stop == self.index.first[column + 1] or (self.index.nominal[column] and stop - start > 1):
                start, stop = self.index.first[column], self.index.first[column + 1]
            self.trial.ranges[column, 0], self.trial.ranges[column, 1] = start, stop

    @cython.cfunc
    def _meets_obstacle(self) -> Flag:
        """A negative that spoilt one box is likely to spoil the next, and is far quicker to try."""
        case: Int
        for case in self.obstacles:
            column: Int = 0
            while (
                column < len(self.index.nominal)
                and self.trial.ranges[column, 0] <= self.index.by_case[case, column] < self.trial.ranges[column, 1]
            ):
                column += 1
            if column == len(self.index.nominal):
                return True
        return False

    @cython.cfunc
    def _trial_filled(self) -> CoveredBox:
        box: CoveredBox = CoveredBox(view(np.array(self.trial.ranges)))
        box.cases = self.in_play & self.in_play
        column: Int
        for column in range(len(self.index.nominal)):
            if box.ranges[column, 1] < self.index.first[column + 1]:
                self.index.narrow(box.cases, box.ranges[column, 0], box.ranges[column, 1])
        box.size = box.cases.count_common(self.wanted)
        return box

    @cython.cfunc
    def _best(self, boxes: list[CoveredBox]) -> list[CoveredBox]:
        """The largest few. Of two with the same cases, the later goes."""
        kept: list[CoveredBox] = []
        box: CoveredBox
        other: CoveredBox
        for box in boxes:
            place: Int = 0
            for other in kept:
                if other.size == box.size and box.cases.within(other.cases):
                    break
                place += other.size >= box.size
            else:
                kept.insert(place, box)
        return kept[: self.width]

    @cython.cfunc
    def _selectors(self, box: CoveredBox) -> tuple[Selector, ...]:
        """Each end of an interval is a selector, since either may prove needless. They come first, to go first."""
        ends, values = [], []
        column: Int
        for column in range(len(self.index.nominal)):
            start, stop = box.ranges[column, 0], box.ranges[column, 1]
            unknown: Int = self.index.first[column + 1] - 1
            if stop > unknown:
                continue
            if self.index.nominal[column]:
                values.append(Selector(column, start, stop))
            else:
                ends += [Selector(column, start, unknown), Selector(column, self.index.first[column], stop)]
        return (*ends, *values)
