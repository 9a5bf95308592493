"""Lines of shares between fixed pieces of text, made as fast as cases can be read."""

import cython

from c45py.core.buffers import Buffer

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, DoubleTable, Int, Ints, trunc
    from cython.cimports.c45py.core.text_buffer import Pieces, TextBuffer
else:
    from c45py.core.machine import Double, DoubleTable, Int, Ints, trunc
    from c45py.core.text_buffer import Pieces, TextBuffer


def join_lines(
    heads: Pieces, head_of: Ints, separators: Pieces, shares: DoubleTable, tails: Pieces, tail_of: Ints
) -> Buffer:
    """For each row: its head, each column's separator and share to six places, and its tail.

    The last of the separators stands for a share that is NaN.
    """
    columns: Int = len(separators.starts) - 2
    room: Int = len(head_of) * (len(separators.text) + len("0.123456") * columns)
    row: Int
    column: Int
    for row in range(len(head_of)):
        room += heads.width(head_of[row]) + tails.width(tail_of[row])
    text: TextBuffer = TextBuffer(room)
    with cython.nogil:
        for row in range(len(head_of)):
            text.put(heads, head_of[row])
            for column in range(columns):
                text.put(separators, column)
                share: Double = shares[row, column]
                if share == share:
                    text.put_decimal(trunc(max(0.0, min(share, 1.0)) * 1_000_000 + 0.5), 6, 0, 0)
                else:
                    text.put(separators, columns)
            text.put(tails, tail_of[row])
    return text.take()
