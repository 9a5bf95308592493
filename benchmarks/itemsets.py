"""`c45py apriori`, file to CSV, beside pyfim and mlxtend. The peers write fewer columns, which flatters them."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.harness import C45PY, PYTHON, Bench, Measure, print_table

# The file, its usual support as a count, and a much lower one for all itemsets, for rules and for the rest.
FILES = [
    ("chess.dat", 1918, {"all": 1279, "rules": 1598, "closed": 1279, "maximal": 959}),
    ("mushroom.dat", 813, {"all": 407, "rules": 610, "closed": 9, "maximal": 9}),
    ("retail.dat", 45, {"all": 5, "rules": 5, "closed": 5, "maximal": 5}),
    ("T10I4D100K.dat", 100, {"all": 5, "rules": 10, "closed": 5, "maximal": 5}),
]
PYFIM_TARGET, MLXTEND_TARGET, CHESS_RULES_MEGABYTES = 2, 20, 150
LONG_ROWS = 1_000_000

READ = """
import sys
path, kind, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
baskets = [line.split() for line in open(path)]
"""
PYFIM = (
    READ
    + """
import fim
if kind == "rules":
    rules = fim.fpgrowth(baskets, target="r", supp=-count, conf=80, zmin=2, mode="o", report="ac")
    sys.stdout.writelines(f"{' '.join(left)},{right},{n},{share}\\n" for right, left, n, share in rules)
else:
    itemsets = fim.fpgrowth(baskets, target={"all": "s"}.get(kind, kind[0]), supp=-count)
    sys.stdout.writelines(f"{' '.join(items)},{n}\\n" for items, n in itemsets)
"""
)
MLXTEND = (
    READ
    + """
import pandas
from mlxtend.frequent_patterns import fpgrowth
from mlxtend.preprocessing import TransactionEncoder
encoder = TransactionEncoder().fit(baskets)
table = pandas.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
found = fpgrowth(table, (count - 0.5) / len(baskets), use_colnames=True)
sys.stdout.writelines(f"{' '.join(items)},{share}\\n" for share, items in zip(found.support, found.itemsets))
"""
)


def run(bench: Bench) -> None:
    files = [(path, usual, lower) for name, usual, lower in FILES if (path := bench.find(name))]
    jobs = [(path, kind, count) for path, usual, lower in files for kind in lower for count in (usual, lower[kind])]
    headings = ["job", "rows", "c45py", "peer", "ratio", "target"]
    print_table("Itemsets and rules, beside pyfim", headings, _rows(bench, jobs, "pyfim"))
    usual_jobs = [(path, "all", usual) for path, usual, _ in files]
    print_table("Itemsets, beside mlxtend", headings, _rows(bench, usual_jobs, "mlxtend"))
    if groceries := bench.find("groceries.csv"):
        print_table("Baskets in tables", ["job", "c45py", "target"], _table_rows(bench, groceries))


def _table_rows(bench: Bench, groceries: Path) -> Iterator[list[object]]:
    baskets = [line.split(",") for line in groceries.read_text().splitlines()]
    items = sorted({item for basket in baskets for item in basket})
    pairs = list(islice(((n, item) for n, basket in enumerate(cycle(baskets)) for item in basket), LONG_ROWS))
    Random(bench.seed).shuffle(pairs)
    long = ("--basket", "receipt", "--item", "item")
    tables = {
        "one-hot": ([",".join(items), *(",".join("01"[item in each] for item in items) for each in baskets)], (), 0.5),
        "long, numbers as ids": (["receipt,item", *(f"{n},{item}" for n, item in pairs)], long, 1.5),
        "long, text as ids": (["receipt,item", *(f"R{n},{item}" for n, item in pairs)], long, 1.5),
    }
    for shape, (lines, options, seconds) in tables.items():
        if bench.wants(job := f"groceries, {shape}, {len(lines) - 1:,} rows"):
            (bench.folder / "baskets.csv").write_text("\n".join(lines))
            yield [job, bench.measure(C45PY, "apriori", "-f", "baskets.csv", *options), f"under {seconds} s"]


def _rows(bench: Bench, jobs: list[tuple[Path, str, int]], peer: str) -> Iterator[list[object]]:
    script, ratio = (PYFIM, PYFIM_TARGET) if peer == "pyfim" else (MLXTEND, MLXTEND_TARGET)
    for path, kind, count in jobs:
        job = f"{path.stem}, {kind}, {count} baskets"
        if not bench.wants(f"{peer}: {job}"):
            continue
        ours = _c45py(bench, path, kind, count)
        with ours.output.open("rb") as output:
            rows = sum(1 for _ in output) - 1
        theirs = bench.measure(PYTHON, "-c", script, path, kind, str(count))
        target = f"{ratio}×"
        if (path.stem, kind, count) == ("chess", "rules", 1918):
            target += f", under {CHESS_RULES_MEGABYTES} MB"
        yield [job, f"{rows:,}", ours, theirs, f"{theirs.seconds / ours.seconds:.1f}×", target]


def _c45py(bench: Bench, path: Path, kind: str, count: int) -> Measure:
    what = ["--confidence", "80%"] if kind == "rules" else ["--itemsets", kind]
    return bench.measure(C45PY, "apriori", "--baskets", path, "--min-count", str(count), *what, "--format", "csv")
