"""Cutting the lines of a basket file into items, and numbering each different spelling."""

from itertools import pairwise

import cython

from c45py.core.buffers import Buffer, grown, zeros

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, Ints, Text, Word
else:
    from c45py.core.machine import Bytes, Flag, Int, Ints, Text, Word

# What a byte means. Those from SEPARATOR on end an item.
BLANK = cython.declare(Int, 1)
SEPARATOR = cython.declare(Int, 2)
LINE_END = cython.declare(Int, 3)
QUOTE = cython.declare(Int, 34)

MIXER = cython.declare(Word, 0x9E3779B1)
LOW_32_BITS = cython.declare(Word, 0xFFFFFFFF)


class UnclosedQuoteError(Exception):
    """Its argument is the position of the end of the line."""


@cython.final
@cython.cclass
class BasketScanner:
    """Scans a text that ends with a line end. An item keeps its quotes, and any blanks that follow it."""

    text: Text
    roles: Bytes
    skipped: Int  # cells at the start of each line
    by_blanks: Flag  # whether a run of separators is one
    items: Ints
    starts: Ints
    basket_count: Int
    spans: Ints  # where each spelling first starts, and its length
    spelling_count: Int
    slots: Ints  # a hash table of the spellings' numbers plus 1
    slot_bits: Int

    def __init__(self, text: bytes, separators: bytes, skipped: int = 0) -> None:
        self.text, self.skipped, self.by_blanks = memoryview(text), skipped, b" " in separators
        self.roles = zeros(256, "B")
        for role, members in (BLANK, b" \t"), (SEPARATOR, separators), (LINE_END, b"\r\n"):
            for byte in members:
                self.roles[byte] = role
        self.items = zeros(len(text) // 2, "i")
        self.starts = zeros(len(text) // 2 + 1, "i")
        self.spans = zeros(1024, "i")
        self.basket_count = self.spelling_count = 0
        self.slot_bits = 12
        self.slots = zeros(1 << self.slot_bits, "i")

    def spellings(self) -> list[bytes]:
        """Scan the text, and give the different items in the order in which they first came."""
        with cython.nogil:
            self._scan()
        text = memoryview(self.text)
        spans = memoryview(self.spans)[: 2 * self.spelling_count].tolist()
        return [bytes(text[start : start + size]) for start, size in zip(spans[::2], spans[1::2], strict=True)]

    def lines(self) -> list[list[int]]:
        """The spellings' numbers on each line that has any, with their repeats."""
        starts = memoryview(self.starts)[: self.basket_count + 1].tolist()
        return [memoryview(self.items)[start:stop].tolist() for start, stop in pairwise(starts)]

    def baskets(self, numbers: Ints) -> tuple[Buffer, Buffer]:
        """The items and starts, with `numbers[spelling]` for each item: once in a basket, and not if -1."""
        last_start: Ints = zeros(len(numbers), "i")
        kept: Int = 0
        written: Int = 0
        start: Int = 0
        basket: Int
        i: Int
        for basket in range(self.basket_count):
            stop: Int = self.starts[basket + 1]
            for i in range(start, stop):
                item: Int = numbers[self.items[i]]
                if item >= 0 and last_start[item] != basket + 1:
                    last_start[item] = basket + 1
                    self.items[written] = item
                    written += 1
            start = stop
            if written > self.starts[kept]:
                kept += 1
                self.starts[kept] = written
        return memoryview(self.items)[:written], memoryview(self.starts)[: kept + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _scan(self) -> Int:
        at: Int = self._past_skipped(0)
        count: Int = 0
        while at < len(self.text):
            role: Int = self.roles[self.text[at]]
            if not role:
                start: Int = at
                if self.text[at] == QUOTE:
                    at = self._past_quotes(at)
                while self.roles[self.text[at]] < SEPARATOR:
                    at += 1
                self.items[count] = self._number(start, at - start)
                count += 1
                role = self.roles[self.text[at]]
            at += 1
            if role == LINE_END:
                if count > self.starts[self.basket_count]:
                    self.basket_count += 1
                    self.starts[self.basket_count] = count
                if self.skipped and at < len(self.text):
                    at = self._past_skipped(at)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _past_skipped(self, at: Int) -> Int:
        left: Int = self.skipped
        while left and self.roles[self.text[at]] != LINE_END:
            while self.roles[self.text[at]] == (SEPARATOR if self.by_blanks else BLANK):
                at += 1
            at = self._past_quotes(at)
            while self.roles[self.text[at]] < SEPARATOR:
                at += 1
            at += self.roles[self.text[at]] == SEPARATOR
            left -= 1
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _past_quotes(self, at: Int) -> Int:
        while self.text[at] == QUOTE:  # a doubled quote closes and opens again
            at += 1
            while self.text[at] != QUOTE:
                if self.roles[self.text[at]] == LINE_END:
                    with cython.gil:
                        raise UnclosedQuoteError(at)
                at += 1
            at += 1
        return at

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _number(self, start: Int, size: Int) -> Int:
        slot: Int = self._slot(start, size)
        return self.slots[slot] - 1 if self.slots[slot] else self._add(slot, start, size)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(self, start: Int, size: Int) -> Int:
        """The slot that holds this spelling, or else the free one where it belongs."""
        code: Word = 0
        i: Int
        for i in range(start, start + size):
            code = (code ^ self.text[i]) * MIXER & LOW_32_BITS
        slot: Int = code >> (32 - self.slot_bits)
        while self.slots[slot]:
            span: Int = 2 * (self.slots[slot] - 1)
            if self.spans[span + 1] == size:
                i = 0
                while i < size and self.text[self.spans[span] + i] == self.text[start + i]:
                    i += 1
                if i == size:
                    break
            slot = (slot + 1) & (len(self.slots) - 1)
        return slot

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _add(self, slot: Int, start: Int, size: Int) -> Int:
        number: Int = self.spelling_count
        self.spans[2 * number], self.spans[2 * number + 1] = start, size
        self.slots[slot] = self.spelling_count = number + 1
        if 2 * self.spelling_count == len(self.spans):
            with cython.gil:
                self._grow()
        return number

    def _grow(self) -> None:
        self.spans = grown(self.spans, 0)
        self.slot_bits += 2
        self.slots = zeros(1 << self.slot_bits, "i")
        number: Int
        for number in range(self.spelling_count):
            self.slots[self._slot(self.spans[2 * number], self.spans[2 * number + 1])] = number + 1
