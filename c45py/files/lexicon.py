"""A memory of what each spelling in each column means, so that Python is asked only once."""

from typing import Any

import cython
import numpy as np

from c45py.core.arrays import scratch, view, with_room

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Text, Word, get_word
else:
    from c45py.core.machine import Flag, Int, Text, Word, get_word

FIRST_SLOT_BITS = 12
# A collision is a mispredicted branch, so the table is kept nearly empty.
SLOTS_PER_ENTRY = 8
# Past this it starts afresh, so that a stream of ever new spellings takes bounded memory.
MOST_KEY_WORDS = 1 << 22


@cython.final
@cython.cclass
class Lexicon:
    """A hash table from a column and a range of `text` to a value and a status.

    An entry's key is a run of `keys`: a word for the column and the length, and then the text, padded with zeros.
    Entries count from 1, and an empty slot holds 0.
    """

    def __init__(self) -> None:
        self.text: Text = memoryview(b"")
        self.keys = scratch(1 << FIRST_SLOT_BITS, np.uint64)
        self.starts, self.statuses, self.values = scratch(2, np.int32), scratch(1, np.int32), scratch(1, np.float32)
        self.count = self.status = 0
        self.value = 0.0
        self._make_slots(FIRST_SLOT_BITS)

    def recall(self, column: Int, start: Int, stop: Int) -> Flag:
        """Set `value` and `status`, if the spelling is known."""
        head: Word = (stop - start) << 32 | column
        first: Word = self._word(start, stop)
        code: Word = self._mixed(self._mixed(0, head), first)
        at: Int = start + 8
        while at < stop:
            code = self._mixed(code, self._word(at, stop))
            at += 8
        slot: Int = code >> self.shift
        while self.slots[slot]:
            entry: Int = self.slots[slot]
            key: Int = self.starts[entry]
            if self.keys[key] == head and self.keys[key + 1] == first:
                at, key = start + 8, key + 2
                while at < stop and self.keys[key] == self._word(at, stop):
                    at, key = at + 8, key + 1
                if at >= stop:
                    self.value, self.status = self.values[entry], self.statuses[entry]
                    return True
            slot = (slot + 1) & (len(self.slots) - 1)
        return False

    def _word(self, at: Int, stop: Int) -> Word:
        one: Word = 1
        half: Int = 4 * min(stop - at, 8)  # a shift by all 64 bits at once is undefined
        return get_word(self.text, at) & (one << half << half) - 1

    def _mixed(self, code: Word, word: Word) -> Word:
        golden_ratio: Word = 0x9E3779B97F4A7C15
        whole_word: Word = 0xFFFFFFFFFFFFFFFF
        return (code ^ code >> 32 ^ word) * golden_ratio & whole_word

    def remember(self, column: Int, start: Int, stop: Int) -> Int:
        """Keep the present `value` and `status` for a spelling that is not yet known."""
        words: Int = 1 + max(1, (stop - start + 7) // 8)
        if self.starts[self.count + 1] + words > MOST_KEY_WORDS:
            self.count = 0
            self._make_slots(FIRST_SLOT_BITS)
            return 0
        self.count += 1
        key: Int = self.starts[self.count]
        if key + words > len(self.keys):
            self.keys = _resized(self.keys, 2 * (key + words))
        self.keys[key] = (stop - start) << 32 | column
        i: Int
        for i in range(1, words):
            self.keys[key + i] = self._word(start + 8 * (i - 1), stop)
        self.starts[self.count + 1] = key + words
        self.values[self.count], self.statuses[self.count] = self.value, self.status
        self._place(self.count)
        if self.count + 2 == len(self.starts):
            self._make_slots(65 - self.shift)
        return 0

    def _place(self, entry: Int) -> cython.void:
        code: Word = 0
        key: Int
        for key in range(self.starts[entry], self.starts[entry + 1]):
            code = self._mixed(code, self.keys[key])
        slot: Int = code >> self.shift
        while self.slots[slot]:
            slot = (slot + 1) & (len(self.slots) - 1)
        self.slots[slot] = entry

    def _make_slots(self, bits: Int) -> Int:
        self.slots = scratch(1 << bits, np.int32)
        self.shift = 64 - bits
        room = len(self.slots) // SLOTS_PER_ENTRY
        self.starts, self.statuses = _resized(self.starts, room), _resized(self.statuses, room)
        self.values = _resized(self.values, room)
        entry: Int
        for entry in range(1, self.count + 1):
            self._place(entry)
        return 0


def _resized(items: Any, room: int) -> Any:
    return view(with_room(np.asarray(items), room))
