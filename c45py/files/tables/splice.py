"""Joining many stretches of a text into a new one."""

import cython
import numpy as np

from c45py.core.arrays import LongArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Int, LongTable, Text, get_word, put_word
else:
    from c45py.core.machine import Bytes, Int, LongTable, Text, get_word, put_word


def spliced_rows(text: bytes, starts: LongArray, stops: LongArray) -> bytes:
    """A line for each row of `starts` and `stops`, with commas between its stretches of `text`."""
    size = int((stops - starts).sum()) + starts.size
    array = np.empty(size + 8, np.uint8)  # eight bytes are copied at a time
    source: Text = memoryview(text + bytes(8))
    result: Bytes = view(array)
    firsts: LongTable = view(starts)
    lasts: LongTable = view(stops)
    width: Int = starts.shape[1]
    end: Int = 0
    row: Int
    column: Int
    for row in range(len(firsts)):
        for column in range(width):
            length: Int = lasts[row, column] - firsts[row, column]
            done: Int = 0
            while done < length:
                put_word(result, end + done, get_word(source, firsts[row, column] + done))
                done += 8
            result[end + length] = ord(",") if column < width - 1 else ord("\n")
            end += length + 1
    return array[:size].tobytes()
