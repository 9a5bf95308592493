"""What every model offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import field, fields, replace
from importlib import import_module
from typing import Any, ClassVar, Self

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray
from c45py.core.cases import NO_LABEL, Cases
from c45py.core.frozen import Frozen
from c45py.core.run import QUIET, Run
from c45py.core.schema import Kind, Schema
from c45py.model.predictions import Predictions

# Each kind of model by the name that its file gives it. Only the one that is asked for is imported.
KINDS = {
    "tree": "c45py.model.tree_model:TreeModel",
    "unpruned": "c45py.model.tree_model:UnprunedTrees",
    "compact": "c45py.model.compact:CompactModel",
    "oblique": "c45py.model.oblique:ObliqueModel",
    "ensemble": "c45py.model.ensemble:EnsembleModel",
    "model-tree": "c45py.model.regression:RegressionModel",
    "linear": "c45py.model.regression:LinearModel",
    "rules": "c45py.model.rules_model:RulesModel",
    "majority": "c45py.baselines.majority:MajorityModel",
    "knn": "c45py.baselines.neighbours:NeighboursModel",
    "bayes": "c45py.baselines.bayes:BayesModel",
    "svm": "c45py.baselines.support_vectors:SupportVectorModel",
    "network": "c45py.baselines.network:NetworkModel",
    "cluster": "c45py.clusters.model:ClusterModel",
}


class InPieces(tuple[AnyArray, ...]):
    """Arrays of one type, which are saved end to end and read back as one. Joining them would double their memory."""


class Model(Frozen, ABC):
    """It carries its own schema, so nothing outside it can go stale. Several threads may use it at once."""

    kind: ClassVar[str]
    family: ClassVar[str] = ""
    """The kind whose exports it shares, if not its own."""
    size_unit: ClassVar[str]
    outcome: ClassVar[str] = "class"
    """What it predicts: a `class`, a `cluster`, or for a number a `prediction`. Only a class can be right or wrong."""
    schema: Schema
    learner: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    costs: DoubleArray | None = None
    """Those of its training cases. It gives the class of least expected cost."""

    @property
    @abstractmethod
    def size(self) -> int: ...

    @property
    def classes(self) -> tuple[str, ...]:
        """What the labels of its predictions stand for."""
        return self.schema.classes

    @property
    def has_confidence(self) -> bool:
        return True

    @property
    def least_batch(self) -> int:
        """It predicts for fewer cases at a time more slowly."""
        return 0

    @abstractmethod
    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions: ...

    def classify(self, cases: Cases, run: Run = QUIET) -> IntArray:
        """The labels of `predict` alone, which some models find sooner."""
        return self.predict(cases, run).labels

    @property
    def tested(self) -> set[int]:
        """The attributes that can change a prediction."""
        return {*self.schema.numbers_of(Kind.CONTINUOUS), *self.schema.numbers_of(Kind.NOMINAL)}

    @property
    def importances(self) -> DoubleArray | None:
        """Each attribute's share in what it does, if it can tell."""
        return None

    @property
    def by_size(self) -> Mapping[int, "Model"]:
        """The best models of several sizes that its learner found, if that chose among sizes. They are not saved."""
        return {}

    def with_costs(self, training: Cases) -> Self:
        """A model that states its answers must choose them anew."""
        return replace(self, costs=training.costs)

    def parts(self) -> dict[str, Any]:
        """What is saved of it beside the schema. Each part is an array, whole or `InPieces`, or else fit for JSON."""
        return {each.name: getattr(self, each.name) for each in fields(self)[len(fields(Model)) :]}

    @classmethod
    def from_parts(cls, schema: Schema, parts: dict[str, Any]) -> Self:
        """Parts that do not fit raise an error here. A model that has kernels must check all that they rely on."""
        model = cls(schema=schema, **parts)
        lasts = [max(len(attribute.values) - 1, 0) for attribute in schema.attributes]
        rows = np.array([np.zeros(len(lasts)), np.full(len(lasts), np.nan), lasts], np.float32)
        # A part with an axis too many may broadcast against one number of cases, but not against two.
        for values in (rows, rows[:2]):
            with np.errstate(all="ignore"):
                tried = model.predict(Cases(schema, values, np.full(len(values), NO_LABEL, np.int32)))
            require(np.shape(np.asarray(tried.probabilities)) == (len(values), len(schema.classes)) and model.size >= 0)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what is cached, since kernels' objects cannot be pickled."""
        return _unpickled, (type(self), {each.name: getattr(self, each.name) for each in fields(self)})


def _unpickled(kind: type[Model], values: dict[str, Any]) -> Model:
    return kind(**deepcopy(values))  # joblib may give read-only arrays, which kernels refuse


def require(condition: object) -> None:
    if not condition:
        raise ValueError("its parts do not fit together")


def imported(path: str) -> Any:
    """What `module:name` stands for."""
    module, _, name = path.partition(":")
    return getattr(import_module(module), name)
