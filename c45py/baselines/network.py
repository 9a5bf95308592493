"""A neural network with one hidden layer, fitted by scikit-learn."""

import warnings

import numpy as np

from c45py.baselines.majority import fit_majority
from c45py.baselines.standardised import StandardisedModel, standardised
from c45py.core.arrays import DoubleArray
from c45py.core.cases import Cases
from c45py.model.base import Model
from c45py.model.predictions import softmax


class NetworkModel(StandardisedModel):
    """Each layer has a row of weights for each input, and last the biases."""

    kind = "network"
    size_unit = "weight"
    hidden: DoubleArray
    output: DoubleArray

    @property
    def size(self) -> int:
        return self.hidden.size + self.output.size

    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        scores = np.maximum(rows @ self.hidden[:-1] + self.hidden[-1], 0) @ self.output[:-1] + self.output[-1]
        return softmax(scores if scores.shape[1] > 1 else np.column_stack([np.zeros(len(rows)), scores]))


def fit_network(cases: Cases, units: int, epochs: int, seed: int) -> Model:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    if not (prepared := standardised(cases)):
        return fit_majority(cases)
    rows, fields = prepared
    # Using up the epochs is a normal end. The filter stays, since threads cannot each restore it.
    warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.neural_network")
    network = MLPClassifier((units,), max_iter=epochs, random_state=seed).fit(rows, cases.labels)
    hidden, output = map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))
    return NetworkModel(**fields, hidden=hidden, output=output)
