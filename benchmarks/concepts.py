"""Candidate elimination and the covering learners against their time limits, and CN2 beside Orange's."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import C45PY, PYTHON, Bench, print_table
from c45py.core.cases import Cases
from c45py.files.problem import load_problem
from c45py.files.source import Source
from c45py.learners.covering import Cn2
from c45py.learners.registry import fit
from c45py.validation.folds import folds, pooled
from c45py.validation.scores import evaluate

ELIMINATION_SECONDS, COVERING_SECONDS = 2, 10
SPEED_TARGET, ERROR_TARGET = 10, 2
CASES, ATTRIBUTES, VALUES = 1_000_000, 20, "abcd"
# How many conditions the concept has, and the options. With eight, one case in 65,536 is positive.
CONCEPTS = [(2, ""), (8, ""), (2, "--disjunctions"), (2, "--search egs"), (2, "--search esg")]
METHODS = [
    "cover",
    "cover --criterion entropy",
    "cover --criterion frequency",
    "nsc",
    "nsc --search hsg",
    "aq11",
    "cn2",
]
CLASSICS = ["cancer", "credit", "diabetes", "glass", "ionosphere", "iris", "labor-neg", "lenses", "segment"]
FOLDS = 5


def run(bench: Bench) -> None:
    print_table("Version spaces", ["job", "c45py", "target"], _version_spaces(bench))
    print_table("Covering", ["job", "c45py", "target"], _covering(bench))
    print_table(
        f"CN2, {FOLDS}-fold cross-validation on the same folds, in CPU seconds with no start-up",
        ["problem", "c45py's error", "Orange's error", "c45py", "Orange", "speed-up"],
        _beside_orange(bench),
    )


def _version_spaces(bench: Bench) -> Iterator[list[object]]:
    for conditions, options in CONCEPTS:
        job = f"version-space, {CASES:,} cases, {conditions} conditions {options}".strip()
        if bench.wants(job):
            measure = bench.measure(C45PY, "version-space", "-f", _concept(bench, conditions), *options.split())
            yield [job, measure, f"{ELIMINATION_SECONDS} s"]


def _concept(bench: Bench, conditions: int) -> str:
    """The stem of a problem whose positives have the first value in each of its first attributes."""
    stem = f"concept-{conditions}-{bench.seed}"
    if not (bench.folder / f"{stem}.data").exists():
        declarations = "".join(f"x{number}: {', '.join(VALUES)}.\n" for number in range(ATTRIBUTES))
        (bench.folder / f"{stem}.names").write_text(f"y, n.\n{declarations}")
        values = np.random.default_rng(bench.seed).integers(0, len(VALUES), (CASES, ATTRIBUTES), np.uint8)
        text = np.full((CASES, 2 * ATTRIBUTES + 2), ord(","), np.uint8)
        text[:, :-2:2] = values + ord(VALUES[0])
        text[:, -2] = np.where(values[:, :conditions].any(1), ord("n"), ord("y"))
        text[:, -1] = ord("\n")
        text.tofile(bench.folder / f"{stem}.data")
    return stem


def _covering(bench: Bench) -> Iterator[list[object]]:
    jobs = {job: method for method in METHODS if bench.wants(job := f"adult, rules --method {method}")}
    if jobs and (stem := bench.public("adult")):
        for job, method in jobs.items():
            measure = bench.measure(C45PY, "rules", "-f", stem, "-u", "--method", *method.split())
            yield [job, measure, f"{COVERING_SECONDS} s"]


def _beside_orange(bench: Bench) -> Iterator[list[object]]:
    stems = [stem for name in CLASSICS if bench.wants(f"orange {name}") and (stem := bench.public(name))]
    if not (stems and (python := _orange_python(bench))):
        return
    results = []
    for stem in stems:
        problem = load_problem(Source(str(bench.folder / stem), unseen=True))
        cases = pooled(problem.training, problem.test)
        fold_of = np.empty(len(cases), int)
        for number, fold in enumerate(folds(cases.labels, FOLDS)):
            fold_of[fold.test] = number
        results.append((*_ours(cases, fold_of), *_oranges(cases, fold_of, python, bench.folder)))
        yield [stem, *_cells(*results[-1])]
    yield ["mean", *_cells(*map(statistics.mean, zip(*results, strict=True)))]
    yield ["target", f"at most {ERROR_TARGET} points more", "", "", "", f"{SPEED_TARGET}×"]


def _cells(error: float, seconds: float, their_error: float, their_seconds: float) -> list[str]:
    times = [f"{seconds:.3f}", f"{their_seconds:.2f}", f"{their_seconds / seconds:.0f}×"]
    return [f"{error:.1%}", f"{their_error:.1%}", *times]


def _ours(cases: Cases, fold_of: np.ndarray) -> tuple[float, float]:
    errors, start = 0, time.process_time()
    for fold in range(FOLDS):
        training, test = cases.take(fold_of != fold), cases.take(fold_of == fold)
        errors += evaluate(fit(Cn2(), training), test).errors
    return errors / len(cases), time.process_time() - start


def _oranges(cases: Cases, fold_of: np.ndarray, python: Path, folder: Path) -> tuple[float, float]:
    value_counts = [len(attribute.values) for attribute in cases.schema.attributes]
    np.savez(folder / "folds.npz", values=cases.values, labels=cases.labels, folds=fold_of, value_counts=value_counts)
    command = [python, Path(__file__).with_name("orange_cn2.py"), folder / "folds.npz"]
    errors, seconds = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return int(errors) / len(cases), float(seconds)


def _orange_python(bench: Bench) -> Path | None:
    """Orange brings much with it, so it gets an environment of its own."""
    python = bench.folder / "orange" / "bin" / "python"
    making = [] if python.exists() else [[PYTHON, "-m", "venv", python.parents[1]]]
    for command in [*making, [python, "-m", "pip", "install", "--quiet", "Orange3"]]:
        if subprocess.run(command, capture_output=True).returncode:
            print(f"Orange3 could not be installed in {python.parents[1]}; skipped", file=sys.stderr)
            return None
    return python
