"""Running the other tree learners on a C4.5 problem. One that is not installed is left out, with a remark."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks.harness import PYTHON, Bench, Measure

HERE = Path(__file__).parent
WEKA = Path("/usr/share/java/weka.jar")
SCIKIT_LEARN = """
import sys, pandas, sklearn.tree
cases = pandas.concat(
    [pandas.read_csv(sys.argv[1] + part, header=None, na_values="?", skipinitialspace=True, comment="|")
     for part in (".data", ".test")], keys=["data", "test"])
y = cases.pop(cases.columns[-1]).str.rstrip(".")
x = pandas.get_dummies(cases.rename(columns=str), dtype="float32")
tree = sklearn.tree.DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2).fit(x.loc["data"], y["data"])
print([tree.score(x.loc[part], y[part]) for part in ("data", "test")])
"""


@cache
def _rscript(folder: Path) -> str | None:
    """An R that has the C50 package: the one on the PATH, or one that micromamba installs in the folder."""
    own = folder / "r" / "bin" / "Rscript"
    for program in filter(None, map(shutil.which, ["Rscript", str(own)])):
        if not subprocess.run([program, "-e", "loadNamespace('C50')"], capture_output=True).returncode:
            return program
    if shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-qy", "-p", folder / "r", "-c", "conda-forge", "r-c50"], check=True)
        return str(own)
    print("C5.0 needs R's C50 package, or micromamba to install it; skipped", file=sys.stderr)
    return None


def c50(bench: Bench, stem: str, model: str) -> Measure | None:
    """The engine's own time and memory for a `tree`, `rules` or `boost`. It reads no test cases, in its favour."""
    rscript = _rscript(bench.folder)
    if not rscript:
        return None
    # Whole runs of R are measured only to repeat them as often as other jobs; each adds a line to the log.
    log = bench.folder / "c50.log"
    log.unlink(missing_ok=True)
    bench.measure(rscript, HERE / "c50.R", stem, model, log)
    runs = sorted(tuple(map(float, line.split())) for line in log.read_text().splitlines())
    return Measure(*runs[(len(runs) - 1) // 2], log)


def weka(bench: Bench, stem: str) -> Measure | None:
    if not (WEKA.exists() and shutil.which("java")):
        print("Weka needs Debian's weka package; skipped", file=sys.stderr)
        return None
    # Weka takes a problem by its names file, so the test cases need a stem of their own.
    for extension, source in ((".names", ".names"), (".data", ".test")):
        link = bench.folder / f"{stem}-unseen{extension}"
        link.unlink(missing_ok=True)
        link.symlink_to(stem + source)
    j48 = ["java", "-cp", WEKA, "weka.classifiers.trees.J48"]
    return bench.measure(*j48, "-t", f"{stem}.names", "-T", f"{stem}-unseen.names")


def scikit_learn(bench: Bench, stem: str) -> Measure:
    return bench.measure(PYTHON, "-c", SCIKIT_LEARN, stem)


def release8(bench: Bench, stem: str, program: str) -> Measure | None:
    return bench.measure(bench.release8.resolve() / program, "-f", stem, "-u") if bench.release8 else None
