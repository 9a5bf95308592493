"""Every command and the Python API on a tiny problem, a real one, and a large one at two sizes."""

from collections.abc import Iterator

from benchmarks.harness import C45PY, PYTHON, Bench, print_table

SIZES = (30_000, 300_000)
HELP_TARGET = 1.6
API = "import sys, c45py; cases = c45py.load(sys.argv[1]); c45py.fit(cases).predict(sys.argv[1] + '.test')"
# In this order, since some read what others save. `{}` is the stem, and `{number}` a continuous attribute.
JOBS = [
    "tree -f {} -u",
    "rules -f {} -u",
    "consult -f {}",
    "predict -f {} {}.test",
    "predict -f {} {}.test --explain",
    "export -f {} --to sql",
    "learn -f {}.csv",
    "learn oblique -f {}.csv",
    "learn boost -f {}.csv",
    "learn model-tree -f {}.csv --target {number} -o numbers.model",
    "learn forest -f {}.csv",
    "predict --model {}.csv.model {}.csv",
    "predict --model {}.csv.model {}.csv --explain",
    "tree -f {}.csv",
    "convert {}.csv --force -o converted",
    "xval {} 10",
    "version-space -f {}",
    "apriori -f {}",
    "cluster -f {}",
    "regress -f {} --target {number}",
]


def run(bench: Bench) -> None:
    if bench.wants("--help"):
        ours, click = bench.measure(C45PY, "--help"), bench.measure(PYTHON, "-c", "import click")
        row = [f"{ours.seconds:.3f} s", f"{click.seconds:.3f} s", f"{ours.seconds / click.seconds:.2f}"]
        print_table("Help", ["--help", "importing click", "ratio", "target"], [[*row, f"at most {HELP_TARGET}"]])
    stems = {name: bench.public(name) for name in ("labor-neg", "adult")}
    stems |= {f"mixed, {size:,}": bench.workload("mixed", size) for size in SIZES}
    found = {name: stem for name, stem in stems.items() if stem}
    print_table("Every command", ["job", *found], _rows(bench, list(found.values())))


def _rows(bench: Bench, stems: list[str]) -> Iterator[list[object]]:
    numbers = [_write_table(bench, stem) for stem in stems]
    for job in filter(bench.wants, JOBS):
        lines = [job.replace("{}", stem).format(number=number) for stem, number in zip(stems, numbers, strict=True)]
        shown = job.replace("{}", "STEM").format(number="X")
        yield [f"`{shown}`", *(bench.measure_within(C45PY, *line.split()) for line in lines)]
    if bench.wants("Python"):
        yield ["Python: load, fit, predict", *(bench.measure_within(PYTHON, "-c", API, stem) for stem in stems)]


def _write_table(bench: Bench, stem: str) -> str:
    """Write a problem's cases as STEM.csv too, and return the name of its first attribute, which is continuous."""
    lines = (line.partition("|")[0] for line in (bench.folder / f"{stem}.names").read_text().splitlines())
    names = [line.partition(":")[0] for line in lines if ":" in line]
    cases = (bench.folder / f"{stem}.data").read_text()
    (bench.folder / f"{stem}.csv").write_text(",".join([*names, "class"]) + "\n" + cases)
    return names[0]
