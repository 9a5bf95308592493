"""Reading the fields of a saved model. Each is checked against the schema, since kernels trust what they are given."""

import cython
import numpy as np

from c45py.core.arrays import view
from c45py.files.saved.file_bytes import BLOCK_BYTES
from c45py.files.saved.release8 import format as saved
from c45py.files.saved.release8.format import CUT_SHORT, Misfit, Saved, value_counts
from c45py.model import conditions, tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Text, trailing_zeros
    from cython.cimports.c45py.files.saved.release8.singles import single_of
else:
    from c45py.core.machine import Flag, Int, Ints, Single, Text, trailing_zeros
    from c45py.files.saved.release8.singles import single_of

VALUE = cython.declare(Int, conditions.TestKind.VALUE)
THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)
NO_BRANCH = cython.declare(Int, tree.NO_BRANCH)
CONTINUOUS = cython.declare(Int, saved.CONTINUOUS)


@cython.final
@cython.cclass
class Records:
    """Reads on from `at`, and never past the last model's end."""

    def __init__(self, file: Saved, at: int) -> None:
        self.content, self.block_start = file.content, 0
        self.block: Text = memoryview(b"")
        self.at, self.end = at, file.end
        self.attributes = file.schema.attributes
        self.value_counts: Ints = view(np.array(value_counts(file.schema), np.int32))
        self.class_count = len(file.schema.classes)
        self.attribute = self.branches = 0

    def short(self) -> Int:
        """A 16-bit count or number, which is never negative."""
        at: Int = self._advance(2)
        if self.block[at + 1] >= 0x80:
            raise Misfit("a count in it is negative")
        return self.block[at] | self.block[at + 1] << 8

    def figure(self, finite: Flag = True) -> Single:
        at: Int = self._advance(4)
        high: Int = self.block[at + 2] | self.block[at + 3] << 8
        if finite and high & 0x7F80 == 0x7F80:
            raise Misfit("a figure in it is not a number")
        return single_of(self.block[at] | self.block[at + 1] << 8 | high << 16)

    def label(self) -> Int:
        label: Int = self.short()
        if label >= self.class_count:
            raise Misfit(f"it has more than {self.class_count} classes")
        return label

    def test(self, kind: Int) -> cython.void:
        """Read the `attribute` and `branches` of a test of this kind."""
        if not VALUE <= kind <= GROUPS:
            raise Misfit("it has a test of no known kind")
        self.attribute = self.short()
        self.branches = self.short()
        if self.attribute >= len(self.value_counts):
            raise Misfit(f"it tests attribute {self.attribute + 1} of {len(self.value_counts)}")
        values: Int = self.value_counts[self.attribute]
        if kind == THRESHOLD:
            if values != CONTINUOUS or self.branches != 2:
                raise Misfit(f"it tests `{self.attributes[self.attribute].name}` against a threshold")
        elif not 0 < self.branches <= values or (kind == VALUE and self.branches != values):
            raise Misfit(f"it has {self.branches} branches for values of `{self.attributes[self.attribute].name}`")

    def groups(self, branch_of: Ints, start: Int) -> cython.void:
        """Read the last test's value sets, as the branch that each value takes, into `branch_of` from `start`."""
        values: Int = self.value_counts[self.attribute]
        value: Int
        branch: Int
        byte: Int
        for value in range(values):
            branch_of[start + value] = NO_BRANCH
        for branch in range(self.branches):
            at: Int = self._advance((values >> 3) + 1)
            for byte in range((values >> 3) + 1):
                members: Int = self.block[at + byte]
                while members:
                    value = 8 * byte + trailing_zeros(members) - 1  # the file counts values from 1
                    if not 0 <= value < values or branch_of[start + value] != NO_BRANCH:
                        raise Misfit(f"it groups other values of `{self.attributes[self.attribute].name}`")
                    branch_of[start + value] = branch
                    members &= members - 1

    def _advance(self, size: Int) -> Int:
        """Pass so many bytes, and return where they start in the block."""
        at: Int = self.at - self.block_start
        if at < 0 or at + size > len(self.block):
            self._read_block(size)
            at = 0
        self.at += size
        return at

    def _read_block(self, size: Int) -> cython.void:
        self.block = memoryview(self.content.read(self.at, min(self.at + max(size, BLOCK_BYTES), self.end)))
        self.block_start = self.at
        if len(self.block) < size:
            raise Misfit(CUT_SHORT)
