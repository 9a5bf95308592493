"""`c45py cluster` beside scikit-learn, fastcluster and kmodes, from a file of 16 attributes to labels."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import C45PY, PYTHON, Bench, print_table

PEERS = Path(__file__).with_name("cluster_peers.py").resolve()
ATTRIBUTES, GROUPS, VALUES = 16, 20, 6
# The deviation of the groups' centres, where that of a group's cases is 1.
SHAPES = {"apart": 4.0, "overlapping": 1.0, "formless": 0.0, "mixed": 2.0}


class Job(NamedTuple):
    name: str
    method: str
    shape: str
    cases: int
    peer: str
    target: str


JOBS = [
    *(
        Job("kmeans", "kmeans", shape, 1_000_000, "scikit-learn", "2×")
        for shape in ("apart", "overlapping", "formless")
    ),
    Job("mixed", "kmeans", "mixed", 20_000, "kmodes", "20×"),
    *(Job("em", "em", shape, 100_000, "scikit-learn", "2×") for shape in ("apart", "overlapping")),
    Job("em-20", "em", "overlapping", 100_000, "scikit-learn", "2×"),
    *(Job(method, method, "overlapping", 20_000, "fastcluster", "2×") for method in ("single", "ward")),
    *(
        Job(method, method, "overlapping", 20_000, "fastcluster", "1×, half the memory")
        for method in ("average", "complete")
    ),
]


def run(bench: Bench) -> None:
    headings = ["job", "c45py", "peer", "its time", "speed", "target", "c45py's result", "the peer's"]
    print_table(f"Clusters: {ATTRIBUTES} attributes, k = {GROUPS}", headings, _rows(bench))


def _rows(bench: Bench) -> Iterator[list[object]]:
    for job in JOBS:
        title = f"{job.name}, {job.shape}, {job.cases:,}"
        if not bench.wants(title):
            continue
        stem = _problem(bench, job.shape, job.cases)
        options = ["--iterations", "20", "--tolerance", "0"] if job.name == "em-20" else []
        options += ["--scale", "range"]  # as the peers are scaled
        ours = bench.measure(
            C45PY, "cluster", "-f", stem, "-k", str(GROUPS), "--method", job.method, "--labels", "labels", *options
        )
        result = _result(job, ours.output.read_text(), bench.folder / f"{stem}.data")
        peer = bench.measure(PYTHON, PEERS, job.name, f"{stem}.data", str(GROUPS))
        figure = f"{float(peer.output.read_text()):.{4 if job.peer == 'fastcluster' else 6}g}"
        yield [title, ours, job.peer, peer, f"{peer.seconds / ours.seconds:.1f}×", job.target, result, figure]


def _result(job: Job, report: str, data: Path) -> str:
    """The figure of the report that answers to the peer's."""
    if job.method == "kmeans":
        return "squared error " + re.findall(r"all +\d+ +100.0% +(\S+)", report)[0]
    if job.method == "em":  # the peer's is of the scaled values
        ranges = np.ptp(np.loadtxt(data, delimiter=",", usecols=range(ATTRIBUTES)), axis=0)
        mean = float(re.findall(r"log-likelihood (\S+)", report)[0]) / job.cases
        return f"mean log-likelihood {mean + np.log(ranges).sum():.6g}"
    return "top height " + max(re.findall(r"[+| ] +([\d.]+)\n", report.split(" clusters:")[0]), key=float)


def _problem(bench: Bench, shape: str, cases: int) -> str:
    """Normal groups of unequal sizes. In the mixed shape half of the attributes are nominal."""
    stem = f"groups-{shape}-{cases}-{bench.seed}"
    if (bench.folder / f"{stem}.names").exists():
        return stem
    random = np.random.default_rng(bench.seed)
    nominal = ATTRIBUTES // 2 if shape == "mixed" else 0
    continuous = ATTRIBUTES - nominal
    group = random.choice(GROUPS, cases, p=random.dirichlet(np.full(GROUPS, 8.0)))
    numbers = random.normal(0, SHAPES[shape], (GROUPS, continuous))[group] + random.normal(size=(cases, continuous))
    usual, stray = (
        random.integers(VALUES, size=(GROUPS, nominal))[group],
        random.integers(VALUES, size=(cases, nominal)),
    )
    codes = np.where(random.random(usual.shape) < 0.7, usual, stray)
    row = ",".join(["%.3f"] * continuous + ["v%d"] * nominal + ["g%d"])
    np.savetxt(bench.folder / f"{stem}.data", np.column_stack([numbers, codes, group]), row)
    names = [", ".join(f"g{number}" for number in range(GROUPS))]
    names += [f"x{j}: continuous" for j in range(continuous)]
    names += [f"n{j}: " + ", ".join(f"v{value}" for value in range(VALUES)) for j in range(nominal)]
    (bench.folder / f"{stem}.names").write_text(".\n".join(names) + ".\n")
    return stem
