"""Jobs that could grow with the square of their input, each at its usual size and at ten times that."""

from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.cliffs import Problem, numbers, stripes, write_problem
from benchmarks.harness import C45PY, Bench, print_table

MOST_GROWTH, COMPARE_ADULT_SECONDS = 15, 3
Maker = Callable[[Bench, int], str]
"""Writes a problem of some size, and returns its stem."""


def mixed(bench: Bench, cases: int) -> str:
    return bench.workload("mixed", cases)


def noisy(bench: Bench, cases: int) -> str:
    random = np.random.default_rng(bench.seed)
    columns, labels = numbers(random, cases, 8)
    return _written(bench, (columns, labels ^ (random.random(cases) < 0.3)))


def gappy(bench: Bench, cases: int) -> str:
    random = np.random.default_rng(bench.seed)
    columns, labels = numbers(random, cases, 8)
    return _written(bench, ([np.where(random.random(cases) < 0.4, np.nan, column) for column in columns], labels))


def value_sets(bench: Bench, values: int) -> str:
    random = np.random.default_rng(bench.seed)
    codes = random.integers(values, size=(3, 5000))
    return _written(bench, (list(codes), codes[0] % 2 ^ (random.random(5000) < 0.1)))


def chain(bench: Bench, cases: int) -> str:
    stem = _written(bench, stripes(cases, 25))
    bench.measure(C45PY, "tree", "-f", stem, "-m", "1")
    return stem


# `{}` is the stem.
JOBS: dict[str, tuple[Maker, int, str]] = {
    "cn2, 30,000 mixed cases": (mixed, 30_000, "rules -f {} --method cn2"),
    "cover, 30,000 mixed cases": (mixed, 30_000, "rules -f {} --method cover"),
    "cover, 2,000 noisy cases": (noisy, 2_000, "rules -f {} --method cover"),
    "compare, 30,000 mixed cases": (mixed, 30_000, "compare -f {}"),
    "xval, 30,000 mixed cases": (mixed, 30_000, "xval {}"),
    "knn, 5,000 cases, 40% unknown": (gappy, 5_000, "predict -f {} {}.data --learner knn"),
    "hgs --disjunctions, 50 values": (value_sets, 50, "version-space -f {} --search hgs --disjunctions --positive 1"),
    "predict --explain, a chain of 5,000 cases": (chain, 5_000, "predict -f {} {}.data --explain"),
}


def run(bench: Bench) -> None:
    print_table("Growth", ["job", "at that size", "at ten times", "growth", "target"], _rows(bench))
    if bench.wants("compare, adult") and (stem := bench.public("adult")):
        row = ["adult", bench.measure(C45PY, "compare", "-f", stem), f"{COMPARE_ADULT_SECONDS} s"]
        print_table("The default comparison", ["problem", "c45py", "target"], [row])


def _rows(bench: Bench) -> Iterator[list[object]]:
    for name in filter(bench.wants, JOBS):
        make, size, job = JOBS[name]
        usual, large = (bench.measure(C45PY, *job.replace("{}", make(bench, n)).split()) for n in (size, 10 * size))
        yield [name, usual, large, f"{large.seconds / usual.seconds:.0f}×", f"{MOST_GROWTH}×"]


def _written(bench: Bench, problem: Problem) -> str:
    write_problem(bench.folder / "growth", *problem)
    return "growth"
