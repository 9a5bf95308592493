"""A small tree of two-way tests, in which every case reaches just one leaf."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from typing import Any, Self

import numpy as np

from c45py.core.schema import Schema
from c45py.model.base import Model, require
from c45py.model.tree_model import TreeModel


class CompactModel(TreeModel):
    kind = "compact"
    size_unit = "leaf"
    is_plain = True
    others: Mapping[int, Callable[[], Model]] = field(default_factory=dict)
    """What makes the best tree within each of several sizes."""

    @property
    def size(self) -> int:
        return (self.tree.size + 1) // 2

    @property
    def by_size(self) -> Mapping[int, Model]:
        return {size: make() for size, make in self.others.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return super(CompactModel, replace(self, others={})).__reduce__()

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        tree = (model := super().from_parts(schema, parts)).tree
        require(np.array_equal(tree.branches, 2 * (tree.unknown_branch > 0)) and (tree.weight > 0).all())
        return model
