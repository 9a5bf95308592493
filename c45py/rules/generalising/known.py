"""The counts for rules that have been met before. As they lose conditions, many leaves' rules become one."""

import cython
import numpy as np

from c45py.core.arrays import AnyArray, LongArray, WordArray, scratch, view
from c45py.rules.forest import Forest

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Word, Words, WordTable
    from cython.cimports.c45py.rules.generalising.path import RulePath
else:
    from c45py.core.machine import Flag, Int, Word, Words, WordTable
    from c45py.rules.generalising.path import RulePath

MOST_SLOTS = 1 << 18


@cython.final
@cython.cclass
class KnownCounts:
    """A hash table, in which a new rule takes the slot of an old one.

    A rule's key is the sum of 96 random bits for its class and for each condition (Zobrist hashing). Two rules share
    one far less often than memory fails.
    """

    def __init__(self, forest: Forest, path: RulePath, class_count: int) -> None:
        self.path = path
        self.node_keys: WordTable = view(_keys(forest.identities(release8=False)))
        self.class_keys: WordTable = view(_keys(~np.arange(class_count, dtype=np.int64)))
        self.slots: WordTable = scratch((min(MOST_SLOTS, 1 << forest.nodes.size.bit_length()), 3), np.uint64)
        self.rule_key: Words = scratch(2, np.uint64)
        self.key: Words = scratch(2, np.uint64)
        self.matched = self.errors = 0

    def start(self, label: Int) -> cython.void:
        """Turn to a rule for this class, with no step yet."""
        half: Int
        for half in range(2):
            self.rule_key[half] = self.class_keys[label, half]

    def add(self, step: Int) -> cython.void:
        half: Int
        for half in range(2):
            self.rule_key[half] += self.node_keys[self.path.nodes[step], half]

    def recall(self, step: Int, looser: Int) -> Flag:
        """Whether `matched` and `errors` are known for the rule if this step gives way to a looser one, or to −1."""
        slot: Int = self._slot(step, looser)
        self.matched, self.errors = self.slots[slot, 2] >> 32, self.slots[slot, 2] & 0x7FFFFFFF
        return self.slots[slot, 0] == self.key[0] and self.slots[slot, 1] == self.key[1]

    def keep(self, step: Int, looser: Int, matched: Word, errors: Word) -> cython.void:
        slot: Int = self._slot(step, looser)
        self.slots[slot, 0], self.slots[slot, 1], self.slots[slot, 2] = self.key[0], self.key[1], matched << 32 | errors

    def _slot(self, step: Int, looser: Int) -> Int:
        half: Int
        for half in range(2):
            self.key[half] = self.rule_key[half] - self.node_keys[self.path.nodes[step], half]
            if looser >= 0:
                self.key[half] += self.node_keys[self.path.nodes[looser], half]
        return self.key[0] & (len(self.slots) - 1)


def _keys(numbers: LongArray) -> WordArray:
    """For each, 48 bits of the first two draws of SplitMix64 from that seed. NumPy's generators are slow to import."""
    bits: AnyArray = numbers.view(np.uint64)[:, None] + np.array([1, 2], np.uint64) * 0x9E3779B97F4A7C15
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    keys: WordArray = (bits ^ bits >> 31) >> 16
    return keys
