"""Counts of the cases that match a rule, and of those that each one of its conditions alone keeps out.

Only cases that fail at most one condition count, which allows shortcuts that change no count:

- Of nested thresholds only the two tightest are watched: a case that fails a looser one fails both.
- A word is passed over if all its cases fail two watched conditions, which the path's summaries show.
- A step is not counted if the rule without it is `known`.
"""

import cython
import numpy as np

from c45py.core.arrays import WordArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Bytes,
        Int,
        Ints,
        Longs,
        Word,
        Words,
        WordTable,
        count_ones,
        trailing_zeros,
    )
    from cython.cimports.c45py.rules.generalising.known import KnownCounts
    from cython.cimports.c45py.rules.generalising.path import RulePath
else:
    from c45py.core.machine import Bytes, Int, Ints, Longs, Word, Words, WordTable, count_ones, trailing_zeros
    from c45py.rules.generalising.known import KnownCounts
    from c45py.rules.generalising.path import RulePath

EVERYONE = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)
ODD_BITS = cython.declare(Word, 0x5555555555555555)
ODD_PAIRS = cython.declare(Word, 0x3333333333333333)
ODD_NIBBLES = cython.declare(Word, 0x0F0F0F0F0F0F0F0F)
NO_ROW = cython.declare(Int, -1)
NO_STEP = cython.declare(Int, -1)


@cython.final
@cython.cclass
class Matches:
    """Follows the rule of a path's live steps. A live step is *binding* if it alone bars some case, else *idle*."""

    def __init__(self, path: RulePath, classes: WordArray, known: KnownCounts) -> None:
        most = len(path.nodes)
        self.path, self.known = path, known
        self.classes: WordTable = view(classes)
        self.live: Bytes = scratch(most, np.uint8)
        self.barred: Longs = scratch(most, np.int64)
        self.barred_errors: Longs = scratch(most, np.int64)
        self.binding: Ints = scratch(most, np.int32)
        self.looser: Ints = scratch(most, np.int32)
        self.tighter: Ints = scratch(most, np.int32)
        self.watched: Ints = scratch(most, np.int32)
        self.watched_rows: Ints = scratch(most, np.int32)
        self.is_watched: Bytes = scratch(most, np.uint8)
        self.unknown: Ints = scratch(most, np.int32)
        self.once: Words = scratch(path.summary_width, np.uint64)
        self.twice: Words = scratch(path.summary_width, np.uint64)
        self.group_words: Words = scratch(path.summary_width, np.uint64)
        self.group_starts: Ints = scratch(path.summary_width, np.int32)
        self.found: Ints = scratch(64 * path.summary_width + 1, np.int32)
        self.near: Words = scratch(path.width + 1, np.uint64)
        self.own: Words = scratch(path.width + 1, np.uint64)
        self.own_errors: Words = scratch(path.width + 1, np.uint64)
        self.padding: Word = int(~np.bitwise_or.reduce(classes[:, path.width - 1]))  # bits past the last case
        self.label = self.matched = self.errors = 0
        self.live_count = self.binding_count = self.watched_count = self.last_idle = 0

    def start(self, label: Int) -> cython.void:
        """Count for the whole path, as a rule for this class."""
        self.label = label
        self.matched = self.errors = self.binding_count = self.watched_count = 0
        self.live_count = self.path.length
        self.last_idle = self.path.length - 1
        step: Int
        for step in range(self.path.length):
            self.live[step] = True
            self.is_watched[step] = False
            self.barred[step] = self.barred_errors[step] = 0
            self.tighter[step] = NO_STEP
            self.looser[step] = self.path.looser[step]
            if self.looser[step] >= 0:
                self.tighter[self.looser[step]] = step
        for step in range(self.path.length):
            self._watch(step)
        self._count(NO_ROW)
        self._skip_to_idle()

    def drop(self, step: Int) -> cython.void:
        self.live[step] = False
        self.live_count -= 1
        self.matched += self.barred[step]
        self.errors += self.barred_errors[step]
        i: Int
        for i in range(self.binding_count):
            if self.binding[i] == step:
                self.binding_count -= 1
                self.binding[i] = self.binding[self.binding_count]
                break
        looser: Int = self.looser[step]
        if looser >= 0:
            self.tighter[looser] = self.tighter[step]
        if self.tighter[step] >= 0:
            self.looser[self.tighter[step]] = looser
        if self.is_watched[step]:
            self._unwatch(step)
            if looser >= 0:
                self._watch(looser)
                self._watch(self.looser[looser])
            if self.live_count:
                self._count(self.path.rows[step])
        self._skip_to_idle()

    def write_cover(self, places: Ints, words: Words, start: Int) -> Int:
        """Write the matching cases as a Cover from `start` on, and return where it ends."""
        stop: Int = start
        group: Int
        i: Int
        for group in range(self.path.summary_width):
            rest: Word = self.once[group] ^ EVERYONE
            while rest:
                place: Int = 64 * group + trailing_zeros(rest)
                rest &= rest - 1
                failing: Word = 0
                for i in range(self.watched_count):
                    failing |= self.path.failing[self.watched_rows[i], place]
                places[stop] = place
                words[stop] = failing ^ EVERYONE
                stop += failing != EVERYONE
        return stop

    def _watch(self, step: Int) -> cython.void:
        """Watch a step unless two live ones are tighter."""
        if step >= 0 and not self.is_watched[step] and (self.tighter[step] < 0 or self.tighter[self.tighter[step]] < 0):
            self.is_watched[step] = True
            self.watched[self.watched_count] = step
            self.watched_rows[self.watched_count] = self.path.rows[step]
            self.watched_count += 1

    def _unwatch(self, step: Int) -> cython.void:
        i: Int = 0
        while self.watched[i] != step:
            i += 1
        self.watched_count -= 1
        self.watched[i] = self.watched[self.watched_count]
        self.watched_rows[i] = self.watched_rows[self.watched_count]

    def _skip_to_idle(self) -> cython.void:
        """A binding step never becomes idle, so the last idle one only moves up."""
        while self.last_idle >= 0 and (self.barred[self.last_idle] or not self.live[self.last_idle]):
            self.last_idle -= 1

    def _summarise(self) -> cython.void:
        """Mark the words that wholly fail at least one watched step, and at least two."""
        width: Int = self.path.summary_width
        group: Int
        i: Int
        for group in range(width):
            self.once[group] = self.twice[group] = 0
        for i in range(self.watched_count):
            row: Int = self.watched_rows[i]
            for group in range(width):
                self.twice[group] |= self.once[group] & self.path.summary[row, group]
                self.once[group] |= self.path.summary[row, group]

    def _count(self, dropped: Int) -> cython.void:
        """Count afresh, or after a drop, just the cases that failed one step besides that of the `dropped` row."""
        self._summarise()
        # The first count has yet to find the rule's own matches.
        count: Int = self._sift(self._list_words(NO_ROW, dropped), dropped) if dropped < 0 else 0
        unknown_count: Int = self._recall()
        if dropped >= 0 and unknown_count:
            count = self._sift(self._list_words(NO_ROW, dropped), dropped)
        i: Int
        n: Int
        for i in range(unknown_count):
            row: Int = self.path.rows[self.unknown[i]]
            for n in range(count):
                self.own[n] = self.near[n] & self.path.failing[row, self.found[n]]
            self._charge(self.unknown[i], count)
        for i in range(unknown_count):
            step: Int = self.unknown[i]
            # In a word that wholly fails a step, no other step can be the only one that a case fails.
            count = self._list_words(self.path.rows[step], dropped)
            self._pass_others(step, count, dropped)
            self._charge(step, count)
            wider: Int = self.matched + self.barred[step]
            self.known.keep(step, self.looser[step], wider, self.errors + self.barred_errors[step])

    def _recall(self) -> Int:
        """Take the counts that are known, and list the `unknown` steps. Only the tightest can bar a case."""
        self.known.start(self.label)
        i: Int
        for i in range(self.watched_count):
            if self.tighter[self.watched[i]] < 0:
                self.known.add(self.watched[i])
        count: Int = 0
        for i in range(self.watched_count):
            step: Int = self.watched[i]
            if self.tighter[step] < 0:
                if self.known.recall(step, self.looser[step]):
                    self._bar(step, self.known.matched - self.matched, self.known.errors - self.errors)
                else:
                    self.unknown[count] = step
                    count += 1
        return count

    def _bar(self, step: Int, cases: Int, errors: Int) -> cython.void:
        if cases and not self.barred[step]:
            self.binding[self.binding_count] = step
            self.binding_count += 1
        self.barred[step], self.barred_errors[step] = cases, errors

    def _list_words(self, row: Int, dropped: Int) -> Int:
        """Put in `found` the words that wholly fail just this row's step, or none, if the dropped step bore on them."""
        width: Int = self.path.width
        everyone: Word = EVERYONE
        count: Int = 0
        groups: Int = 0
        group: Int
        for group in range(self.path.summary_width):  # this loop has no jump, since none could be foreseen
            rest: Word = self.path.summary[row, group] & ~self.twice[group] if row >= 0 else self.once[group] ^ everyone
            if dropped >= 0:
                rest &= self.path.touched[dropped, group]
            self.group_words[groups], self.group_starts[groups] = rest, 64 * group
            groups += rest != 0
        for group in range(groups):
            rest = self.group_words[group]
            start: Int = self.group_starts[group]
            while rest:
                self.found[count] = start + trailing_zeros(rest)
                count += self.found[count] < width
                rest &= rest - 1
        return count

    def _sift(self, count: Int, dropped: Int) -> Int:
        """Keep the found words in which some cases newly fail exactly one step, and put those cases in `near`."""
        watched_count: Int = self.watched_count
        last: Int = self.path.width - 1
        everyone: Word = EVERYONE
        kept: Int = 0
        n: Int
        i: Int
        for n in range(count):
            place: Int = self.found[n]
            twice: Word = self.padding if place == last else 0
            once: Word = twice
            for i in range(watched_count):
                failing: Word = self.path.failing[self.watched_rows[i], place]
                twice |= once & failing
                once |= failing
            near: Word = once ^ twice
            if dropped >= 0:
                near &= self.path.failing[dropped, place]
            elif once != everyone:
                self.matched += count_ones(once ^ everyone)
                self.errors += count_ones((once | self.classes[self.label, place]) ^ everyone)
            self.found[kept] = place
            self.near[kept] = near
            kept += near != 0
        return kept

    def _pass_others(self, step: Int, count: Int, dropped: Int) -> cython.void:
        """Put in `own` the cases of the found words that newly pass every other step."""
        everyone: Word = EVERYONE
        n: Int
        i: Int
        for n in range(count):
            self.own[n] = self.path.failing[dropped, self.found[n]] if dropped >= 0 else everyone
        if count and self.found[count - 1] == self.path.width - 1:
            self.own[count - 1] &= ~self.padding
        for i in range(self.watched_count):
            other: Int = self.watched[i]
            if other != step and (self.tighter[other] < 0 or self.tighter[other] == step):
                row: Int = self.watched_rows[i]
                for n in range(count):
                    self.own[n] &= ~self.path.failing[row, self.found[n]]

    def _charge(self, step: Int, count: Int) -> cython.void:
        """Count the `own` cases of the found words as barred by this step."""
        label: Int = self.label
        kept: Int = 0
        n: Int
        for n in range(count):
            own: Word = self.own[n]
            self.own[kept] = own
            self.own_errors[kept] = own & ~self.classes[label, self.found[n]]
            kept += own != 0
        cases: Word = 0
        errors: Word = 0
        for n in range(kept):
            cases += _ones(self.own[n])
            errors += _ones(self.own_errors[n])
        self._bar(step, self.barred[step] + cases, self.barred_errors[step] + errors)


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def _ones(word: Word) -> Word:
    """The number of set bits, by steps that vectorise, as `count_ones` does not."""
    word -= word >> 1 & ODD_BITS
    word = (word & ODD_PAIRS) + (word >> 2 & ODD_PAIRS)
    word = (word + (word >> 4)) & ODD_NIBBLES
    word += word >> 8
    word += word >> 16
    return (word + (word >> 32)) & 127
