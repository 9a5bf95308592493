"""A rank is an item of a ranking: a case's position in the case order, and two flags about the value before its own.

Compiled kernels take the same names from ranks.pxd.
"""


def make_rank(position: int, flags: int) -> int:
    return position << 2 | flags


def make_flags(differs: int, is_candidate: int) -> int:
    return is_candidate << 1 | differs


def position_of(rank: int) -> int:
    return rank >> 2


def flags_of(rank: int) -> int:
    return rank & 3


def differs(rank: int) -> int:
    """1 if its value is not the one before."""
    return rank & 1


def is_candidate(rank: int) -> int:
    """1 if it differs by enough for a threshold to lie between them."""
    return rank >> 1 & 1
