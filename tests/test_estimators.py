"""The scikit-learn estimators."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from c45py import (
    BoostClassifier,
    C45Classifier,
    C45RulesClassifier,
    CompactTreeClassifier,
    ForestClassifier,
    LinearRegressor,
    ModelTreeRegressor,
    ObliqueTreeClassifier,
    load,
)

both = pytest.mark.parametrize("classifier", [C45Classifier, C45RulesClassifier])


@pytest.fixture
def labor(folder):
    names = [attribute.name for attribute in load("data/labor-neg").schema.attributes]
    X = pd.read_csv("data/labor-neg.data", names=[*names, "class"], na_values="?")
    return X, X.pop("class")


@parametrize_with_checks(
    [
        ModelTreeRegressor(),
        LinearRegressor(),
        C45Classifier(),
        C45RulesClassifier(),
        CompactTreeClassifier(),
        ObliqueTreeClassifier(),
        ForestClassifier(trees=25),
        BoostClassifier(trees=5),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("classifier", "suffix"), [(C45Classifier, "tree"), (C45RulesClassifier, "rules")])
def test_a_frame_gives_the_model_of_its_table(c45py, labor, classifier, suffix):
    X, y = labor
    X.assign(verdict=y).to_csv("t.csv", index=False)
    c45py("tree", "-f", "t.csv", "-s")
    c45py("rules", "-f", "t.csv")
    classifier(groups=True).fit(X, y).model_.save("m")
    assert c45py("export", "--model", f"m.{suffix}", "--to", "csv") == c45py(
        "export", "--model", f"t.csv.{suffix}", "--to", "csv"
    )


def test_categories_stand_for_a_names_file(c45py, labor):
    X, y = labor
    schema = load("data/labor-neg").schema
    X = X.astype({a.name: pd.CategoricalDtype(a.values) for a in schema.attributes if a.values})
    fitted = C45Classifier().fit(X, y.astype(pd.CategoricalDtype(schema.classes)))
    fitted.model_.save("m")
    c45py("tree", "-f", "data/labor-neg")
    ours, theirs = (c45py("export", "-f", stem, "--unpruned") for stem in ("m", "data/labor-neg"))
    assert ours == theirs
    assert list(fitted.classes_) == ["bad", "good"]
    assert fitted.score(X, y) == 39 / 40


@both
def test_a_pipeline_can_be_searched_and_pickled(labor, classifier):
    X, y = labor
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame.iloc[:, 1:]), classifier())
    grid = {f"{classifier.__name__.lower()}__min_cases": [2, 30]}
    search = GridSearchCV(pipeline, grid, cv=3, scoring="roc_auc", error_score="raise").fit(X, y)
    assert list(search.best_params_.values()) == [2]
    copy = pickle.loads(pickle.dumps(search.best_estimator_[-1]))
    np.testing.assert_array_equal(copy.predict(X.iloc[:, 1:]), search.predict(X))


@both
def test_probabilities_agree_with_the_class_even_in_a_tie(classifier):
    y = pd.Series(pd.Categorical(["z", "z", "a", "a"] * 3, categories=["unused", "z", "a"]))
    fitted = classifier().fit([["p"], ["p"], ["q"], ["q"]] * 3, y)
    new = [["p"], ["q"], [None], ["never seen"]]
    assert list(fitted.predict(new)) == ["z", "a", "z", "z"]
    assert list(fitted.classes_[fitted.predict_proba(new).argmax(axis=1)]) == ["z", "a", "z", "z"]
    assert fitted.predict_proba(new)[2] == pytest.approx([0.5, 0.5])


def test_columns_of_codes_can_be_nominal():
    X, y = np.repeat([[1], [2], [3]], 4, axis=0), np.repeat([True, False, True], 4)
    fitted = C45Classifier(nominal=[0]).fit(X, y)
    assert "x0 = 2: False" in str(fitted.model_)
    assert fitted.predict([[2.0], [3.0]]).tolist() == [False, True]


def test_every_row_needs_a_class():
    with pytest.raises(ValueError, match="every row needs a class"), pytest.warns(UserWarning):
        C45Classifier().fit([[1], [2], [3]], pd.Series(["a", None, "b"]))


def test_no_classes_are_refused(labor):
    with pytest.raises(ValueError, match="one class for each row"):
        C45Classifier().fit(labor[0], [])


@both
def test_boosting_and_elimination_take_them(classifier):
    random = np.random.default_rng(0)
    X = random.random((600, 5))
    y = X[:, 1] + X[:, 3] > 1
    alone = classifier(min_cases=100)
    boosted = AdaBoostClassifier(alone, n_estimators=15).fit(X[:400], y[:400])
    assert boosted.score(X[400:], y[400:]) > alone.fit(X[:400], y[:400]).score(X[400:], y[400:]) + 0.05
    assert list(RFE(classifier(), n_features_to_select=2).fit(X, y).get_support(indices=True)) == [1, 3]


def test_importances_are_those_of_the_same_tree_in_scikit_learn():
    X = np.random.default_rng(0).integers(2, size=(500, 4))
    y = X[:, 0] * 2 + (X[:, 0] & X[:, 2])
    theirs = DecisionTreeClassifier(criterion="entropy").fit(X, y).feature_importances_
    assert C45Classifier().fit(X, y).feature_importances_ == pytest.approx(theirs)
