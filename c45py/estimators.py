"""C4.5's trees and rules as scikit-learn classifiers."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from c45py import api
from c45py.core.arrays import AnyArray, DoubleArray
from c45py.core.cases import Cases
from c45py.core.workers import available_cores
from c45py.files.frames import Frame, new_cases
from c45py.model.predictions import Predictions, predictor

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError("c45py's classifiers need scikit-learn; run `pip install 'c45py[sklearn]'`") from error


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    _learn: Callable[..., api.Model]
    nominal: api.Columns | None
    n_jobs: int | None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array or a DataFrame, which may have text, categories and missing values."""
        X, y = validate_data(self, _checked(X, self), y, skip_check_array=True)
        options = {name: value for name, value in self.get_params().items() if name not in ("nominal", "n_jobs")}
        self.model_ = type(self)._learn(self._training_cases(X, y), jobs=self._jobs(), **options)
        return self

    def predict(self, X: Any) -> AnyArray:
        """Each row's class."""
        labels = self._predictions(X).labels
        classes: AnyArray = self.classes_[self._column_of[labels]]
        return classes

    def predict_proba(self, X: Any) -> DoubleArray:
        """Each row's probabilities, in the order of `classes_`. The class that `predict` gives has the greatest."""
        predictions = self._predictions(X)
        shares = self._shares(predictions)
        shares /= shares.sum(axis=1, keepdims=True)
        rows, columns = np.arange(len(shares)), self._column_of[predictions.labels]
        # The model may list the classes in another order, and so break a tie the other way.
        tied = shares.argmax(axis=1) != columns
        shares[rows[tied], columns[tied]] = np.nextafter(shares[tied].max(axis=1), 1)
        return shares

    def _shares(self, predictions: Predictions) -> DoubleArray:
        count = len(self.classes_)
        if predictions.probabilities is not None:
            return predictions.probabilities[:, self._label_of].astype(np.float64)
        confidence = np.fmax(predictions.confidence.astype(np.float64), 1 / count)
        shares = np.repeat((1 - confidence[:, None]) / max(count - 1, 1), count, axis=1)
        shares[np.arange(len(shares)), self._column_of[predictions.labels]] = confidence
        return shares

    def _training_cases(self, X: Any, y: Any) -> Cases:
        """Also sets `classes_`, which scikit-learn wants sorted, and the maps to and from the model's labels."""
        targets = column_or_1d(y, warn=True)
        if targets.dtype.kind not in "iubU" and not isinstance(targets[0], str):
            check_classification_targets(targets)
        nominal = () if self.nominal is None else self.nominal
        cases = api.load(X, y if hasattr(y, "iloc") and y.ndim == 1 else targets, nominal=nominal)
        if len(cases) < len(targets):
            raise ValueError("y has missing values; every row needs a class")
        # One row of each class stands for it, since sorting all of a column of text takes longer than learning.
        row_of = np.full(len(cases.schema.classes), -1)
        row_of[cases.labels] = np.arange(len(cases))
        labels = np.flatnonzero(row_of >= 0)
        self.classes_, columns = np.unique(targets[row_of[labels]], return_inverse=True)
        self._label_of = labels[np.argsort(columns)]
        self._column_of = np.zeros(len(row_of), np.intp)
        self._column_of[labels] = columns
        return cases

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self)
        X = validate_data(self, _checked(X, self), reset=False, skip_check_array=True)
        cases = new_cases(Frame.of(X)._replace(names=None), self.model_.schema)
        return predictor(self.model_.structure, self._jobs())(cases)

    def _jobs(self) -> int:
        jobs = 1 if self.n_jobs is None else self.n_jobs
        return max(1, available_cores() + 1 + jobs) if jobs < 0 else jobs


def _checked(X: Any, estimator: _Classifier) -> Any:
    """A DataFrame stays one, since its columns have types and names."""
    if hasattr(X, "columns") and all(X.shape):
        return X
    kind = object if isinstance(X, list | tuple) else None
    return check_array(X, dtype=kind, ensure_all_finite=False, estimator=estimator)


class C45Classifier(_Classifier):
    """The decision tree of `c45py tree`. After `fit`, `model_` is a `c45py.Model`, to print, save or export.

    Parameters
    ----------
    min_cases : a test needs two branches with so many cases.
    confidence : the pruning confidence, in percent; lower prunes more.
    gain : choose tests by gain instead of gain ratio.
    groups : test groups of nominal values.
    trials, window, increment : any of these turns windowing on.
    nominal : names or positions of columns that are nominal even though they hold numbers.
    n_jobs : the number of threads, or -1 for every core. The model is the same for any number.
    """

    _learn = staticmethod(api.fit)

    def __init__(
        self,
        *,
        min_cases: int = 2,
        confidence: float = 25.0,
        gain: bool = False,
        groups: bool = False,
        trials: int | None = None,
        window: int | None = None,
        increment: int | None = None,
        nominal: api.Columns | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.min_cases, self.confidence, self.gain, self.groups = min_cases, confidence, gain, groups
        self.trials, self.window, self.increment = trials, window, increment
        self.nominal, self.n_jobs = nominal, n_jobs


class C45RulesClassifier(_Classifier):
    """The rules of `c45py rules`. In `predict_proba`, the other classes share what a rule's confidence leaves.

    Parameters
    ----------
    confidence : of a rule's pessimistic error, in percent; lower gives shorter rules.
    redundancy : how many times more attributes there are than the problem needs.
    fisher : in percent; drop conditions that fail Fisher's test at this level.
    annealing : choose among rules by simulated annealing.
    min_cases, gain, groups, trials, nominal, n_jobs : as for `C45Classifier`, whose trees the rules come from.
    """

    _learn = staticmethod(api.fit_rules)

    def __init__(
        self,
        *,
        confidence: float = 25.0,
        redundancy: float = 1.0,
        fisher: float | None = None,
        annealing: bool = False,
        min_cases: int = 2,
        gain: bool = False,
        groups: bool = False,
        trials: int | None = None,
        nominal: api.Columns | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.confidence, self.redundancy = confidence, redundancy
        self.fisher, self.annealing = fisher, annealing
        self.min_cases, self.gain, self.groups, self.trials = min_cases, gain, groups, trials
        self.nominal, self.n_jobs = nominal, n_jobs
