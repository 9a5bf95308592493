import math

import pytest

from c45py.core.cases import NO_LABEL
from c45py.core.schema import Kind


@pytest.fixture(scope="session")
def spelled():
    """Gives cases as rows of names and numbers, with None for an unknown, and the class last."""

    def cell(attribute, value):
        if math.isnan(value):
            return None
        return attribute.values[int(value)] if attribute.kind is Kind.NOMINAL else value

    def rows(cases):
        return [
            [*map(cell, cases.schema.attributes, values), None if label == NO_LABEL else cases.schema.classes[label]]
            for values, label in zip(cases.values.tolist(), cases.labels, strict=True)
        ]

    return rows


@pytest.fixture
def small_blocks(monkeypatch):
    """Cuts even a small file into many blocks, and gives them to threads at once."""
    monkeypatch.setattr("c45py.files.blocks.BLOCK_SIZE", 24)
    monkeypatch.setattr("c45py.core.workers.SECONDS_BEFORE_WORKERS", -1)
