"""c45py's learners as scikit-learn estimators."""

from dataclasses import field, make_dataclass, replace
from typing import Any, ClassVar, Self, cast

import numpy as np

from c45py import api
from c45py.core.arrays import AnyArray, DoubleArray
from c45py.core.cases import Cases
from c45py.core.workers import available_cores
from c45py.files.weights import with_weights
from c45py.learners.registry import learner_named
from c45py.model.predictions import Predictions

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError("c45py's estimators need scikit-learn; run `pip install 'c45py[sklearn]'`") from error

MOST_COPIES_PER_CASE = 100
COMMAND_LINE_ONLY = ("soft", "batch")
OWN_PARAMETERS = {
    "nominal": (None, "Names or positions of columns that are nominal even though they hold numbers."),
    "class_weight": (None, 'A dictionary from a class to the cost of missing it, or "balanced".'),
    "n_jobs": (-1, "The number of threads, or -1 for every core. The model is the same for any number."),
}


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """A subclass names a learner, whose options become its parameters."""

    learner: ClassVar[str]
    nominal: api.ColumnNames
    n_jobs: int | None

    def __init_subclass__(cls, learner: str | None = None, **keywords: Any) -> None:
        if learner:
            kind = learner_named(learner)
            options = {each.name: (each.default, each.help) for each in kind.options()} | OWN_PARAMETERS
            for name in (*COMMAND_LINE_ONLY, *["class_weight"] * kind.predicts_numbers):
                options.pop(name, None)
            parameters = [(name, Any, field(default=default)) for name, (default, _) in options.items()]
            cls.learner, cls.__init__ = learner, make_dataclass(cls.__name__, parameters, kw_only=True).__init__  # type: ignore[method-assign, misc]
            lines = "".join(f"{name} : {text}\n" for name, (_, text) in options.items())
            cls.__doc__ = f"{cls.__doc__}\n\nParameters\n----------\n{lines}"
        super().__init_subclass__(**keywords)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from an array or a DataFrame, which may have text, categories and missing values."""
        X, y = validate_data(self, _checked(X, self), y, skip_check_array=True)
        options = {name: value for name, value in self.get_params().items() if name not in OWN_PARAMETERS}
        cases = self._training_cases(X, y)
        if sample_weight is not None:
            cases = with_weights(cases, sample_weight, "sample_weight")
            cases = cases if learner_named(self.learner).takes_weights else _resampled(cases)
        self.model_ = api.fit(cases, self.learner, jobs=self._jobs(), **options, **self._costs())
        return self

    @property
    def feature_importances_(self) -> DoubleArray:
        """Each column's share in what the model does."""
        check_is_fitted(self)
        return np.array(list(self.model_.importances.values()))

    def _predictions(self, X: Any) -> Predictions:
        check_is_fitted(self)
        X = validate_data(self, _checked(X, self), reset=False, skip_check_array=True)
        return api.FittedModel(self.model_.model, self._jobs()).predictions(X)

    def _jobs(self) -> int:
        jobs = 1 if self.n_jobs is None else self.n_jobs
        return max(1, available_cores() + 1 + jobs) if jobs < 0 else jobs

    def _training_cases(self, X: Any, y: Any) -> Cases:
        raise NotImplementedError

    def _costs(self) -> dict[str, Any]:
        return {}


class _Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    def predict(self, X: Any) -> DoubleArray:
        """Each row's number."""
        return cast(DoubleArray, self._predictions(X).numbers)

    def _training_cases(self, X: Any, y: Any) -> Cases:
        targets = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=np.float64, input_name="y")
        name = getattr(y, "name", None) if hasattr(X, "columns") else None
        return api.load(X, targets, target=name if isinstance(name, str) else None, nominal=self.nominal, numbers=True)


class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    class_weight: Any

    def _costs(self) -> dict[str, Any]:
        if isinstance(self.class_weight, str) and self.class_weight != "balanced":
            raise ValueError(f"class_weight must be a dictionary or 'balanced', and not {self.class_weight!r}")
        return {"balance": True} if self.class_weight == "balanced" else {"miss": self._present(self.class_weight)}

    def _present(self, class_weight: Any) -> Any:
        """A fold may lack a class. As in scikit-learn, that is no error if every class that it has is named."""
        if class_weight and all(name in class_weight for name in self.classes_):
            return {name: class_weight[name] for name in self.classes_.tolist()}
        return class_weight

    def predict(self, X: Any) -> AnyArray:
        """Each row's class."""
        labels = self._predictions(X).labels
        classes: AnyArray = self.classes_[self._column_of[labels]]
        return classes

    def predict_proba(self, X: Any) -> DoubleArray:
        """Each row's probabilities, in the order of `classes_`. The class that `predict` gives has the greatest.

        As in scikit-learn's own trees, they are weighted by `class_weight`.
        """
        predictions, model = self._predictions(X), self.model_.model
        given = predictions.shares(len(model.classes)).astype(np.float64)
        shares: DoubleArray = (given if model.costs is None else given * model.costs.max(axis=0))[:, self._label_of]
        rows, columns = np.arange(len(shares)), self._column_of[predictions.labels]
        shares = np.minimum(shares, shares[rows, columns][:, None]) + np.finfo(np.float64).tiny
        shares /= shares.sum(axis=1, keepdims=True)
        # The model may list the classes in another order, and so break a tie the other way.
        tied = shares.argmax(axis=1) != columns
        shares[rows[tied], columns[tied]] = np.nextafter(shares[tied].max(axis=1), 1)
        return shares

    def _training_cases(self, X: Any, y: Any) -> Cases:
        """Also sets `classes_`, which scikit-learn wants sorted, and the maps to and from the model's labels."""
        targets = column_or_1d(y, warn=True)
        if targets.dtype.kind not in "iubU" and not any(isinstance(first, str) for first in targets[:1]):
            check_classification_targets(targets)
        cases = api.load(X, y if hasattr(y, "iloc") and y.ndim == 1 else targets, nominal=self.nominal)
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


def _resampled(cases: Cases) -> Cases:
    """Copies in proportion to the weights, for a learner that takes none. Whole weights give just so many."""
    weights = np.asarray(cases.weights, np.float64)
    if not weights.any():
        raise ValueError("every case has a weight of zero, so there is nothing to learn from")
    if weights.sum() > MOST_COPIES_PER_CASE * len(weights):
        raise ValueError(f"rules are learned from copies of the cases, so weights may average {MOST_COPIES_PER_CASE}")
    copies = np.diff(np.r_[0, np.floor(weights.cumsum() / min(1, weights[weights > 0].mean()) + 0.5)])
    return replace(cases, weights=None).take(np.arange(len(cases)).repeat(copies.astype(np.intp)))


def _checked(X: Any, estimator: _Estimator) -> Any:
    """A DataFrame stays one, since its columns have types and names."""
    if hasattr(X, "columns") and all(X.shape):
        return X
    kind = object if isinstance(X, list | tuple) else None
    return check_array(X, dtype=kind, ensure_all_finite=False, estimator=estimator)


class C45Classifier(_Classifier, learner="tree"):
    """The decision tree of `c45py tree`. After `fit`, `model_` is a `c45py.Model`, to print, save or export."""


class C45RulesClassifier(_Classifier, learner="rules"):
    """The rules of `c45py rules`. In `predict_proba`, the other classes share what a rule's confidence leaves."""


class CompactTreeClassifier(_Classifier, learner="compact"):
    """The smallest tree that predicts about as well as any, as `c45py learn compact` finds it."""


class ObliqueTreeClassifier(_Classifier, learner="oblique"):
    """A pruned tree whose tests may be short weighted sums."""


class ForestClassifier(_Classifier, learner="forest"):
    """A random forest, whose trees also test weighted sums."""


class BoostClassifier(_Classifier, learner="boost"):
    """Boosted C4.5 trees."""


class ModelTreeRegressor(_Regressor, learner="model-tree"):
    """A tree with a short linear equation at each leaf, as `c45py learn model-tree` finds it."""


class LinearRegressor(_Regressor, learner="linear"):
    """Least squares, on columns that may have text and missing values."""
