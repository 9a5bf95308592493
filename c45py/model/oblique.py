"""A tree whose tests may be weighted sums of continuous attributes."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from c45py.core.arrays import DoubleArray, SingleArray
from c45py.core.schema import Schema
from c45py.model.base import require
from c45py.model.summing import write_sums
from c45py.model.sums import Sums, Term, by_columns, widened, widened_schema
from c45py.model.tree_model import TreeModel, checked_tree, information_gains


class ObliqueModel(TreeModel):
    """A sum is unknown if any of its terms is."""

    kind = "oblique"
    sums: Sums

    @cached_property
    def test_schema(self) -> Schema:
        return widened_schema(self.schema, (_formula(self.sums.terms(n), self.schema) for n in range(self.sums.size)))

    def test_values(self, values: SingleArray) -> SingleArray:
        write_sums(self.sums, by_columns(values), summed := np.empty((self.sums.size, len(values)), np.float32), False)
        return widened(values, summed)

    @property
    def tested(self) -> set[int]:
        return {number for number in super().tested if number < len(self.schema.attributes)} | {
            *self.sums.attribute.tolist()
        }

    @property
    def importances(self) -> DoubleArray:
        gains = self.sums.shared_out(information_gains(self.tree, len(self.test_schema.attributes)))
        return gains / (float(gains.sum()) or 1.0)

    def parts(self) -> dict[str, Any]:
        return super().parts() | {f"sums' {name}": array for name, array in self.sums._asdict().items()}

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        sums = Sums._make(parts.pop(f"sums' {name}") for name in Sums._fields).checked(schema)
        require(np.all(sums.indicated < 0) and not sums.centre.any())
        return cls(schema=schema, tree=checked_tree(parts, widened_schema(schema, [""] * sums.size)), sums=sums)


def _formula(terms: list[Term], schema: Schema) -> str:
    """Such as `age - 0.25 * income`."""
    text = ""
    for term in terms:
        factor = "" if abs(term.coefficient) == 1 else f"{abs(term.coefficient):.15g} * "
        text += f" {'-' if term.coefficient < 0 else '+'} {factor}{schema.attributes[term.attribute].name}"
    return text.removeprefix(" + ").lstrip()
