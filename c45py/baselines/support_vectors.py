"""A support vector machine, fitted by scikit-learn."""

from itertools import combinations, pairwise

import numpy as np

from c45py.baselines.majority import fit_majority
from c45py.baselines.standardised import StandardisedModel, standardised
from c45py.core.arrays import DoubleArray, LongArray
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.model.base import Model
from c45py.model.predictions import softmax

MOST_SVM_CASES = 100_000
DEGREE = 3


class SupportVectorModel(StandardisedModel):
    """One machine for each pair of classes, with the vectors, weights and intercepts laid out as in `SVC`."""

    kind = "svm"
    size_unit = "support vector"
    kernel: str
    gamma: float
    vectors: DoubleArray
    starts: LongArray
    """Of each class's vectors."""
    weights: DoubleArray
    intercepts: DoubleArray

    @property
    def size(self) -> int:
        return len(self.vectors)

    def _working_cells(self) -> int:
        return self.size + len(self.present) ** 2

    def _probabilities(self, rows: DoubleArray) -> DoubleArray:
        """These rank as the votes and then the margins do. They are not calibrated."""
        products = rows @ self.vectors.T
        if self.kernel == "rbf":
            products *= 2
            products -= np.square(rows).sum(axis=1)[:, None] + np.square(self.vectors).sum(axis=1)
            np.exp(self.gamma * products, out=products)
        elif self.kernel == "poly":
            products = (self.gamma * products) ** DEGREE
        sums = [products[:, a:b] @ self.weights[:, a:b].T for a, b in pairwise(self.starts.tolist())]
        votes, margins = np.zeros((2, len(rows), len(sums)))
        for (first, second), intercept in zip(combinations(range(len(sums)), 2), self.intercepts, strict=True):
            margin = sums[first][:, second - 1] + sums[second][:, first] + intercept
            votes[:, first], votes[:, second] = votes[:, first] + (margin >= 0), votes[:, second] + (margin < 0)
            margins[:, first], margins[:, second] = margins[:, first] + margin, margins[:, second] - margin
        # For two classes, `SVC` turns the signs round.
        return softmax(-margins if len(sums) == 2 else votes + margins / (3 * (np.abs(margins) + 1)))


def fit_support_vectors(cases: Cases, cost: float, kernel: str) -> Model:
    from sklearn.svm import SVC

    if len(cases) > MOST_SVM_CASES:
        raise InputError(f"svm learns from at most {MOST_SVM_CASES:,} cases, not {len(cases):,}; use a sample")
    if not (prepared := standardised(cases)):
        return fit_majority(cases)
    rows, fields = prepared
    gamma = float(1 / (rows.shape[1] * rows.var()))
    machine = SVC(C=cost, kernel=kernel, gamma=gamma, degree=DEGREE, random_state=0).fit(rows, cases.labels)
    return SupportVectorModel(
        **fields,
        kernel=kernel,
        gamma=gamma,
        vectors=machine.support_vectors_,
        starts=np.cumsum([0, *machine.n_support_]),
        weights=machine.dual_coef_,
        intercepts=machine.intercept_,
    )
