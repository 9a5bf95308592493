"""Every learner by its name. Only those that are asked for are imported."""

from dataclasses import asdict, replace
from typing import Any, TypeVar

import numpy as np

from c45py.core.cases import Cases
from c45py.core.errors import FOR_CLASSES, FOR_NUMBERS, InputError
from c45py.core.run import QUIET, Run
from c45py.core.text import nearest, shown
from c45py.learners.base import Learner
from c45py.model.base import Model, imported

CLASS_LEARNERS = {
    "compact": "c45py.learners.compact:CompactTree",
    "tree": "c45py.learners.tree:C45Tree",
    "oblique": "c45py.learners.oblique:ObliqueTree",
    "forest": "c45py.learners.ensembles:RandomForest",
    "boost": "c45py.learners.ensembles:Boost",
    "id3": "c45py.learners.tree:Id3",
    "rules": "c45py.learners.rules:C45Rules",
    "cn2": "c45py.learners.covering:Cn2",
    "cover": "c45py.learners.covering:SequentialCovering",
    "nsc": "c45py.learners.covering:Nsc",
    "aq11": "c45py.learners.covering:Aq11",
    "genetic": "c45py.learners.genetic:Genetic",
    "majority": "c45py.learners.baselines:Majority",
    "knn": "c45py.learners.baselines:NearestNeighbours",
    "bayes": "c45py.learners.baselines:NaiveBayes",
    "svm": "c45py.learners.baselines:SupportVectorMachine",
    "network": "c45py.learners.baselines:NeuralNetwork",
}
NUMBER_LEARNERS = {
    "model-tree": "c45py.learners.regression:ModelTree",
    "linear": "c45py.learners.regression:Linear",
    "mean": "c45py.learners.regression:Mean",
}
LEARNERS = CLASS_LEARNERS | NUMBER_LEARNERS
DEFAULT_LEARNER = "tree"
DEFAULT_NUMBER_LEARNER = "model-tree"
# Of the greatest weight. Anything less is lost in rounding.
NEGLIGIBLE_SHARE = 1e-12

Fitted = TypeVar("Fitted", bound=Model)


def learner_named(name: str) -> type[Learner[Model]]:
    if name not in LEARNERS:
        raise InputError(f"{shown(str(name))} is not a learner{nearest(str(name), list(LEARNERS))}")
    learner: type[Learner[Model]] = imported(LEARNERS[name])
    return learner


def fit(learner: Learner[Fitted], cases: Cases, run: Run = QUIET, **prepared: Any) -> Fitted:
    """The way in for every front end. The model records what learned it."""
    if not len(cases):
        raise InputError("there are no cases to learn from")
    check_target(learner, cases)
    for doubt in learner.doubts():
        run.note(doubt)
    if cases.weights is not None:
        check_takes_weights(learner)
        cases = as_copies(cases)
    model = learner.fit(cases, run, **prepared)
    if cases.costs is not None:
        model = model.with_costs(cases)
    return replace(model, learner=_name_of(learner), settings=asdict(learner))


def check_target(learner: Learner[Model], cases: Cases) -> None:
    if learner.predicts_numbers != (cases.schema.target is not None):
        kind, mend = ("a class", FOR_CLASSES) if learner.predicts_numbers else ("a number", FOR_NUMBERS)
        raise InputError(f"the target is {kind}, which `{_name_of(learner)}` cannot predict; {mend}")


def check_takes_weights(learner: Learner[Model]) -> None:
    if not learner.takes_weights:
        others = ", ".join(name for name in CLASS_LEARNERS if learner_named(name).takes_weights)
        raise InputError(f"the cases have weights, and `{_name_of(learner)}` cannot use them; these can: {others}")


def _name_of(learner: Learner[Model]) -> str:
    path = f"{type(learner).__module__}:{type(learner).__name__}"
    return next((name for name in LEARNERS if LEARNERS[name] == path), path)


def as_copies(cases: Cases) -> Cases:
    """Cases of no weight go. Weights that average less than 1, such as shares of a whole, are scaled up to that."""
    if (weights := cases.weights) is None:
        return cases
    counted = weights > NEGLIGIBLE_SHARE * float(weights.max())
    if not counted.any():
        raise InputError("every case has a weight of zero, so there is nothing to learn from")
    cases, weights = cases if counted.all() else cases.take(counted), weights[counted]
    weights = (weights / min(1, weights.mean(dtype=np.float64))).astype(np.float32)
    return replace(cases, weights=weights, schema=replace(cases.schema, release8=False))
