"""The model to beat: it gives every case the commonest class."""

import numpy as np

from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.model.base import Model
from c45py.model.predictions import Predictions


class MajorityModel(Model):
    kind = "majority"
    size_unit = "answer"
    shares: DoubleArray

    @property
    def size(self) -> int:
        return 1

    @property
    def tested(self) -> set[int]:
        return set()

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        return Predictions.of(np.tile(self.shares, (len(cases), 1)), self.costs)


def fit_majority(cases: Cases) -> MajorityModel:
    return MajorityModel(schema=cases.schema, shares=cases.class_shares())
