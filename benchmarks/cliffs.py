"""Shapes of data that could make `tree` slow, each at three sizes. Ten times the cases should cost about fifteen."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import C45PY, Bench, print_table

SIZES = (10_000, 100_000, 1_000_000)
Problem = tuple[list[np.ndarray], np.ndarray]
"""Columns and classes. An integer column is nominal; NaN or -1 is unknown."""


def numbers(random: np.random.Generator, cases: int, count: int = 4, classes: int = 2) -> Problem:
    columns = list(random.normal(0, 10, (count, cases)).round(3))
    score = sum(column * 0.6**i for i, column in enumerate(columns[:6])) + random.normal(0, 2, cases)
    return columns, score.argsort().argsort() * classes // cases


def with_unknowns(random: np.random.Generator, problem: Problem) -> Problem:
    for column in problem[0]:
        column[random.random(len(column)) < 0.01] = np.nan if column.dtype.kind == "f" else -1
    return problem


def in_order(random: np.random.Generator, cases: int, step: int, count: int = 4) -> Problem:
    columns, labels = numbers(random, cases, count)
    order = columns[0].argsort()[::step]
    return [column[order] for column in columns], labels[order]


def many_values(random: np.random.Generator, cases: int, values: int) -> Problem:
    columns, labels = numbers(random, cases, 2)
    codes = random.integers(values, size=cases)
    return [codes, *columns], labels ^ (random.random(cases) < random.random(values)[codes] ** 3)


def stripes(cases: int, width: int) -> Problem:
    """Each test can peel off only one stripe, so the tree is as deep as there are stripes."""
    return [np.arange(cases, dtype=float)], np.arange(cases) // width % 2


SHAPES: dict[str, tuple[Callable[[np.random.Generator, int], Problem], str]] = {
    "sorted up": (lambda r, n: in_order(r, n, 1), "tree"),
    "sorted down": (lambda r, n: in_order(r, n, -1), "tree"),
    "sorted up, unknowns": (lambda r, n: with_unknowns(r, in_order(r, n, 1)), "tree"),
    "sorted down, unknowns": (lambda r, n: with_unknowns(r, in_order(r, n, -1)), "tree"),
    "one sorted attribute, unknowns": (lambda r, n: with_unknowns(r, in_order(r, n, 1, 1)), "tree"),
    "all values equal, unknowns": (lambda r, n: with_unknowns(r, (list(np.ones((4, n))), numbers(r, n)[1])), "tree"),
    "10,000 values": (lambda r, n: many_values(r, n, 10_000), "tree"),
    "10,000 values, unknowns": (lambda r, n: with_unknowns(r, many_values(r, n, 10_000)), "tree"),
    "100 classes": (lambda r, n: numbers(r, n, 8, 100), "tree"),
    "5,000 attributes, 1/100 of the cases": (lambda r, n: numbers(r, n // 100, 5000), "tree"),
    "2,000 levels deep": (lambda r, n: stripes(n, n // 2000), "tree -m 1"),
    "-s with 200 values": (lambda r, n: many_values(r, n, 200), "tree -s"),
    "-t 2": (numbers, "tree -t 2"),
    "-p": (numbers, "tree -p"),
    "-v 3, a long report, 1/25 of the cases": (lambda r, n: numbers(r, n // 25), "tree -v 3"),
    "xval, 10 folds, 1/10 of the cases": (lambda r, n: numbers(r, n // 10), "xval"),
}


def run(bench: Bench) -> None:
    print_table("Awkward shapes", ["shape", *(f"{size:,} cases" for size in SIZES), "last growth"], _rows(bench))
    if bench.wants("ten million"):
        write_problem(bench.folder / "cliff", *numbers(np.random.default_rng(bench.seed), 10_000_000))
        print_table("Ten million cases", ["4 continuous attributes"], [[bench.measure(C45PY, "tree", "-f", "cliff")]])


def _rows(bench: Bench) -> Iterator[list[str]]:
    for name in filter(bench.wants, SHAPES):
        make, command = SHAPES[name]
        arguments = ["xval", "cliff", "10"] if command == "xval" else [*command.split(), "-f", "cliff"]
        measures = []
        for size in SIZES:
            write_problem(bench.folder / "cliff", *make(np.random.default_rng(bench.seed), size))
            measures.append(bench.measure(C45PY, *arguments))
        yield [name, *map(str, measures), f"{measures[-1].seconds / measures[-2].seconds:.0f}×"]


def write_problem(stem: Path, columns: list[np.ndarray], labels: np.ndarray) -> None:
    def declared(codes: np.ndarray) -> str:
        return ", ".join(map(str, range(codes.max() + 1)))

    def cells(column: np.ndarray) -> list[str]:
        unknown = "nan" if column.dtype.kind == "f" else "-1"
        return ["?" if cell == unknown else cell for cell in map(str, column.tolist())]

    kinds = ["continuous" if column.dtype.kind == "f" else declared(column) for column in columns]
    entries = [declared(labels), *(f"a{number}: {kind}" for number, kind in enumerate(kinds))]
    stem.with_suffix(".names").write_text("".join(f"{entry}.\n" for entry in entries))
    rows = zip(*map(cells, [*columns, labels]), strict=True)
    stem.with_suffix(".data").write_text("".join(",".join(row) + "\n" for row in rows))
