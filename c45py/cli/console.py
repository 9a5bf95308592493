"""What a command says besides its result. All of it goes to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from c45py.core.errors import with_flags
from c45py.core.run import Progress, Run
from c45py.core.text import as_bytes, as_text, harmless

SECONDS_BEFORE_PROGRESS = 0.5
SECONDS_BETWEEN_FRAMES = 0.1


def note(text: str) -> None:
    """Make a remark, once in a run however often its cause comes up."""
    said = click.get_current_context().meta.setdefault("notes", set())
    if text not in said:
        said.add(text)
        remark(f"note: {with_flags(text)}\n")


def remark(text: str) -> None:
    sys.stderr.write(as_text(harmless(as_bytes(text))))


@contextmanager
def running(jobs: int, with_bar: bool = True, verbosity: int = 0) -> Iterator[Run]:
    """A command's Run. A terminal shows its progress, once the work has taken long enough to wonder about.

    The bar is wiped at the end. Print nothing while it may be showing.
    """
    run = Run(jobs, note=note, verbosity=verbosity)
    if not with_bar or not sys.stderr.isatty() or (verbosity and sys.stdout.isatty()):
        yield run
        return
    bar = _Bar()
    bar.start()
    try:
        yield run._replace(progress=bar.observe)
    finally:
        bar.finished.set()
        bar.join()


class _Bar(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.latest = Progress("Working", 0)
        self.finished = threading.Event()

    def observe(self, progress: Progress) -> None:
        self.latest = progress

    def run(self) -> None:
        if self.finished.wait(SECONDS_BEFORE_PROGRESS):
            return
        from rich import console, progress

        terminal = console.Console(stderr=True)
        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=terminal,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as display:
            terminal.show_cursor()  # Ctrl-C leaves no chance to bring it back
            row = display.add_task("", total=None)
            while not self.finished.is_set():
                task, done, total = self.latest
                display.tasks[0].total = total
                # A full bar would stop the clock, and another task may follow.
                done = min(done, 0.999 * total) if total else done
                display.update(row, description=task, completed=done, refresh=True)
                self.finished.wait(SECONDS_BETWEEN_FRAMES)
