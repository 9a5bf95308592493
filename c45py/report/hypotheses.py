"""Hypotheses and cases as text."""

import numpy as np

from c45py.concepts.language import Description
from c45py.concepts.scales import Constraint, Interval
from c45py.core.arrays import SingleArray
from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema
from c45py.core.spelling import number_text, written_value

FREE = "?"
# With more attributes than this, a place in a tuple is too hard to match with its name.
MOST_IN_TUPLE = 10


def attributes_in_use(schema: Schema) -> dict[int, Attribute]:
    return {number: each for number, each in enumerate(schema.attributes) if each.kind is not Kind.IGNORED}


def constraint_text(constraint: Constraint, attribute: Attribute) -> str:
    """`red`, `{red, blue}`, `[1, 2.5]`, `(1, 2.5]` or `< 3`."""
    if isinstance(constraint, str):
        return constraint
    if not isinstance(constraint, Interval):
        return "{" + ", ".join(constraint) + "}"
    low, high = (None if end is None else number_text(end, attribute) for end in constraint[:2])
    includes_low, includes_high = constraint[2:]
    if low is None:
        return f"<{'=' * includes_high} {high}"
    if high is None:
        return f">{'=' * includes_low} {low}"
    if low == high:
        return low
    return f"{'[' if includes_low else '('}{low}, {high}{']' if includes_high else ')'}"


def case_values(values: SingleArray, schema: Schema) -> dict[int, str | float]:
    """The known ones, by attribute number."""
    return {
        number: attribute.values[int(values[number])] if attribute.values else written_value(values[number], attribute)
        for number, attribute in attributes_in_use(schema).items()
        if not np.isnan(values[number])
    }


def line_of(case: int, cases: Cases) -> int:
    return case + 1 if cases.lines is None else int(cases.lines[case])


class Notation:
    """The textbook's `(sunny, ?, strong)` for a few attributes, and `sky = sunny and wind = strong` for many."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.attributes = attributes_in_use(schema)
        self.in_tuples = len(self.attributes) <= MOST_IN_TUPLE

    def legend(self) -> str:
        names = ", ".join(attribute.name for attribute in self.attributes.values())
        return f"A hypothesis reads ({names}); {FREE} admits any value\n" if self.in_tuples else ""

    def hypothesis(self, description: Description) -> str:
        if not self.in_tuples:
            return " and ".join(self._condition(*item) for item in description.items()) or "any case"
        return (
            "("
            + ", ".join(constraint_text(description.get(n, FREE), each) for n, each in self.attributes.items())
            + ")"
        )

    def case(self, values: SingleArray) -> str:
        known = case_values(values, self.schema)
        return self.hypothesis(
            {
                n: value if isinstance(value, str) else number_text(values[n], self.attributes[n])
                for n, value in known.items()
            }
        )

    def _condition(self, attribute: int, constraint: Constraint) -> str:
        if isinstance(constraint, Interval):
            verb = "" if None in constraint[:2] else "= " if constraint.low == constraint.high else "in "
        else:
            verb = "= " if isinstance(constraint, str) else "in "
        return f"{self.attributes[attribute].name} {verb}{constraint_text(constraint, self.attributes[attribute])}"
