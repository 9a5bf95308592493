"""Predictions as CSV or JSON, a batch at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from c45py.core.text import as_bytes
from c45py.export.lines import Pieces, join_lines
from c45py.export.spreadsheet import csv_cell
from c45py.model.predictions import Predictions

if TYPE_CHECKING:
    from c45py.export.explanations import Explanations

RuleName: TypeAlias = int | None
"""A rule's number, or None for the default class."""

REMEMBERED_TAILS = 1 << 16


class Layout(ABC):
    """A line is a head with the class, then shares after their separators, then a tail with any rule and reason."""

    missing: bytes
    closing: bytes
    skipped: int
    """So many bytes of the first line only join it to the line before."""

    def __init__(self, classes: Sequence[str], rules: Sequence[RuleName] | None, explained: bool) -> None:
        """`rules` names each place that `Predictions.rules` can hold. It is None if there are probabilities."""
        self.classes, self.rules, self.explained = classes, rules, explained
        self._heads = Pieces([as_bytes(self.head(name)) for name in classes])
        self._separators = [as_bytes(separator) for separator in self.separators()]
        self._tail = lru_cache(REMEMBERED_TAILS)(lambda rule, reason: as_bytes(self.tail(rule, reason)))

    def lines(self, predictions: Predictions, explanations: "Explanations | None") -> memoryview:
        shares = np.empty((len(predictions.labels), len(self._separators)))
        shares[:, 0] = predictions.confidence
        if predictions.probabilities is not None:
            shares[:, 1:] = predictions.probabilities
        keys = explanations.chosen if explanations else predictions.rules
        keys = np.zeros_like(predictions.labels) if keys is None else keys
        used = np.bincount(keys) > 0
        tails = [
            self._tail(self.rules and self.rules[key], explanations and explanations.texts[key])
            for key in np.flatnonzero(used).tolist()
        ]
        chosen = (np.cumsum(used, dtype=np.int32) - 1)[keys]
        return join_lines(
            self._heads, predictions.labels, self._separators, shares, self.missing, Pieces(tails), chosen
        )

    @abstractmethod
    def opening(self) -> str: ...

    @abstractmethod
    def head(self, name: str) -> str: ...

    @abstractmethod
    def separators(self) -> list[str]: ...

    @abstractmethod
    def tail(self, rule: RuleName, reason: str | None) -> str: ...


class CsvLayout(Layout):
    missing = closing = b""
    skipped = 0

    def opening(self) -> str:
        details = ["rule"] if self.rules else [csv_cell(f"p({name})") for name in self.classes]
        return ",".join(["class", "confidence", *details, *["explanation"] * self.explained]) + "\n"

    def head(self, name: str) -> str:
        return csv_cell(name)

    def separators(self) -> list[str]:
        return [","] * (1 if self.rules else 1 + len(self.classes))

    def tail(self, rule: RuleName, reason: str | None) -> str:
        cells = [""]
        if self.rules:
            cells.append("default" if rule is None else str(rule))
        if reason is not None:
            cells.append(csv_cell(reason))
        return ",".join(cells) + "\n"


class JsonLayout(Layout):
    missing = b"null"
    closing = b"\n]}\n"
    skipped = len(",")

    def opening(self) -> str:
        return f'{{"classes": {_json(self.classes)}, "predictions": ['

    def head(self, name: str) -> str:
        return f',\n  {{"class": {_json(name)}'

    def separators(self) -> list[str]:
        confidence = ', "confidence": '
        return [confidence] if self.rules else [confidence, ', "probabilities": [', *[", "] * (len(self.classes) - 1)]

    def tail(self, rule: RuleName, reason: str | None) -> str:
        details = f', "rule": {_json(rule)}' if self.rules else "]"
        return details + ("}" if reason is None else f', "explanation": {_json(reason)}}}')


LAYOUTS: dict[str, type[CsvLayout | JsonLayout]] = {"csv": CsvLayout, "json": JsonLayout}


def _json(value: object) -> str:
    import json

    return json.dumps(value)
