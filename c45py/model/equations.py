"""Linear equations, with figures so round that they can be printed in full."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from c45py.core.schema import Attribute, Schema
from c45py.model.sums import Term

# float32 cells tell no more of a target than this share of its spread.
FINEST_SHARE = 1e-6


class Equation(NamedTuple):
    """The intercept, plus each term's coefficient × its number. An unknown number counts as the term's centre."""

    intercept: float
    terms: Sequence[Term] = ()


def is_measured_from_centre(attribute: Attribute) -> bool:
    """Whether a term's number is the distance from its centre, since 0 is far from every value or is no value."""
    return bool(attribute.origin or attribute.date_format)


def number_at_centre(term: Term, schema: Schema) -> float:
    return 0 if is_measured_from_centre(schema.attributes[term.attribute]) else term.centre


def rounded(number: float, tolerance: float) -> float:
    """To the fewest decimal places that can move it by no more than this."""
    return round(number, -math.floor(math.log10(2 * tolerance))) + 0.0 if tolerance > 0 else number


def round_centre(mean: float, tolerance: float, attribute: Attribute) -> float:
    """Of values that are held less their origin."""
    return rounded(mean + attribute.origin, max(tolerance, 0.5 * bool(attribute.date_format))) - attribute.origin


def round_equation(
    level: float, terms: Sequence[Term], means: Sequence[float], tolerance: float, schema: Schema
) -> Equation:
    """The one that gives `level` at the terms' `means`. Rounding each figure moves its answers by the `tolerance`.

    Each term comes with the spread of its number as its `part`.
    """
    intercept, kept = level, []
    for term, mean in zip(terms, means, strict=True):
        if coefficient := rounded(term.coefficient, tolerance / (term.part or 1)):
            intercept -= coefficient * (mean - term.centre + number_at_centre(term, schema))
            kept.append((term._replace(coefficient=coefficient), mean))
    groups = [list(group) for _, group in groupby(kept, lambda pair: pair[0].attribute)]
    spreads = list(map(_spread, groups))
    shared = [
        term._replace(part=spread / len(group) / (sum(spreads) or 1))
        for group, spread in zip(groups, spreads, strict=True)
        for term, _ in group
    ]
    return Equation(rounded(intercept, tolerance), shared)


def _spread(terms: list[tuple[Term, float]]) -> float:
    """Of what one attribute's terms add, from each with its mean."""
    if (first := terms[0][0]).indicated < 0:
        return abs(first.coefficient) * first.part
    mean, square = (sum(term.coefficient**power * share for term, share in terms) for power in (1, 2))
    return math.sqrt(max(square - mean**2, 0))
