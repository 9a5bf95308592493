"""Release 8's logarithm."""

import cython

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, log
else:
    from c45py.core.machine import Double, log

LN_2 = cython.declare(Double, 0.69314718055994530942)


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def lg(x: Double) -> Double:
    """The logarithm to base 2, and 0 where there is none. `log2` would differ in the last bit."""
    return log(x) / LN_2 if x > 0 else 0.0
