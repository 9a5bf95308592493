"""Model trees, against formulas that are known, brute force and scikit-learn."""

import io
import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_friedman1
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

import c45py
from c45py.files.saved.model_file import model_bytes
from c45py.tree.regression.cuts import best_cut
from tests.files.saved.contents import decoded_model

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(RANDOM.uniform(0, 10, (600, 2)).round(2), columns=["x", "z"])
FRAME["g"] = RANDOM.choice(list("abc"), len(FRAME))
X, Z, G, NOISE = FRAME.x, FRAME.z, FRAME.g, RANDOM.normal(size=len(FRAME))


def learned(targets, frame=FRAME, learner="model-tree", **options):
    return c45py.fit(frame.assign(y=targets), learner, **options)


@pytest.mark.parametrize(
    ("targets", "equations"),
    [
        (1 + 2 * X - 3 * Z, {"1 + 2 * x - 3 * z"}),
        (np.where(X < 3, 10, 20), {"10", "20"}),
        (2 * np.maximum(X - 7, 0) + 3 * Z, {"3 * z", "-14 + 2 * x + 3 * z"}),
        (np.where(G == "a", 2 * X, -3 * Z), {"2 * x", "-3 * z"}),
        (np.where(X < 6, 2 * X, 30 - 2 * Z), {"2 * x", "30 - 2 * z"}),
        (5 * (G == "b") + 2 * X, {"2 * x + 5 * (g = b)"}),
    ],
)
def test_a_clean_formula_is_found(targets, equations):
    model = learned(targets)
    assert {text.partition("y = ")[2] for text in model.explain(FRAME)} == equations
    assert model.model.size == len(equations)
    np.testing.assert_allclose(model.predict(FRAME), targets, atol=1e-5)


def test_noise_is_not_fitted_even_by_a_column_of_many_values():
    random = np.random.default_rng(1)
    frame = FRAME.assign(code=[f"c{n}" for n in random.integers(150, size=len(X))])
    models = [learned(X + random.normal(size=len(X)), frame).model for _ in range(20)]
    assert np.mean([model.size for model in models]) < 1.5
    assert np.mean([np.count_nonzero(model.sums.attribute == 3) for model in models]) < 3


@pytest.mark.parametrize("shape", [(10_000, 20), (200, 1500)])
def test_many_cases_or_attributes_bring_few_tests_by_chance(shape):
    random = np.random.default_rng(0)
    rows = random.normal(size=shape)
    model = c45py.fit(rows, "model-tree", classes=rows[:, :20:4].sum(axis=1) + random.normal(size=len(rows))).model
    assert model.size <= 5 and model.tree.errors[0] > 0.75


def test_it_beats_a_line_and_a_regression_tree_on_a_curved_problem():
    rows, targets = make_friedman1(1600, noise=1, random_state=0)
    peers = LinearRegression(), DecisionTreeRegressor(min_samples_leaf=10, random_state=0)
    own, line, tree = (
        np.std(each.fit(rows[:800], targets[:800]).predict(rows[800:]) - targets[800:])
        for each in (c45py.ModelTreeRegressor(), *peers)
    )
    assert own < 0.85 * min(line, tree)


@pytest.mark.parametrize("seed", range(5))
def test_a_constant_trees_first_test_is_scikit_learns(seed):
    random = np.random.default_rng(seed)
    rows, weights = random.integers(20, size=(200, 4)), random.uniform(1, 3, 200)
    targets = np.sin(rows / 4) @ random.normal(size=4) + random.normal(0, 0.1, 200)
    peer = DecisionTreeRegressor(max_depth=1).fit(rows, targets, weights)
    tree = c45py.ModelTreeRegressor(constant=True, max_leaves=2).fit(rows, targets, weights).model_.model.tree
    assert np.array_equal(rows[:, tree.attribute[0]] > tree.cut[0], peer.apply(rows) == 2)


@pytest.mark.parametrize("seed", range(5))
def test_a_cut_moves_to_where_brute_force_puts_it(seed):
    random = np.random.default_rng(seed)
    cells = random.uniform(0, 10, 300).astype(np.float32)
    residuals = np.abs(cells - random.uniform(2, 8)) + random.normal(0, 0.01, 300)
    rows = np.c_[np.ones(300), cells, residuals]

    def squares(cut):
        return sum(np.linalg.lstsq(rows[side, :2], residuals[side])[1][0] for side in (cells <= cut, cells > cut))

    assert best_cut(cells, rows, 0, 5.0, 10, np.array([1e-9])) == min(np.sort(cells)[9:-10], key=squares)


def test_a_constant_tree_looks_past_a_test_that_gains_nothing():
    targets = 10.0 * ((X < 5) ^ (Z < 5)) + NOISE / 5
    assert np.abs(learned(targets, constant=True).predict(FRAME) - targets).mean() < 0.5


def test_the_bounds_on_size_hold():
    targets = np.sin(X) * Z
    assert learned(targets, max_leaves=5).model.size == 5 < learned(targets).model.size
    assert learned(targets, max_depth=2).model.size <= 4
    assert learned(targets, min_cases=50).model.tree.weight.min() >= 50
    assert not len(learned(targets, constant=True).model.sums.attribute)


def test_it_stays_near_the_training_targets_and_a_line_does_not():
    far, targets = pd.DataFrame({"x": [-1e6, 1e6], "z": 0, "g": "a"}), 10 * X
    low, high = learned(targets).predict(far)
    assert low == 0 and targets.max() < high < 1.1 * targets.max()
    assert learned(targets, learner="linear").predict(far) == pytest.approx([-1e7, 1e7])


def test_unknowns_take_the_branch_that_suits_them():
    frame, targets = FRAME.assign(x=X.mask(Z < 1)), np.where((X < 2) | (Z < 1), 50, 0)
    model = learned(targets, frame[["x"]])
    assert "or unknown: 50" in str(model)
    assert np.array_equal(model.predict(frame), targets)


@pytest.mark.parametrize("learner", ["model-tree", "linear", "mean"])
def test_a_weight_is_so_many_copies(learner):
    frame, weights = FRAME.assign(x=X.mask(NOISE > 1), y=np.sin(X) * Z + NOISE), np.arange(len(X)) % 4
    weighted = c45py.fit(frame, learner, sample_weight=weights)
    assert str(weighted) == str(c45py.fit(frame.loc[frame.index.repeat(weights)], learner))


@pytest.mark.parametrize("learner", ["model-tree", "linear"])
@pytest.mark.parametrize(("scale", "shift"), [(1e-25, 0), (1e25, 0), (1, 1.7e9)])
def test_units_make_no_difference(learner, scale, shift):
    targets = np.abs(X - 4) + Z + NOISE / 10
    moved = FRAME.assign(x=X * scale + shift)
    numbers = learned(targets * scale + shift, moved, learner).predict(moved)
    np.testing.assert_allclose((numbers - shift) / scale, learned(targets, learner=learner).predict(FRAME), atol=0.03)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(40))
def test_odd_little_tables_give_sound_models(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([1, 2, 3, 30, 80]))
    frame = pd.DataFrame(random.choice([0, 1, 2, -1e30, 1e-30, np.nan], (count, 3)), columns=list("abc"))
    frame = frame.assign(flat=1.5, again=frame.a, word=random.choice(["p", "q", None], count))
    targets = random.choice([0.1, 7, -3e20][: 1 + seed % 3], count)
    weights = random.choice([1e-3, 1, 1e9], count) if seed % 2 else None
    for learner, options in ("model-tree", {"min_cases": 1}), ("model-tree", {"constant": True}), ("linear", {}):
        model = learned(targets, frame, learner, sample_weight=weights, **options)
        copy = c45py.Model(decoded_model(model_bytes(model.model), "m"))
        assert np.isfinite(numbers := model.predict(frame)).all() and str(copy) == str(model)
        assert np.array_equal(pickle.loads(pickle.dumps(copy)).predict(frame), numbers)


def test_a_damaged_model_is_refused_or_works():
    content = model_bytes(learned(np.where(G == "a", X, -Z) + np.abs(X - 5), max_leaves=3).model)
    files = {
        name: zipfile.ZipFile(io.BytesIO(content)).read(name)
        for name in zipfile.ZipFile(io.BytesIO(content)).namelist()
    }
    contents, refused = json.loads(files["model.json"]), 0
    changes = [{name: fill * len(files[name])} for name in contents["arrays"] for fill in (b"\0", b"\x7f", b"\xff")]
    for target in None, 0, 2, 9, -1, "y":
        changes.append({"model.json": json.dumps(contents | {"schema": contents["schema"] | {"target": target}})})
    for change in changes:
        with zipfile.ZipFile(damaged := io.BytesIO(), "w") as archive:
            for name, data in (files | change).items():
                archive.writestr(name, data)
        try:
            model = c45py.Model(decoded_model(damaged.getvalue(), "m"))
        except c45py.InputError:
            refused += 1
            continue
        assert "model.json" not in change and np.isfinite(model.predict(FRAME[:20])).all() and str(model)
    assert refused > len(changes) / 2
