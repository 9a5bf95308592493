"""Reading a CSV with a column of dates and one of money, beside the same table with plain numbers in their place."""

import time
from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Bench, print_table
from c45py.files.problem import load_problem
from c45py.files.source import Source

ROWS = 500_000


def run(bench: Bench) -> None:
    print_table("Reading tables, on one core", ["first two columns", "time", "of plain speed", "target"], _rows(bench))


def _rows(bench: Bench) -> Iterator[list[object]]:
    if not bench.wants("tables"):
        return
    random = np.random.default_rng(bench.seed)
    seconds, cents = 1_600_000_000 + 97 * random.permutation(ROWS), 500 + 13 * random.permutation(ROWS)
    moments, dollars = seconds.astype("datetime64[s]"), [f'"${each / 100:,.2f}"' for each in cents.tolist()]
    others = [*random.normal(50, 20, (5, ROWS)).round(2), *random.choice(["red", "green", "blue"], (2, ROWS))]
    firsts = {
        "plain numbers": [seconds // 86_400, cents / 100],
        "dates and dollars": [moments.astype("datetime64[D]"), dollars],
        "timestamps and dollars, all different": [moments, dollars],
    }
    times = []
    for name, first in firsts.items():
        path, columns = bench.folder / "kinds.csv", [np.asarray(column).astype(str) for column in (*first, *others)]
        path.write_text("a,b,c,d,e,f,g,h,class\n" + "".join(",".join(row) + "\n" for row in zip(*columns, strict=True)))
        times.append(min(_seconds_to_read(str(path)) for _ in range(bench.repeats)))
        yield [name, f"{times[-1]:.3f} s", f"{times[0] / times[-1]:.0%}", "50%" * (len(times) > 1)]


def _seconds_to_read(path: str) -> float:
    start = time.process_time()
    load_problem(Source(path))
    return time.process_time() - start
