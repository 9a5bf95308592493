"""Fisher's exact test of whether a condition sorts right cases from wrong ones."""

import cython

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Single, exp, f32
else:
    from c45py.core.machine import Double, Doubles, Int, Single, exp, f32

# The divisor is convex in the cell, but for rounding far below RISING. So once it rises the terms only shrink,
# and a term that is this small a share of the sum, like all after it, cannot change the sum's 53 bits.
RISING = cython.declare(Double, 1e-3)
LOST_SHARE = cython.declare(Double, 1e-19)


def significance(factorials: Doubles, matched: Int, errors: Int, barred: Int, barred_errors: Int) -> Single:
    """For the cases that a rule matches, and those that one condition alone bars; `factorials` has ln n!."""
    total: Int = matched + barred
    major: Int = errors + barred_errors
    cell: Int = errors
    other_cell: Int = barred_errors
    if 2 * major <= total:
        major, cell, other_cell = total - major, matched - errors, barred - barred_errors
    minor: Int = total - major
    column: Int = matched
    if cell * minor <= (matched - cell) * major:
        column, cell = barred, other_cell

    dividend: Double = factorials[major] + factorials[minor] + factorials[column] + factorials[total - column]
    chance: Double = 0
    last: Double = 0
    a: Int
    for a in range(cell, min(column, major) + 1):
        divisor: Double = factorials[a] + factorials[column - a] + factorials[major - a]
        divisor = divisor + factorials[minor - column + a] + factorials[total]
        term: Double = exp(dividend - divisor)
        chance += term
        if a > cell and divisor > last + RISING and term <= chance * LOST_SHARE:
            break
        last = divisor
    return f32(chance)
