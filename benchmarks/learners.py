"""Forests, boosting, compact trees and weights, from a file to a saved model."""

from collections.abc import Iterator

import numpy as np

from benchmarks import peers
from benchmarks.harness import C45PY, PYTHON, Bench, Measure, print_table
from benchmarks.real import SETS

FOREST_TARGET, BOOST_TARGET = "2×, in no more memory; 1× in predicting", "3×"
READ = """
import pickle, sys, pandas, sklearn.ensemble
cases = pandas.read_csv(sys.argv[1], header=None, na_values="?", skipinitialspace=True)
y, x = cases.pop(cases.columns[-1]), pandas.get_dummies(cases.rename(columns=str), dtype="float32")
"""
FIT = READ + 'pickle.dump(sklearn.ensemble.RandomForestClassifier(n_jobs=-1).fit(x, y), open("forest.pickle", "wb"))'
PREDICT = READ + 'pandas.DataFrame(pickle.load(open("forest.pickle", "rb")).predict_proba(x)).to_csv(sys.stdout)'
# A generated problem or a public one, the arguments of `learn`, and the target.
JOBS = [
    (("mixed", 1000), "compact", "1 s"),
    ("adult", "compact", "5 s"),
    (("mixed", 1_000_000), "compact", "60 s"),
    (("mixed", 1_000_000), "forest --folds 0", "4 GB"),
]
WEIGHTS_TARGET, UNKNOWNS_TARGET = "at most 1.3 times the row above", "8 times C5.0's speed"


def run(bench: Bench) -> None:
    stems = list(filter(None, map(bench.public, filter(bench.wants, SETS))))
    headings = ["problem", "forest", "scikit-learn", "speed-up", "predict", "scikit-learn"]
    print_table(f"Forests (the target: {FOREST_TARGET})", headings, (_forest(bench, stem) for stem in stems))
    headings = ["problem", "boost --trees 10", "C5.0", "speed-up"]
    print_table(f"Boosting (the target: {BOOST_TARGET})", headings, (_boost(bench, stem) for stem in stems))
    print_table("Other jobs", ["job", "c45py", "target"], _jobs(bench))


def _learn(bench: Bench, arguments: str, stem: str) -> Measure:
    return bench.measure(C45PY, "learn", *arguments.split(), "-f", stem, "-o", "learned.model")


def _forest(bench: Bench, stem: str) -> list[object]:
    ours, theirs = _learn(bench, "forest --folds 0", stem), bench.measure(PYTHON, "-c", FIT, f"{stem}.data")
    predicting = (C45PY, "predict", "--model", "learned.model"), (PYTHON, "-c", PREDICT)
    times = [f"{bench.measure(*command, f'{stem}.data').seconds:.2f} s" for command in predicting]
    return [stem, ours, theirs, f"{theirs.seconds / ours.seconds:.1f}×", *times]


def _boost(bench: Bench, stem: str) -> list[object]:
    ours, c50 = _learn(bench, "boost --trees 10 --folds 0", stem), peers.c50(bench, stem, "boost")
    return [stem, ours, *([f"{c50.seconds:.2f} s", f"{c50.seconds / ours.seconds:.1f}×"] if c50 else ["", ""])]


def _jobs(bench: Bench) -> Iterator[list[object]]:
    for problem, arguments, target in JOBS:
        if bench.wants(arguments):
            stem = bench.public(problem) if isinstance(problem, str) else bench.workload(*problem)
            yield from [[f"`{arguments}`, {stem}", _learn(bench, arguments, stem), target]] if stem else []
    if bench.wants("weights"):
        stem = _with_weights(bench, bench.workload("numeric", 1_000_000))
        yield ["`tree --ignore w`, numeric-1M", _learn(bench, "tree --folds 0 --ignore w", stem), ""]
        yield ["`tree --weight w`, numeric-1M", _learn(bench, "tree --folds 0 --weight w", stem), WEIGHTS_TARGET]
    if bench.wants("unknowns"):
        stem = bench.workload("unknowns", 1_000_000)
        yield ["`tree`, unknowns-1M", _learn(bench, "tree --folds 0", stem), UNKNOWNS_TARGET]


def _with_weights(bench: Bench, stem: str) -> str:
    """As a table, with a first column of weights from 0.5 to 1.5."""
    rows = (bench.folder / f"{stem}.data").read_text().splitlines(keepends=True)
    weights = np.random.default_rng(bench.seed).uniform(0.5, 1.5, len(rows))
    header = ",".join(["w", *(f"x{number}" for number in range(rows[0].count(","))), "class\n"])
    (bench.folder / "weighted.csv").write_text(header + "".join(map("{:.2f},{}".format, weights, rows)))
    return "weighted.csv"
