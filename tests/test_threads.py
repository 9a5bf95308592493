"""With many more threads than cores, each is interrupted at any point, and no result may change."""

import os
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

THREADS = 16
CASES = 6000
# Each job is then cut into enough parts to keep the threads busy.
SMALL_PARTS = {
    "core.workers.SECONDS_BEFORE_WORKERS": -1,
    "core.metric.CASES_PER_THREAD": 256,
    "model.classify.CASES_PER_THREAD": 256,
    "model.rule_index.CASES_PER_THREAD": 256,
    "rules.generalising.index.LEAST_CELLS_FOR_THREADS": 0,
    "rules.selection.search.LEAST_RULES_FOR_THREADS": 0,
}


@pytest.fixture
def started_threads(monkeypatch):
    """Confines this process to two cores, and lifts the tree builder's cap of a worker for each."""
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread) or start(thread))
    monkeypatch.setattr("c45py.tree.builder.available_cores", lambda: THREADS)
    for name, value in SMALL_PARTS.items():
        monkeypatch.setattr(f"c45py.{name}", value)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, sorted(cores)[:2])
    yield started
    sys.setswitchinterval(interval)
    if sys.platform == "linux":
        os.sched_setaffinity(0, cores)


def write_problem(write, stem, unknown_rate):
    random = np.random.default_rng(0)
    numbers, letters = random.normal(size=(CASES, 5)).round(2), random.choice(list("abcdef"), (CASES, 3))
    scores = numbers[:, 0] * numbers[:, 1] + numbers[:, 2] + (letters[:, 0] < "c") + random.normal(0, 0.3, CASES)
    cells = np.hstack([numbers.astype(str), letters])
    cells[random.random(cells.shape) < unknown_rate] = "?"
    kinds = ["continuous"] * 5 + ["a, b, c, d, e, f"] * 3
    names = "y, n.\n" + "".join(f"v{i}: {kind}.\n" for i, kind in enumerate(kinds))
    rows = (",".join([*row, "y" if score > 0 else "n"]) for row, score in zip(cells.tolist(), scores, strict=True))
    write(stem, names=names, data="\n".join(rows))


@pytest.mark.parametrize("unknown_rate", [0, 0.05])
@pytest.mark.parametrize(
    "lines",
    [
        ["tree -s", "predict t.data"],
        ["tree -m 10", "rules"],
        ["learn forest --trees 16 --folds 0"],
        ["learn boost --trees 8 --folds 0"],
        ["apriori"],
        ["cluster -k 3"],
    ],
    ids="; ".join,
)
def test_more_threads_than_cores_change_no_byte(c45py, write, started_threads, lines, unknown_rate):
    def results(jobs):
        outcomes = [c45py(*line.split(), "-f", "t", "-j", jobs) for line in lines]
        assert not any(outcome.status for outcome in outcomes), outcomes
        saved = {path: path.read_bytes() for path in Path().glob("t.*") if path.suffix not in (".names", ".data")}
        for path in saved:
            path.unlink()
        return outcomes, saved

    write_problem(write, "t", unknown_rate)
    alone = results(1)
    started_threads.clear()
    assert results(THREADS) == alone
    assert len(started_threads) > 2
    assert results(2) == alone
