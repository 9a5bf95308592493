"""Predictions as CSV or JSON, a batch at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from c45py.core.arrays import view
from c45py.core.cases import Cases
from c45py.core.text_buffer import Pieces
from c45py.export.lines import join_lines
from c45py.export.spreadsheet import csv_cell
from c45py.export.wording import number_writer, probability_names
from c45py.model.base import Model
from c45py.model.predictions import Predictions

RuleName: TypeAlias = int | None
"""A rule's number, or None for the default class."""

Kept: TypeAlias = Mapping[str, Sequence[str]]
"""Columns of the input, by name, that go before the predictions."""

REMEMBERED_TAILS = 1 << 16


class PredictionLayout(ABC):
    """A line is a head with the class, then shares after their separators, then a tail with any rule and reason."""

    line_start: str
    missing: str
    closing: bytes
    skipped: int
    """So many bytes of the first line only join it to the line before."""

    def __init__(self, model: Model, explained: bool) -> None:
        self.classes = classes = model.classes
        self.outcome, self.has_confidence = model.outcome, model.has_confidence
        self.rules = [*range(1, model.size + 1), None] if model.kind == "rules" else None
        """The name of each place that `Predictions.rules` can hold, unless there are probabilities."""
        self.explained, self._explain = explained, None
        if explained:
            from c45py.export.explanations import explainer

            self._explain = explainer(model)
        self._number_texts = number_writer(model) if model.outcome == "prediction" else None
        self.gives_dates = model.outcome == "prediction" and bool(model.schema.target_attribute.date_format)
        self._head_texts = [self.head(name) for name in classes]
        self._heads = Pieces(self.line_start + head for head in self._head_texts)
        self._separators = Pieces([*self.separators() * self.has_confidence, self.missing])
        self._tail = lru_cache(REMEMBERED_TAILS)(self.tail)

    def lines(self, cases: Cases, predictions: Predictions, kept: Kept | None = None) -> memoryview:
        explanations = self._explain(cases.values, predictions) if self._explain else None
        shares = np.empty((len(predictions.labels), 1 if self.rules else 1 + len(self.classes)))
        shares[:, 0] = predictions.confidence
        if predictions.probabilities is not None:
            shares[:, 1:] = predictions.probabilities
        keys = explanations.chosen if explanations else predictions.rules
        keys = np.zeros_like(predictions.labels) if keys is None else keys
        used = np.bincount(keys) > 0
        tails = [
            self._tail(self.rules[key] if self.rules else None, explanations and explanations.texts[key])
            for key in np.flatnonzero(used).tolist()
        ]
        chosen = (np.cumsum(used, dtype=np.int32) - 1)[keys]
        heads, head_of = self._heads, predictions.labels
        if kept or predictions.numbers is not None:
            columns = [self.kept_cells(name, cells) for name, cells in (kept or {}).items()]
            rows = zip(*columns, self._each_head(predictions), strict=True)
            heads = Pieces(self.line_start + "".join(row) for row in rows)
            head_of = np.arange(len(head_of), dtype=np.int32)
        return join_lines(heads, view(head_of), self._separators, view(shares), Pieces(tails), view(chosen))

    def _each_head(self, predictions: Predictions) -> list[str]:
        if predictions.numbers is None or self._number_texts is None:
            return [self._head_texts[label] for label in predictions.labels.tolist()]
        return self.number_heads(self._number_texts(predictions.numbers))

    def fields(self) -> list[str]:
        details = ["rule"] if self.rules else self.probability_fields()
        return [self.outcome, *["confidence", *details] * self.has_confidence, *["explanation"] * self.explained]

    @abstractmethod
    def probability_fields(self) -> list[str]: ...

    @abstractmethod
    def kept_cells(self, name: str, cells: Sequence[str]) -> list[str]: ...

    @abstractmethod
    def opening(self, kept: Iterable[str] = ()) -> str: ...

    @abstractmethod
    def head(self, name: str) -> str: ...

    @abstractmethod
    def number_heads(self, texts: Iterable[str]) -> list[str]: ...

    @abstractmethod
    def separators(self) -> list[str]: ...

    @abstractmethod
    def tail(self, rule: RuleName, reason: str | None) -> str: ...


class CsvLayout(PredictionLayout):
    line_start, missing, closing = "", "", b""
    skipped = 0

    def probability_fields(self) -> list[str]:
        return probability_names(self.classes)

    def kept_cells(self, name: str, cells: Sequence[str]) -> list[str]:
        return [csv_cell(cell) + "," for cell in cells]

    def opening(self, kept: Iterable[str] = ()) -> str:
        return ",".join(map(csv_cell, [*kept, *self.fields()])) + "\n"

    def head(self, name: str) -> str:
        return csv_cell(name)

    def number_heads(self, texts: Iterable[str]) -> list[str]:
        return list(texts)

    def separators(self) -> list[str]:
        return [","] * (1 if self.rules else 1 + len(self.classes))

    def tail(self, rule: RuleName, reason: str | None) -> str:
        cells = [""]
        if self.rules:
            cells.append("default" if rule is None else str(rule))
        if reason is not None:
            cells.append(csv_cell(reason))
        return ",".join(cells) + "\n"


class JsonLayout(PredictionLayout):
    line_start = ",\n  {"
    missing = "null"
    closing = b"\n]}\n"
    skipped = len(",")

    def probability_fields(self) -> list[str]:
        return ["probabilities"]

    def kept_cells(self, name: str, cells: Sequence[str]) -> list[str]:
        key = _json(name)
        return [f"{key}: {_json(cell)}, " for cell in cells]

    def opening(self, kept: Iterable[str] = ()) -> str:
        if self.outcome == "prediction":
            return '{"predictions": ['
        key = "classes" if self.outcome == "class" else "clusters"
        return f'{{"{key}": [{", ".join(map(self._name, self.classes))}], "predictions": ['

    def head(self, name: str) -> str:
        return f'"{self.outcome}": {self._name(name)}'

    def number_heads(self, texts: Iterable[str]) -> list[str]:
        start, quote = self.head(""), '"' * self.gives_dates
        return [f"{start}{quote}{text}{quote}" for text in texts]

    def _name(self, name: str) -> str:
        return _json(name) if self.outcome == "class" else name  # the others are numbers

    def separators(self) -> list[str]:
        confidence = ', "confidence": '
        return [confidence] if self.rules else [confidence, ', "probabilities": [', *[", "] * (len(self.classes) - 1)]

    def tail(self, rule: RuleName, reason: str | None) -> str:
        details = f', "rule": {_json(rule)}' if self.rules else "]" * self.has_confidence
        return details + ("}" if reason is None else f', "explanation": {_json(reason)}}}')


LAYOUTS: dict[str, type[CsvLayout | JsonLayout]] = {"csv": CsvLayout, "json": JsonLayout}


def _json(value: object) -> str:
    import json

    return json.dumps(value)
