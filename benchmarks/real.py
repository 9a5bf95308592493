"""Problems of the size that people bring, from a cold start and beneath `c45py warm`, beside C5.0."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks import peers
from benchmarks.harness import C45PY, PYTHON, Bench, print_table

SETS = ("cnae-9", "eeg-eye-state", "letter", "kr-vs-k", "bank-marketing-full")
COLD_TARGET, WARM_TARGET, C50_TARGET = 1.1, 2.2, 2
# Times a command from inside `c45py warm`, so that loading is paid for once.
TIMER = """
import statistics, subprocess, sys, time
times = []
for _ in range(int(sys.argv[1]) + 1):
    start = time.perf_counter()
    subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, check=True)
    times.append(time.perf_counter() - start)
print(statistics.median(times[1:]))
"""


def run(bench: Bench) -> None:
    if bench.wants("labor-neg") and bench.public("labor-neg"):
        tree = C45PY, "tree", "-f", "labor-neg", "-u"
        jobs = [
            ("cold", bench.measure(*tree).seconds, "import click, numpy", COLD_TARGET),
            ("warm", _warm(bench, *tree), "pass", WARM_TARGET),
        ]
        print_table(
            "Start-up", ["labor-neg", "c45py", "python -c", "its time", "ratio", "target"], _starts(bench, jobs)
        )
    title = f"Real sets (the target: {C50_TARGET}× when warm, where C5.0 takes over 0.1 s)"
    print_table(title, ["problem", "cold", "warm", "C5.0", "warm speed-up"], _rows(bench))


def _starts(bench: Bench, jobs: list[tuple[str, float, str, float]]) -> Iterator[list[object]]:
    for name, seconds, code, target in jobs:
        floor = _warm(bench, PYTHON, "-c", code) if name == "warm" else bench.measure(PYTHON, "-c", code).seconds
        yield [name, f"{seconds:.3f} s", f"`{code}`", f"{floor:.3f} s", f"{seconds / floor:.2f}", f"at most {target}"]


def _rows(bench: Bench) -> Iterator[list[object]]:
    stems = [bench.public(name) for name in (*SETS, "adult") if bench.wants(name)]
    stems += [bench.workload(kind, 100_000) for kind in ("mixed", "nominal") if bench.wants(kind)]
    for stem in filter(None, stems):
        tree = C45PY, "tree", "-f", stem
        cold, warm, c50 = bench.measure(*tree), _warm(bench, *tree), peers.c50(bench, stem, "tree")
        compared = [f"{c50.seconds:.3f} s", f"{c50.seconds / warm:.2f}×"] if c50 else ["", ""]
        yield [stem, f"{cold.seconds:.3f} s", f"{warm:.3f} s", *compared]


def _warm(bench: Bench, *command: str) -> float:
    timed = replace(bench, repeats=1).measure(C45PY, "warm", PYTHON, "-c", TIMER, str(2 * bench.repeats), *command)
    return float(timed.output.read_text())
