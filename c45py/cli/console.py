"""What a command says besides its result. All of it goes to standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from c45py.core.errors import with_flags
from c45py.core.run import Progress, Run
from c45py.core.text import as_bytes, as_text, harmless

SECONDS_BEFORE_PROGRESS = 0.5
SECONDS_BETWEEN_FRAMES = 0.1
SECONDS_BEFORE_ESTIMATE = 1.0


def note(text: str) -> None:
    """Make a remark, once in a run however often its cause comes up."""
    said = click.get_current_context().meta.setdefault("notes", set())
    if text not in said:
        said.add(text)
        remark(f"note: {with_flags(text)}\n")


def remark(text: str) -> None:
    sys.stderr.write(as_text(harmless(as_bytes(text))))


@contextmanager
def running(jobs: int, with_bar: bool = True, verbosity: int = 0, dask: str | None = None) -> Iterator[Run]:
    """A command's Run. A terminal shows its progress, once the work has taken long enough to wonder about.

    The bar is wiped at the end. Print nothing while it may be showing.
    """
    run = Run(jobs, note=note, verbosity=verbosity)
    with ExitStack() as stack:
        if dask is not None:
            from c45py.cli.dask import connected

            run = stack.enter_context(connected(run, dask))
        if with_bar and sys.stderr.isatty() and not (verbosity and sys.stdout.isatty()):
            bar = _Bar()
            bar.start()
            stack.callback(bar.stop)
            run = run._replace(progress=bar.observe, pause=bar.paused)
        yield run


class Forecast:
    """The time that the latest task still needs, at its mean pace so far."""

    def __init__(self, now: float) -> None:
        self.first = self.latest = (Progress("Working", 0), now)

    def observe(self, progress: Progress, now: float) -> None:
        latest = self.latest[0]
        if (progress.task, progress.total) != (latest.task, latest.total) or progress.done < latest.done:
            self.first = self.latest = (progress, now)
        elif progress.done > latest.done:
            self.latest = (progress, now)

    def text(self, now: float) -> str:
        (first, started), (latest, then) = self.first, self.latest
        if not latest.total or latest.done <= first.done or then - started < SECONDS_BEFORE_ESTIMATE:
            return ""
        left = (latest.total - latest.done) * (then - started) / (latest.done - first.done) - (now - then)
        if left < 1:
            return ""
        amount, unit = (left, "s") if left < 100 else (left / 60, "min") if left < 6000 else (left / 3600, "h")
        return f"about {amount:.0f} {unit} left"


class _Bar:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.forecast = Forecast(self.started)

    def start(self) -> None:
        self.finished, self.thread = threading.Event(), threading.Thread(target=self._draw, daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self.finished.set()
        self.thread.join()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.stop()
        yield
        self.start()

    def observe(self, progress: Progress) -> None:
        self.forecast.observe(progress, time.monotonic())

    def _draw(self) -> None:
        if self.finished.wait(self.started + SECONDS_BEFORE_PROGRESS - time.monotonic()):
            return
        from rich import console, progress

        terminal = console.Console(stderr=True)
        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.fields[left]}"),
            console=terminal,
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as display:
            terminal.show_cursor()  # Ctrl-C leaves no chance to bring it back
            row = display.add_task("", total=None, left="")
            display.tasks[0].start_time = self.started
            while not self.finished.is_set():
                task, done, total = self.forecast.latest[0]
                display.tasks[0].total = total
                # A full bar would stop the clock, and another task may follow.
                done = min(done, 0.999 * total) if total else done
                left = self.forecast.text(time.monotonic())
                display.update(row, description=task, completed=done, left=left, refresh=True)
                self.finished.wait(SECONDS_BETWEEN_FRAMES)
