"""The learner to beat: it gives every case the commonest class."""

import numpy as np

from c45py.core.cases import Cases
from c45py.model.predictions import Predictions


class Majority:
    size = 1

    def __init__(self, cases: Cases) -> None:
        self.shares = cases.class_counts() / len(cases)

    def predict(self, cases: Cases) -> Predictions:
        return Predictions.likeliest(np.tile(self.shares, (len(cases), 1)))
