"""Every learner by its name. Only those that are asked for are imported."""

from dataclasses import asdict, replace
from typing import Any, TypeVar

from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.run import QUIET, Run
from c45py.core.text import nearest, shown
from c45py.learners.base import Learner
from c45py.model.base import Model, imported

LEARNERS = {
    "tree": "c45py.learners.tree:C45Tree",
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
DEFAULT_LEARNER = "tree"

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
    for doubt in learner.doubts():
        run.note(doubt)
    path = f"{type(learner).__module__}:{type(learner).__name__}"
    name = next((name for name in LEARNERS if LEARNERS[name] == path), path)
    return replace(learner.fit(cases, run, **prepared), learner=name, settings=asdict(learner))
