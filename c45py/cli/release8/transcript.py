"""A report that follows a learner's events."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from c45py.core.text import as_bytes
from c45py.model.base import Model
from c45py.validation.scores import Scores

Writer = Callable[[Iterable[bytes]], None] | None


class Outcome(NamedTuple):
    model: Model
    test: Scores | None
    rest: Iterator[bytes]
    """Of the report. Save the model first, so that a closed pipe cannot lose it."""


class Transcript:
    """Holds the events back, unless it is given a way to `write` a trace as it comes."""

    def __init__(self, opening: str, text_of: Callable[[Any], Iterable[bytes]], write: Writer) -> None:
        self.text_of, self.write = text_of, write
        self.waiting: list[Iterable[bytes]] = [[as_bytes(opening)]]  # so a run that is refused prints nothing

    def observe(self, event: object) -> None:
        self.waiting.append(self.text_of(event))
        if self.write:
            self.write(self.rest(()))

    def rest(self, ending: Iterable[str]) -> Iterator[bytes]:
        waiting, self.waiting = self.waiting, []
        return chain(*waiting, map(as_bytes, ending))
