"""A tree as release 8 prints it."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.core.run import NoteObserver, ignore
from c45py.core.schema import Attribute, Schema
from c45py.core.spelling import number_text
from c45py.core.text import as_bytes
from c45py.model import conditions
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, IntTable, Single
    from cython.cimports.c45py.core.text_buffer import Pieces, TextBuffer
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Flag, Int, Ints, IntTable, Single
    from c45py.core.text_buffer import Pieces, TextBuffer
    from c45py.model.nodes import Nodes

THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)

PAGE_WIDTH = cython.declare(Int, 80)
MOST_SUBTREES = cython.declare(Int, 99)
CHUNK_BYTES = cython.declare(Int, 1 << 18)

# The first of the pieces. The classes, the attributes and their values follow.
RELATIONS = (" = ", " <= ", " > ", " in {", " not in {", " is known", " is unknown")
MARKS = ("\n", "|   ", " ", *RELATIONS, "}", "[", "]", ",", ":", " (", "/", ")", "[S??]")
NEW_LINE = cython.declare(Int, MARKS.index("\n"))
INDENT = cython.declare(Int, MARKS.index("|   "))
SPACE = cython.declare(Int, MARKS.index(" "))
EQUALS = cython.declare(Int, MARKS.index(" = "))
AT_MOST = cython.declare(Int, MARKS.index(" <= "))
ABOVE = cython.declare(Int, MARKS.index(" > "))
OPEN_GROUP = cython.declare(Int, MARKS.index(" in {"))
OPEN_OTHERS = cython.declare(Int, MARKS.index(" not in {"))
IS_KNOWN = cython.declare(Int, MARKS.index(" is known"))
IS_UNKNOWN = cython.declare(Int, MARKS.index(" is unknown"))
CLOSE_GROUP = cython.declare(Int, MARKS.index("}"))
OPEN_BOUNDS = cython.declare(Int, MARKS.index("["))
CLOSE_BOUNDS = cython.declare(Int, MARKS.index("]"))
COMMA = cython.declare(Int, MARKS.index(","))
COLON = cython.declare(Int, MARKS.index(":"))
OPEN_WEIGHTS = cython.declare(Int, MARKS.index(" ("))
SLASH = cython.declare(Int, MARKS.index("/"))
CLOSE_WEIGHTS = cython.declare(Int, MARKS.index(")"))
LEFT_OUT = cython.declare(Int, MARKS.index("[S??]"))
FIRST_CLASS = cython.declare(Int, len(MARKS))


def tree_text(
    tree: Tree,
    schema: Schema,
    *,
    node: int = 0,
    whole: bool = False,
    plain: bool = False,
    note: NoteObserver = ignore,
    title: str = "Decision Tree",
    leaves: Mapping[int, str] | None = None,
) -> Iterator[bytes]:
    """The tree below a node in chunks, from the title to the empty line that ends it.

    Parts too wide for the page are broken off, unless `whole`. If some are left out, `note` is told.
    A `plain` leaf has its class's share in place of its errors. A leaf that is among `leaves` has that text instead.
    """
    printer = TreePrinter(tree, schema, whole, plain, leaves)
    yield f"{title}:\n".encode()
    yield from printer.chunks(node)
    for number, root in enumerate(printer.subtrees, 1):  # which gains more as these are printed
        yield b"\n\nSubtree [S%d]\n" % number
        yield from printer.chunks(root)
    yield b"\n"
    if printer.left_out:
        note(f"the report leaves out the subtrees past S{MOST_SUBTREES}; `c45py export --to text` shows the whole tree")


@cython.final
@cython.cclass
class TreePrinter:
    subtrees = cython.declare(list[int], visibility="readonly")
    left_out = cython.declare(Flag, visibility="readonly")
    whole: Flag
    plain: Flag
    release8: Flag
    attributes: tuple[Attribute, ...]
    leaves: Any
    nodes: Nodes
    pieces: Pieces
    text: TextBuffer
    names: Ints  # each attribute's piece, which its values follow
    waiting: IntTable  # a test, a branch and a depth for each line still to come, the next one last
    waiting_count: Int

    def __init__(self, tree: Tree, schema: Schema, whole: bool, plain: bool, leaves: Mapping[int, str] | None) -> None:
        pieces = [*MARKS, *schema.classes]
        sizes = [1 + len(attribute.values) for attribute in schema.attributes]
        self.names = view(np.array(list(accumulate(sizes, initial=len(pieces))), np.int32))
        for attribute in schema.attributes:
            pieces += attribute.name, *attribute.values
        self.pieces, self.text = Pieces(pieces), TextBuffer(4096)
        self.nodes, self.leaves = Nodes(tree), leaves
        self.waiting, self.waiting_count = scratch((tree.size, 3), np.int32), 0
        self.subtrees, self.left_out, self.whole, self.plain = [], False, whole, plain
        self.release8, self.attributes = schema.release8, schema.attributes

    def chunks(self, root: int) -> Iterator[bytes]:
        """The lines from one root down, without the subtrees that are broken off."""
        self._node(root, 0)
        while self.waiting_count:
            self._fill()
            yield bytes(self.text.take())
        yield bytes(self.text.take()) + b"\n"

    @cython.cfunc
    def _fill(self) -> cython.void:
        while self.waiting_count and self.text.size < CHUNK_BYTES:
            self.waiting_count -= 1
            test: Int = self.waiting[self.waiting_count, 0]
            branch: Int = self.waiting[self.waiting_count, 1]
            depth: Int = self.waiting[self.waiting_count, 2]
            if self.nodes.kind[test] == THRESHOLD:
                self._threshold(test, branch, depth)
            elif self.nodes.kind[test] != GROUPS:
                self._value(test, branch, depth)
            elif not self._group(test, branch, depth):
                continue
            if self.plain and self.nodes.tree.is_lighter_branch_for_unknowns(test, branch):
                self.text.put_bytes(b"" if self._condition(test, branch).has_no_values else b" or unknown")
            self.text.put(self.pieces, COLON)
            self._node(self.nodes.first_child[test] + branch, depth + 1)

    def _condition(self, test: Int, branch: Int) -> conditions.Condition:
        return conditions.Condition(self.nodes.tree.test(test), branch)

    @cython.cfunc
    def _node(self, node: Int, depth: Int) -> cython.void:
        if not self.nodes.branches[node]:
            self._leaf(node)
        elif self.whole or not depth or self._fits(node, depth):
            # The branches that end in a leaf are printed first.
            self._await(node, depth, False)
            self._await(node, depth, True)
        elif len(self.subtrees) < MOST_SUBTREES or not self.release8:
            self.subtrees.append(node)
            self.text.put_bytes(b"[S%d]" % len(self.subtrees))
        else:
            self.left_out = True
            self.text.put(self.pieces, LEFT_OUT)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _await(self, test: Int, depth: Int, leaves: Flag) -> cython.void:
        branch: Int
        for branch in range(self.nodes.branches[test] - 1, -1, -1):
            if (self.nodes.branches[self.nodes.first_child[test] + branch] == 0) == leaves:
                self.waiting[self.waiting_count, 0] = test
                self.waiting[self.waiting_count, 1] = branch
                self.waiting[self.waiting_count, 2] = depth
                self.waiting_count += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _fits(self, test: Int, depth: Int) -> Flag:
        """Release 8's rough measure. It takes a group for the one value that has the branch's number."""
        name: Int = self.names[self.nodes.attribute[test]]
        room: Int = PAGE_WIDTH - 4 * depth - self.pieces.width(name) - 4
        branch: Int
        for branch in range(self.nodes.branches[test]):
            child: Int = self.nodes.first_child[test] + branch
            width: Int = 5 if self.nodes.kind[test] == THRESHOLD else 1 + self.pieces.width(name + 1 + branch)
            if not self.nodes.branches[child]:
                width += self.pieces.width(FIRST_CLASS + self.nodes.label[child]) + 6
            if width > room:
                return False
        return True

    @cython.cfunc
    def _leaf(self, leaf: Int) -> cython.void:
        if self.leaves is not None:
            self.text.put_bytes(as_bytes(self.leaves[leaf]))
            return
        self.text.put(self.pieces, SPACE)
        self.text.put(self.pieces, FIRST_CLASS + self.nodes.label[leaf])
        self.text.put(self.pieces, OPEN_WEIGHTS)
        if self.plain:
            weight, own = float(self.nodes.weight[leaf]), float(self.nodes.class_weight(leaf, self.nodes.label[leaf]))
            self.text.put_bytes(f"{own / weight:.0%} of {round(weight, 1):,.1f}".removesuffix(".0").encode() + b")")
            return
        self.text.put_tenths(self.nodes.weight[leaf])
        if self.nodes.errors[leaf] > 0:
            self.text.put(self.pieces, SLASH)
            self.text.put_tenths(self.nodes.errors[leaf])
        self.text.put(self.pieces, CLOSE_WEIGHTS)

    @cython.cfunc
    def _start_line(self, test: Int, depth: Int, relation: Int) -> cython.void:
        self.text.put(self.pieces, NEW_LINE)
        self.text.repeat(self.pieces, INDENT, depth)
        self.text.put(self.pieces, self.names[self.nodes.attribute[test]])
        self.text.put(self.pieces, relation)

    @cython.cfunc
    def _threshold(self, test: Int, branch: Int, depth: Int) -> cython.void:
        if self.plain and self.nodes.tree.test(test).is_of_presence:
            self._start_line(test, depth, IS_UNKNOWN if branch else IS_KNOWN)
            return
        self._start_line(test, depth, ABOVE if branch else AT_MOST)
        self._cut(test, self.nodes.cut[test])
        self.text.repeat(self.pieces, SPACE, not self.plain)
        if self.nodes.lower[test] != self.nodes.upper[test]:
            self.text.put(self.pieces, OPEN_BOUNDS)
            self._cut(test, self.nodes.lower[test])
            self.text.put(self.pieces, COMMA)
            self._cut(test, self.nodes.upper[test])
            self.text.put(self.pieces, CLOSE_BOUNDS)

    @cython.cfunc
    def _cut(self, test: Int, cut: Single) -> cython.void:
        if self.release8:
            self.text.put_general(cut)
        else:
            self.text.put_bytes(number_text(cut, self.attributes[self.nodes.attribute[test]]).encode())

    @cython.cfunc
    def _value(self, test: Int, value: Int, depth: Int) -> cython.void:
        self._start_line(test, depth, EQUALS)
        self.text.put(self.pieces, self.names[self.nodes.attribute[test]] + 1 + value)

    @cython.cfunc
    def _group(self, test: Int, branch: Int, depth: Int) -> Flag:
        """Print a group's line, or say that it is empty and has none."""
        negated: Flag = self.plain and self._condition(test, branch).is_the_rest
        branch = 1 - branch if negated else branch
        first: Int = self._next_member(test, branch, 0)
        if first < 0:
            if self.plain:
                self._start_line(test, depth, IS_KNOWN if negated else IS_UNKNOWN)
            return self.plain
        value: Int = self._next_member(test, branch, first + 1)
        if value < 0 and not negated:
            self._value(test, first, depth)
            return True
        name: Int = self.names[self.nodes.attribute[test]]
        self._start_line(test, depth, OPEN_OTHERS if negated else OPEN_GROUP)
        self.text.put(self.pieces, name + 1 + first)
        margin: Int = self.pieces.width(name) + self.pieces.width(OPEN_OTHERS if negated else OPEN_GROUP)
        used: Int = margin + self.pieces.width(name + 1 + first) + 1
        while value >= 0:
            self.text.put(self.pieces, COMMA)
            if used + self.pieces.width(name + 1 + value) + 11 > PAGE_WIDTH:
                self.text.put(self.pieces, NEW_LINE)
                self.text.repeat(self.pieces, INDENT, depth)
                self.text.repeat(self.pieces, SPACE, margin)
                used = margin
            self.text.put(self.pieces, name + 1 + value)
            used += self.pieces.width(name + 1 + value) + 1
            value = self._next_member(test, branch, value + 1)
        self.text.put(self.pieces, CLOSE_GROUP)
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def _next_member(self, test: Int, branch: Int, least: Int) -> Int:
        """A group's first value from `least` on, or -1."""
        place: Int
        for place in range(self.nodes.groups_start[test] + least, self.nodes.groups_stop[test]):
            if self.nodes.groups[place] == branch:
                return place - self.nodes.groups_start[test]
        return -1
