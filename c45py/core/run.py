"""How a job is carried out. Readers and learners never print: they tell the observers that they are given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, TypeAlias


class Progress(NamedTuple):
    task: str
    done: float
    total: float | None = None


ProgressObserver: TypeAlias = Callable[[Progress], None]
NoteObserver: TypeAlias = Callable[[str], None]
Pause: TypeAlias = Callable[[], AbstractContextManager[object]]
RemoteMap: TypeAlias = Callable[[Callable[..., Any], Any, Sequence[Any]], Iterator[Any]]


def ignore(event: object) -> None:
    """The observer for callers who do not listen."""


class Run(NamedTuple):
    """None of it changes a result."""

    jobs: int = 1
    progress: ProgressObserver = ignore
    """Long kernels call it several times a second, which is also when Python notices Ctrl-C."""
    note: NoteObserver = ignore
    """Takes a remark that the user should see, about something that does not stop the run."""
    trace: Callable[[Any], None] = ignore
    """Takes the events of a learner's `events.py`."""
    verbosity: int = 0
    """From 0 to 3: how many of the learner's steps are events."""
    pause: Pause = nullcontext
    """Within it the observers have no threads, so that the process may fork."""
    executor: RemoteMap | None = None
    """Does the work of `workers.prepared_map` on other machines."""


QUIET = Run()
