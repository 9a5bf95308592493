"""Run the benchmark suites, each a module here with a `run(bench)`, and print their tables."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench

SUITES = [
    "trees",
    "real",
    "learners",
    "cliffs",
    "growth",
    "itemsets",
    "clusters",
    "concepts",
    "baselines",
    "regression",
    "commands",
    "tables",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
parser.add_argument("--only", default="", metavar="TEXT", help="run only the jobs whose name holds this")
parser.add_argument("--folder", type=Path, default=Path("build/bench"), help="where generated inputs stay")
parser.add_argument("--data", type=Path, action="append", default=[Path("data")], help="a folder of public data sets")
parser.add_argument("--release8", type=Path, help="a folder that holds c4.5 and c4.5rules")
parser.add_argument("--seed", type=int, default=0, help="of the generated inputs")
parser.add_argument("--repeats", type=int, default=9, help="the most runs of one job")
options = vars(parser.parse_args())
suites = options.pop("suites") or SUITES
options["folder"].mkdir(parents=True, exist_ok=True)
bench = Bench(**options | {"folder": options["folder"].resolve()})
for suite in suites:
    import_module(f"benchmarks.{suite}").run(bench)
