"""scikit-learn's support vector machine and neural network, on standardised numbers and indicators."""

import warnings
from abc import ABC, abstractmethod

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from c45py.baselines.encoding import CONTINUOUS, MOST_COLUMNS, fit_encoding
from c45py.baselines.majority import Majority
from c45py.baselines.probabilities import in_batches, softmax
from c45py.core.arrays import DoubleArray, IntArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.model.predictions import Predictions

MOST_SVM_CASES = 100_000


class _Encoded(ABC):
    """Encodes cases as the training cases dictate, for an estimator that needs two classes and a column."""

    size = Majority.size

    def __init__(self, cases: Cases) -> None:
        self.encoding = fit_encoding(cases)
        self.present = cases.class_counts() > 0
        rows = self.encoding.centred(cases.values)
        spreads = rows.std(axis=0)
        self.units = np.where((self.encoding.indicated == CONTINUOUS) & (spreads > 0), spreads, 1)
        self.stand_in = None if self.present.sum() > 1 and spreads.any() else Majority(cases)
        if not self.stand_in:
            self._fit(rows / self.units, cases.labels)

    def predict(self, cases: Cases) -> Predictions:
        return self.stand_in.predict(cases) if self.stand_in else in_batches(self._of_every_class, cases, MOST_COLUMNS)

    def _of_every_class(self, values: SingleArray) -> DoubleArray:
        probabilities = np.zeros((len(values), len(self.present)))
        probabilities[:, self.present] = self._probabilities(self.encoding.centred(values) / self.units)
        return probabilities

    @abstractmethod
    def _fit(self, rows: DoubleArray, labels: IntArray) -> None: ...

    @abstractmethod
    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        """A column for each class that training cases have."""


class SupportVectors(_Encoded):
    def __init__(self, cases: Cases, cost: float, kernel: str) -> None:
        if len(cases) > MOST_SVM_CASES:
            raise InputError(f"svm learns from at most {MOST_SVM_CASES:,} cases, not {len(cases):,}; use a sample")
        self.machine = SVC(C=cost, kernel=kernel, random_state=0)
        super().__init__(cases)

    def _fit(self, rows: DoubleArray, labels: IntArray) -> None:
        self.size = len(self.machine.fit(rows, labels).support_)

    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        """These rank as the margins do. They are not calibrated."""
        margins = self.machine.decision_function(rows)
        return softmax(margins if margins.ndim == 2 else np.column_stack([-margins, margins]))


class Network(_Encoded):
    def __init__(self, cases: Cases, hidden: int, epochs: int) -> None:
        self.network = MLPClassifier((hidden,), max_iter=epochs, random_state=0)
        super().__init__(cases)

    def _fit(self, rows: DoubleArray, labels: IntArray) -> None:
        # Using up the epochs is a normal end. The filter stays, since threads cannot each restore it.
        warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.neural_network")
        self.network.fit(rows, labels)
        self.size = sum(weights.size for weights in self.network.coefs_ + self.network.intercepts_)

    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        return np.asarray(self.network.predict_proba(rows))
