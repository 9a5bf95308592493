"""`c45py compare` against its time limits, and `regress` and `predict --learner` beside scikit-learn."""

from collections.abc import Iterator

from benchmarks.harness import C45PY, PYTHON, Bench, print_table

COMPARE_SECONDS = {"credit": 1, "adult": 30}
READ = """
import sys, pandas
stem = sys.argv[1]
training, test = (pandas.read_csv(stem + suffix, header=None) for suffix in (".data", ".test"))
labels, _ = training.pop(training.columns[-1]), test.pop(test.columns[-1])
"""
PEERS = {
    "regress": """
from sklearn.linear_model import LinearRegression
targets, test_targets = training.pop(0), test.pop(0)
print(LinearRegression().fit(training, targets).score(test, test_targets))
""",
    "knn": """
from sklearn import neighbors, pipeline, preprocessing
model = pipeline.make_pipeline(preprocessing.MinMaxScaler(), neighbors.KNeighborsClassifier(n_jobs=-1))
pandas.DataFrame(model.fit(training, labels).predict_proba(test)).to_csv(sys.stdout)
""",
    "bayes": """
from sklearn.naive_bayes import GaussianNB
pandas.DataFrame(GaussianNB().fit(training, labels).predict_proba(test)).to_csv(sys.stdout)
""",
}
SIZES = {"regress": (100_000, 1_000_000), "knn": (10_000, 100_000), "bayes": (100_000, 1_000_000)}


def run(bench: Bench) -> None:
    print_table("The default comparison", ["data", "c45py", "target"], _comparisons(bench))
    print_table("Other learners, beside scikit-learn", ["job", "c45py", "scikit-learn", "ratio"], _learners(bench))


def _comparisons(bench: Bench) -> Iterator[list[object]]:
    for name, seconds in COMPARE_SECONDS.items():
        if bench.wants(f"compare {name}") and (stem := bench.public(name)):
            yield [name, bench.measure(C45PY, "compare", "-f", stem), f"under {seconds} s"]


def _learners(bench: Bench) -> Iterator[list[object]]:
    for learner, sizes in SIZES.items():
        for size in sizes:
            if not bench.wants(job := f"{learner}, {size:,} cases"):
                continue
            stem = bench.workload("numeric", size)
            fit, predict = ["regress", "-u", "--target", "x0"], ["predict", "--learner", learner, f"{stem}.test"]
            ours = bench.measure(C45PY, *(fit if learner == "regress" else predict), "-f", stem)
            theirs = bench.measure(PYTHON, "-c", READ + PEERS[learner], stem)
            yield [job, ours, theirs, f"{theirs.seconds / ours.seconds:.1f}×"]
