"""Timing whole processes, and printing the results as Markdown tables."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import workloads

C45PY = str(Path(sys.executable).with_name("c45py"))
PYTHON = sys.executable
# Repeats stop once a job has had this long: short jobs are the noisy ones.
SECONDS_FOR_REPEATS = 6
MOST_SECONDS = 45
TIMED_OUT = 124  # the status that `timeout` ends with


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float
    output: Path

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Bench:
    folder: Path
    """Generated inputs are kept here between runs, and every job runs here."""
    data: Sequence[Path] = ()
    """Folders to look in for public data sets, which the project does not ship."""
    release8: Path | None = None
    seed: int = 0
    repeats: int = 9
    only: str = ""

    def wants(self, job: str) -> bool:
        return self.only in job

    def find(self, name: str) -> Path | None:
        """A public file from the data folders, or None, with a remark, if it is in none of them."""
        for folder in self.data:
            if (folder / name).exists():
                return (folder / name).resolve()
        print(f"{name} is in no --data folder; skipped", file=sys.stderr)
        return None

    def workload(self, kind: str, cases: int) -> str:
        """The stem of a generated problem."""
        stem = f"{kind}-{cases}-{self.seed}"
        if not (self.folder / f"{stem}.test").exists():
            workloads.write(kind, cases, str(self.folder / stem), self.seed)
        return stem

    def public(self, stem: str) -> str | None:
        """The stem of a public problem, linked into the folder so that models are saved there."""
        names = self.find(f"{stem}.names")
        for extension in (".names", ".data", ".test") if names else ():
            link = self.folder / f"{stem}{extension}"
            link.unlink(missing_ok=True)
            link.symlink_to(names.with_suffix(extension))
        return names and stem

    def measure(self, *command: str | Path) -> Measure:
        """The median wall time and the peak memory of a command, whose output goes to a file."""
        output, memory = self.folder / "output", self.folder / "memory"
        # GNU time forks from a small process; a child of this one would inherit its peak memory.
        timed = ["time", "--format=%M", f"--output={memory}", *map(str, command)]
        times: list[float] = []
        while len(times) < self.repeats and sum(times) < SECONDS_FOR_REPEATS:
            with output.open("wb") as file:
                start = time.perf_counter()
                run = subprocess.run(timed, cwd=self.folder, input=b"", stdout=file, stderr=subprocess.PIPE)
                times.append(time.perf_counter() - start)
            if run.returncode == TIMED_OUT:
                raise TimeoutError
            if run.returncode:
                sys.exit(f"{' '.join(timed[3:])} failed:\n{run.stderr.decode(errors='replace')}")
        return Measure(statistics.median(times), int(memory.read_text()) / 1024, output)

    def measure_within(self, *command: str | Path) -> Measure | str:
        """The same for a job that may be very long, which is stopped."""
        try:
            return self.measure("timeout", str(MOST_SECONDS), *command)
        except TimeoutError:
            return f"over {MOST_SECONDS} s"


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
