"""What the models share that scikit-learn fits: standardised numbers and indicators, and weights that NumPy applies."""

import warnings
from abc import abstractmethod
from typing import Any

import numpy as np

from c45py.baselines.encoding import CONTINUOUS, MOST_COLUMNS, Encoding, fit_encoding
from c45py.baselines.probabilities import in_batches
from c45py.core.arrays import DoubleArray, IntArray, LongArray, SingleArray
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Run
from c45py.model.base import Model
from c45py.model.predictions import Predictions


class StandardisedModel(Model):
    attributes: IntArray
    indicated: IntArray
    means: DoubleArray
    units: DoubleArray
    present: LongArray
    """The classes that training cases have."""

    def predict(self, cases: Cases, run: Run = QUIET) -> Predictions:
        def of_every_class(values: SingleArray) -> DoubleArray:
            rows = Encoding(self.attributes, self.indicated, self.means).centred(values) / self.units
            probabilities = np.zeros((len(values), len(self.schema.classes)))
            probabilities[:, self.present] = self._probabilities(rows)
            return probabilities

        return in_batches(of_every_class, cases, max(MOST_COLUMNS, self._working_cells()), self.costs)

    def _working_cells(self) -> int:
        return 0

    @abstractmethod
    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        """A column for each class that is present."""


def standardised(cases: Cases) -> tuple[DoubleArray, dict[str, Any]] | None:
    """The rows to fit, and the fields of their model. None unless there are two classes and a column that varies."""
    encoding, present = fit_encoding(cases), np.flatnonzero(cases.class_counts())
    rows = encoding.centred(cases.values)
    spreads = rows.std(axis=0)
    if len(present) < 2 or not spreads.any():
        return None
    # Many small classes are still classes. The filter stays, since threads cannot each restore it.
    warnings.filterwarnings("ignore", "The number of unique classes", module="sklearn")
    units = np.where((encoding.indicated == CONTINUOUS) & (spreads > 0), spreads, 1)
    return rows / units, encoding._asdict() | {"schema": cases.schema, "units": units, "present": present}
