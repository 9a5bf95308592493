"""How learners and readers speak without printing: they pass events to an observer."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Progress(NamedTuple):
    task: str
    done: float
    total: float | None = None


ProgressObserver: TypeAlias = Callable[[Progress], None]
"""Long kernels call it several times a second, which is also when Python notices Ctrl-C."""

NoteObserver: TypeAlias = Callable[[str], None]
"""Takes one remark that the user should see, about something that does not stop the run."""


def ignore(event: object) -> None:
    """The observer for callers who do not listen."""
