"""What a subset of one class's rules covers, kept up to date as rules come and go."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import WordArray, scratch, view
from c45py.rules.covers import Covers, transposed

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Ints, Longs, Word, Words, WordTable, count_ones
else:
    from c45py.core.machine import Bytes, Flag, Int, Ints, Longs, Word, Words, WordTable, count_ones


class ClassCovers(NamedTuple):
    by_rule: Covers
    by_word: Covers
    """The same turned round: for each word of cases, the rules that cover some of them, and which."""
    positives: WordArray
    """The cases of the class."""

    @staticmethod
    def of(covers: Covers, positives: WordArray) -> "ClassCovers":
        return ClassCovers(covers, transposed(covers, len(positives)), positives)


@cython.final
@cython.cclass
class Coverage:
    """`right` and `wrong` count, for every rule, its cases that no other chosen rule covers.

    How many chosen rules cover each case is held in binary, 64 cases at a time: a plane for each digit.
    """

    def __init__(self, covers: ClassCovers) -> None:
        self.starts: Longs = view(covers.by_rule.starts)
        self.places: Ints = view(covers.by_rule.places)
        self.words: Words = view(covers.by_rule.words)
        self.sharer_starts: Longs = view(covers.by_word.starts)
        self.sharers: Ints = view(covers.by_word.places)
        self.sharer_words: Words = view(covers.by_word.words)
        self.positives: Words = view(covers.positives)
        heights = np.frexp(np.diff(covers.by_word.starts))[1].astype(np.uint8)
        self.heights: Bytes = view(heights)
        self.planes: WordTable = scratch((len(heights), max(1, int(heights.max()))), np.uint64)
        count = len(self.starts) - 1
        self.chosen: Bytes = scratch(count, np.uint8)
        self.right: Ints = scratch(count, np.int32)
        self.wrong: Ints = scratch(count, np.int32)
        self.changed: Ints = scratch(count + 1, np.int32)
        self.found: Longs = scratch(count + 1, np.int64)
        self.is_changed: Bytes = scratch(count, np.uint8)
        self.true_positives = self.false_positives = self.changed_count = 0

    def choose(self, chosen: Bytes) -> cython.void:
        """Start afresh from these rules."""
        rule: Int
        place: Int
        i: Int
        self.true_positives = self.false_positives = 0
        for rule in range(len(chosen)):
            self.chosen[rule] = chosen[rule]
            self.right[rule] = self.wrong[rule] = 0
            self._note_change(rule)
        for place in range(len(self.positives)):
            once: Word = 0
            twice: Word = 0
            wanted: Word = 0
            for i in range(self.heights[place]):
                self.planes[place, i] = 0
            for i in range(self.sharer_starts[place], self.sharer_starts[place + 1]):
                wanted |= self.sharer_words[i]
                if chosen[self.sharers[i]]:
                    self._step(place, self.sharer_words[i], False)
                    twice |= once & self.sharer_words[i]
                    once |= self.sharer_words[i]
            self.true_positives += count_ones(once & self.positives[place])
            self.false_positives += count_ones(once & ~self.positives[place])
            if wanted != twice:
                self._tell_sharers(place, -1, wanted ^ once, once ^ twice, 1)

    def toggle(self, rule: Int) -> cython.void:
        leaving: Flag = self.chosen[rule] != 0
        change: Int = 1 if leaving else -1
        self.chosen[rule] = False  # until the others have been told
        self.true_positives -= change * self.right[rule]
        self.false_positives -= change * self.wrong[rule]
        i: Int
        for i in range(self.starts[rule], self.starts[rule + 1]):
            place: Int = self.places[i]
            if leaving:
                self._step(place, self.words[i], True)
            # Others' counts change only at the cases which, but for this rule, none or one covers.
            scarce: Word = self.words[i] & ~self._crowded(place)
            if scarce:
                single: Word = scarce & self.planes[place, 0]
                self._tell_sharers(place, rule, scarce ^ single, single, change)
            if not leaving:
                self._step(place, self.words[i], False)
        self.chosen[rule] = not leaving
        self._note_change(rule)

    def take_changed(self) -> Int:
        """One of the `changed_count` rules that have been toggled or recounted since they were last taken."""
        self.changed_count -= 1
        self.is_changed[self.changed[self.changed_count]] = False
        return self.changed[self.changed_count]

    def _note_change(self, rule: Int) -> cython.void:
        self.changed[self.changed_count] = rule
        self.changed_count += 1 - self.is_changed[rule]
        self.is_changed[rule] = True

    def _step(self, place: Int, cases: Word, down: Flag) -> cython.void:
        """Add 1 to these cases' counts, or take 1 away."""
        carry: Word = cases
        digit: Int
        for digit in range(self.heights[place]):
            before: Word = self.planes[place, digit]
            self.planes[place, digit] = before ^ carry
            carry &= ~before if down else before

    def _crowded(self, place: Int) -> Word:
        """The cases that two or more chosen rules cover."""
        cases: Word = 0
        digit: Int
        for digit in range(1, self.heights[place]):
            cases |= self.planes[place, digit]
        return cases

    def _tell_sharers(self, place: Int, rule: Int, bare: Word, single: Word, change: Int) -> cython.void:
        """Count the `bare` cases for each other rule that has them, and the `single` ones for their chosen rule."""
        i: Int
        n: Int
        count: Int = 0
        if bare:
            for i in range(self.sharer_starts[place], self.sharer_starts[place + 1]):
                self.found[count] = i  # with no jump, since none could be foreseen
                count += self.sharer_words[i] & bare != 0
        for n in range(count):
            i = self.found[n]
            if self.sharers[i] != rule:
                self._credit(self.sharers[i], place, self.sharer_words[i] & bare, change)
        i = self.sharer_starts[place]
        while single:  # broad rules come first, and are the likeliest to have them
            own: Word = (self.sharer_words[i] & single) * self.chosen[self.sharers[i]]
            if own:
                self._credit(self.sharers[i], place, own, change)
                single ^= own
            i += 1

    def _credit(self, rule: Int, place: Int, cases: Word, change: Int) -> cython.void:
        self.right[rule] += change * count_ones(cases & self.positives[place])
        self.wrong[rule] += change * count_ones(cases & ~self.positives[place])
        self._note_change(rule)
