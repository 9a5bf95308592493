"""Release 8's logarithm."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, log
else:
    from c45py.core.machine import Double, Doubles, Int, log

LN_2 = cython.declare(Double, 0.69314718055994530942)
MOST_TABULATED = 1 << 16


def lg(x: Double) -> Double:
    """The logarithm to base 2, and 0 where there is none. `log2` would differ in the last bit."""
    return log(x) / LN_2 if x > 0 else 0.0


def tabulate_logarithms(cases: int) -> DoubleArray:
    """n·lg n for the small whole numbers, which most weights are."""
    array = np.empty(min(cases, MOST_TABULATED) + 1)
    products: Doubles = view(array)
    n: Int
    for n in range(len(products)):
        products[n] = n * lg(n)
    return array
