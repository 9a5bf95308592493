"""Model trees beside PyPI's `cubist`, from a table to a saved model, and their RMSE on fresh cases."""

import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
import pandas as pd
from sklearn.datasets import make_friedman1

from benchmarks.harness import C45PY, PYTHON, Bench, print_table

JOBS = [("numeric", 10_000), ("numeric", 100_000), ("mixed", 100_000)]
TEST_CASES = 20_000
CUBIST = """
import pickle, sys, cubist, pandas
cases = pandas.read_csv(sys.argv[1])
targets = cases.pop("y")
if sys.argv[2] == "learn":
    pickle.dump(cubist.Cubist().fit(cases, targets), open("cubist.model", "wb"))
else:
    print("RMSE", ((pickle.load(open("cubist.model", "rb")).predict(cases) - targets) ** 2).mean() ** 0.5)
"""


def run(bench: Bench) -> None:
    if not find_spec("cubist"):
        print("cubist is not installed; skipped", file=sys.stderr)
        return
    print_table("Model trees", ["problem", "c45py", "RMSE", "cubist", "RMSE", "ratio", "target"], _rows(bench))


def _rows(bench: Bench) -> Iterator[list[object]]:
    for kind, size in JOBS:
        if not bench.wants(job := f"{kind}, {size:,} cases"):
            continue
        table = _table(kind, size + TEST_CASES, bench.seed)
        table[:size].to_csv(bench.folder / "numbers.csv", index=False)
        table[size:].to_csv(bench.folder / "fresh.csv", index=False)
        ours = bench.measure(C45PY, "learn", "model-tree", "-f", "numbers.csv", "--folds", "0", "-o", "numbers.model")
        theirs = bench.measure(PYTHON, "-c", CUBIST, "numbers.csv", "learn")
        our_rmse = _rmse(bench, C45PY, "predict", "--model", "numbers.model", "fresh.csv")
        their_rmse = _rmse(bench, PYTHON, "-c", CUBIST, "fresh.csv", "test")
        yield [job, ours, our_rmse, theirs, their_rmse, f"{theirs.seconds / ours.seconds:.1f}×", "2×"]


def _table(kind: str, count: int, seed: int) -> pd.DataFrame:
    """Friedman's first problem, with 20 attributes and a noise of 1. If `mixed`, six of them are nominal."""
    rows, targets = make_friedman1(count, 20, noise=1, random_state=seed)
    table, random = pd.DataFrame(rows.round(4)).add_prefix("x"), np.random.default_rng(seed)
    for column, values in zip(range(14, 20), (2, 3, 5, 8, 15, 40), strict=True) if kind == "mixed" else ():
        codes = (rows[:, column] * values).astype(int)
        targets += random.normal(size=values)[codes] * rows[:, column - 14] * 2
        table[f"x{column}"] = [f"v{code}" for code in codes]
    return table.assign(y=targets.round(3))


def _rmse(bench: Bench, *command: str) -> str:
    done = subprocess.run(command, cwd=bench.folder, capture_output=True, text=True, check=True)
    return f"{float(re.findall(r'RMSE ([0-9.]+)', done.stdout + done.stderr)[0]):.3f}"
