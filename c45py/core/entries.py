"""An entry is one machine word, a key above a case's number: one instruction compares it, one moves it.

Compiled kernels take the same names from entries.pxd.
"""

from ctypes import c_float, c_uint32
from math import isnan


def make_entry(key: int, number: int) -> int:
    return key << 32 | number


def key_of(entry: int) -> int:
    return entry >> 32


def number_of(entry: int) -> int:
    return entry & 0xFFFFFFFF


def sort_key(value: float) -> int:
    """A float32 as 32 bits that sort as it does. NaN gives 0, which is below every number."""
    bits = c_uint32.from_buffer(c_float(value)).value
    return 0 if isnan(value) else bits ^ (0xFFFFFFFF if bits >> 31 else 0x80000000)


def key_value(key: int) -> float:
    return c_float.from_buffer(c_uint32(key ^ (0x80000000 if key >> 31 else 0xFFFFFFFF))).value
