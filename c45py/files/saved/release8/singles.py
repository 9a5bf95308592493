"""A float32 as the 32 bits that a saved model holds. Compiled kernels take the same names from singles.pxd."""

from ctypes import c_float, c_uint32


def bits_of(figure: float) -> int:
    return c_uint32.from_buffer(c_float(figure)).value


def single_of(bits: int) -> float:
    return c_float.from_buffer(c_uint32(bits)).value
