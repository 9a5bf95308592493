"""Counting a version space without listing it.

Each way that S can widen is an axis (see `Language.levels`), and a hypothesis is a level on each. A negative
rules out the hypotheses that reach its levels on every axis. What is left is cut into boxes, and measured.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from c45py.core.arrays import AnyArray
from c45py.core.bitsets import packed


class Box(NamedTuple):
    """The hypotheses whose level on each axis is from `lows` up to but not including `highs`."""

    lows: tuple[int, ...]
    highs: tuple[int, ...]
    size: int


def boxes(heights: list[int], negatives: AnyArray) -> Iterator[Box]:
    """Boxes that hold each consistent hypothesis once. `negatives` has a column of levels for each."""
    needs = [[(axis, level) for axis, level in enumerate(levels) if level] for levels in negatives.T.tolist()]
    # For an axis and a level, a bit for each negative that a hypothesis under that level may still cover.
    under = {(axis, level): _bits(negatives[axis] < level) for axis, level in {n for need in needs for n in need}}
    whole = Box((0,) * len(heights), tuple(height + 1 for height in heights), prod(height + 1 for height in heights))
    waiting = [(whole, (1 << len(needs)) - 1)]
    while waiting:
        (lows, highs, size), threats = box_and_threats = waiting.pop()
        if not threats:
            yield box_and_threats[0]
            continue
        # A hypothesis escapes the first negative on one axis, having failed to on those before.
        for axis, level in needs[(threats & -threats).bit_length() - 1]:
            if lows[axis] < level:
                escaping = size // (highs[axis] - lows[axis]) * (level - lows[axis])
                waiting.append((Box(lows, _with(highs, axis, level), escaping), threats & under[axis, level]))
                lows, size = _with(lows, axis, level), size - escaping


def _with(levels: tuple[int, ...], axis: int, level: int) -> tuple[int, ...]:
    return (*levels[:axis], level, *levels[axis + 1 :])


def _bits(flags: AnyArray) -> int:
    return int.from_bytes(packed(flags).astype("<u8").tobytes(), "little")
