"""k nearest neighbours, naive Bayes and the scikit-learn learners, against scikit-learn and brute force."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from c45py.baselines import neighbours, probabilities, support_vectors
from c45py.cli.learners import named_learner
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.metric import fit_metric
from c45py.core.schema import Attribute, Kind, Schema
from c45py.learners.registry import fit

NAN = np.nan

BASELINES = ("knn", "bayes", "svm", "network")


def learned(name, cases):
    return fit(named_learner(name, "--learner"), cases)


def cases_of(rows, labels, nominal=0, classes="abc"):
    """The last `nominal` columns have the values 0 to 3."""
    values = np.array(rows, np.float32)
    attributes = [Attribute(f"x{n}", Kind.CONTINUOUS) for n in range(values.shape[1] - nominal)]
    attributes += [Attribute(f"v{n}", Kind.NOMINAL, tuple("0123")) for n in range(nominal)]
    return Cases(Schema(tuple(attributes), tuple(classes)), values, np.array(labels, np.int32))


def numeric(count, seed):
    random = np.random.default_rng(seed)
    labels = random.integers(3, size=count)
    return cases_of((random.normal(size=(count, 5)) + labels[:, None]) * [1, 10, 0.01, 300, 2], labels)


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("knn", make_pipeline(MinMaxScaler(), KNeighborsClassifier())),
        ("knn -k 4 --distance manhattan", make_pipeline(MinMaxScaler(), KNeighborsClassifier(4, p=1))),
        ("knn -k 1 --scale none", KNeighborsClassifier(1)),
        ("bayes", make_pipeline(StandardScaler(), GaussianNB())),
        ("bayes --variance-smoothing 0.001", make_pipeline(StandardScaler(), GaussianNB(var_smoothing=0.001))),
        ("svm", make_pipeline(StandardScaler(), SVC(break_ties=True))),
        ("svm --cost 3 --kernel linear", make_pipeline(StandardScaler(), SVC(C=3, kernel="linear", break_ties=True))),
        (
            "network --hidden 8 --epochs 20",
            make_pipeline(StandardScaler(), MLPClassifier(8, max_iter=20, random_state=0)),
        ),
    ],
)
def test_numeric_data_gives_scikit_learns_answers(name, peer, monkeypatch):
    monkeypatch.setattr(probabilities, "CELLS_PER_BATCH", 300)
    monkeypatch.setattr(neighbours, "LEAF_SIZE", 100)
    training, test = numeric(700, 1), numeric(100, 2)
    ours = learned(name, training).predict(test)
    peer.fit(training.values.astype(float), training.labels)
    assert ours.labels.tolist() == peer.predict(test.values.astype(float)).tolist()
    if hasattr(peer, "predict_proba"):
        np.testing.assert_allclose(ours.probabilities, peer.predict_proba(test.values.astype(float)), atol=1e-9)


def test_bayes_counts_nominal_values_as_scikit_learn_does():
    random = np.random.default_rng(0)
    cases = cases_of(random.integers(4, size=(60, 3)), random.integers(3, size=60), nominal=3)
    peer = CategoricalNB(alpha=0.5).fit(cases.values, cases.labels)
    ours = learned("bayes --smoothing 0.5", cases).predict(cases)
    np.testing.assert_allclose(ours.probabilities, peer.predict_proba(cases.values))


def test_bayes_leaves_unknowns_and_new_values_out():
    training = cases_of([[1, 0], [3, 0], [NAN, NAN], [4, 1], [6, NAN]], [0, 0, 0, 1, 1], nominal=1)
    test = cases_of([[NAN, NAN], [NAN, 7], [NAN, 0], [3, NAN]], [0] * 4, nominal=1)
    weights = np.array([[3, 2, 0], [3, 2, 0], [3 * 3 / 6, 2 * 1 / 5, 0], [3 * np.exp(-0.5), 2 * np.exp(-2), 0]])
    ours = learned("bayes", training).predict(test).probabilities
    np.testing.assert_allclose(ours, weights / weights.sum(axis=1, keepdims=True))


@given(
    seed=st.integers(0, 1000),
    count=st.integers(1, 60),
    wanted=st.integers(1, 8),
    nominal=st.integers(0, 3),
    unknown=st.sampled_from([0, 0.1, 0.7]),
    manhattan=st.booleans(),
)
def test_the_search_finds_the_earliest_of_the_nearest(seed, count, wanted, nominal, unknown, manhattan):
    random = np.random.default_rng(seed)
    rows = random.integers(4, size=(count + 10, 3)).astype(float)
    rows[random.random(rows.shape) < unknown] = NAN
    training, test = cases_of(rows[:count], [0] * count, nominal), cases_of(rows[count:], [0] * 10, nominal)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "LEAF_SIZE", 3)
        model = neighbours.KdTree(training, wanted, fit_metric(training, manhattan=manhattan))
    table = model.metric.distance_to(model.metric.points(training.values)).table(model.metric.points(test.values))
    assert model.nearest(test.values).tolist() == table.argsort(axis=1, kind="stable")[:, :wanted].tolist()


@pytest.mark.parametrize("name", BASELINES)
@pytest.mark.parametrize(
    ("rows", "labels"),
    [([[1, 0]], [1]), ([[1, 0], [2, 1]], [1, 1]), ([[5, 2]] * 3, [1, 0, 1]), ([[NAN, NAN]] * 3, [2, 1, 1])],
    ids=["one case", "one class", "nothing varies", "nothing known"],
)
def test_with_nothing_to_go_on_the_commonest_class_is_given(name, rows, labels):
    model = learned(name, cases_of(rows, labels, nominal=1))
    predictions = model.predict(cases_of([[9, 3], [NAN, NAN]], [0, 0], nominal=1))
    assert predictions.labels.tolist() == [1, 1]
    np.testing.assert_allclose(predictions.probabilities.sum(axis=1), 1)


@pytest.mark.parametrize("name", BASELINES)
def test_mixed_extreme_data_with_a_class_that_has_no_cases(name):
    cases = cases_of(
        [[-3e38, 0], [-2e38, NAN], [NAN, 0], [3e38, 2], [2e38, NAN], [NAN, 2]] * 5, [0, 0, 0, 2, 2, 2] * 5, 1
    )
    assert learned(name, cases).predict(cases).labels.tolist() == cases.labels.tolist()


def test_svm_refuses_too_many_cases(monkeypatch):
    monkeypatch.setattr(support_vectors, "MOST_SVM_CASES", 20)
    with pytest.raises(InputError, match="at most 20 cases, not 21"):
        learned("svm", numeric(21, 0))
