"""A tree's nodes as release 8 saves them: each one before its children, little-endian and unpadded."""

from collections.abc import Iterator

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.core.schema import Schema
from c45py.files.saved.release8.format import value_counts
from c45py.model import conditions
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Int, Ints, put_word
    from cython.cimports.c45py.files.saved.release8.singles import bits_of
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Bytes, Int, Ints, put_word
    from c45py.files.saved.release8.singles import bits_of
    from c45py.model.nodes import Nodes

THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)
CHUNK_BYTES = cython.declare(Int, 1 << 18)


@cython.final
@cython.cclass
class TreeEncoder:
    nodes: Nodes
    value_counts: Ints
    waiting: Ints
    waiting_count: Int
    chunk: Bytes
    size: Int

    def __init__(self, tree: Tree, schema: Schema) -> None:
        self.nodes = Nodes(tree)
        counts = np.array(value_counts(schema), np.int32)
        self.value_counts = view(counts)
        self.waiting, self.waiting_count = scratch(tree.size, np.int32), 1
        grouping = tree.kind == GROUPS
        value_sets = tree.branches[grouping] * ((counts[tree.attribute[grouping]] >> 3) + 1)
        # A chunk ends with a whole node: under 40 bytes, but for its class weights and value sets.
        longest_node = 40 + 4 * len(schema.classes) + int(value_sets.max(initial=0))
        self.chunk, self.size = scratch(CHUNK_BYTES + longest_node, np.uint8), 0

    def chunks(self) -> Iterator[bytes]:
        while self.waiting_count:
            with cython.nogil:
                self._fill()
            yield bytes(memoryview(self.chunk)[: self.size])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _fill(self) -> cython.void:
        at: Int = 0
        i: Int
        while self.waiting_count and at < CHUNK_BYTES:
            self.waiting_count -= 1
            node: Int = self.waiting[self.waiting_count]
            at = self._put(at, self.nodes.kind[node] | self.nodes.label[node] << 16)
            at = self._put(at, bits_of(self.nodes.weight[node]))
            at = self._put(at, bits_of(self.nodes.errors[node]))
            at = self._put_class_weights(at, self.nodes.tally[node])
            branches: Int = self.nodes.branches[node]
            if branches:
                at = self._put(at, self.nodes.attribute[node] | branches << 16)
            if self.nodes.kind[node] == THRESHOLD:
                at = self._put(at, bits_of(self.nodes.cut[node]))
                at = self._put(at, bits_of(self.nodes.lower[node]))
                at = self._put(at, bits_of(self.nodes.upper[node]))
            elif self.nodes.kind[node] == GROUPS:
                at = self._put_value_sets(at, node)
            for i in range(branches):
                self.waiting[self.waiting_count + i] = self.nodes.first_child[node] + branches - 1 - i
            self.waiting_count += branches
        self.size = at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _put(self, at: Int, bits: Int) -> Int:
        """Put four bytes. The four after them become 0."""
        put_word(self.chunk, at, bits)
        return at + 4

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put_class_weights(self, at: Int, tally: Int) -> Int:
        end: Int = at + 4 * self.nodes.class_count
        i: Int
        for i in range((self.nodes.class_count + 1) // 2):
            put_word(self.chunk, at + 8 * i, 0)
        for i in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            self._put(at + 4 * self.nodes.tally_labels[i], bits_of(self.nodes.tally_weights[i]))
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put_value_sets(self, at: Int, node: Int) -> Int:
        set_size: Int = (self.value_counts[self.nodes.attribute[node]] >> 3) + 1
        end: Int = at + self.nodes.branches[node] * set_size
        place: Int
        for place in range(at, end):
            self.chunk[place] = 0
        for place in range(self.nodes.groups_start[node], self.nodes.groups_stop[node]):
            value: Int = place - self.nodes.groups_start[node] + 1  # the file counts values from 1
            if self.nodes.groups[place] >= 0:
                self.chunk[at + self.nodes.groups[place] * set_size + (value >> 3)] |= 1 << (value & 7)
        return end
