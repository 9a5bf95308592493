"""What the searches tell an observer who asks for a trace, and how they stop at the limit."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from c45py.concepts.language import Description
from c45py.core.errors import InputError, setting


class AfterCase(NamedTuple):
    """A boundary that the search does not keep is None. S is empty until the first positive."""

    case: int
    specific: list[Description] | None
    general: list[Description] | None


class Scored(NamedTuple):
    hypothesis: Description
    score: int | None
    """Positives covered plus negatives not covered, in the searches that keep a score."""


class AfterLevel(NamedTuple):
    level: int
    open: list[Scored]
    closed: list[Scored]


Tracer: TypeAlias = Callable[[AfterCase | AfterLevel], None]


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"{what} would pass the limit of {limit} hypotheses; raise it with {setting('limit')}, "
            f"or use {setting('search', 'sg')}, hgs or hsg, which keep few"
        )
