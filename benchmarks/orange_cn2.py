"""Cross-validate Orange's CN2 on folds saved by `benchmarks.concepts`. Run by Orange's own Python."""

import sys
import time

import numpy as np
from Orange.classification import CN2Learner
from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table


def variable(name: str, value_count: int) -> ContinuousVariable | DiscreteVariable:
    return DiscreteVariable(name, [str(v) for v in range(value_count)]) if value_count else ContinuousVariable(name)


saved = np.load(sys.argv[1])
attributes = [variable(f"a{number}", count) for number, count in enumerate(saved["value_counts"])]
domain = Domain(attributes, variable("class", saved["labels"].max() + 1))
table = Table.from_numpy(domain, saved["values"].astype(float), saved["labels"].astype(float))
errors, start = 0, time.process_time()
for fold in np.unique(saved["folds"]):
    training, test = table[saved["folds"] != fold], table[saved["folds"] == fold]
    errors += int(np.count_nonzero(CN2Learner()(training)(test) != test.Y))
print(errors, time.process_time() - start)
