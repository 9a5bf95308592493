import json

import pytest

import c45py as api


def test_its_scores_are_those_of_compare(c45py, folder):
    (folder / "data/diabetes.test").unlink()
    out = c45py("compare", "-f", "data/diabetes", "--learners", "tree -m 9", "-k", 3, "--format", "json").out
    (learner,) = json.loads(out)["learners"]
    scores = api.cross_validate("data/diabetes", "tree", folds=3, min_cases=9)
    assert len(scores["error"]) == 3
    assert scores["error"].mean() == pytest.approx(learner["error"], abs=1e-6)


def test_a_line_is_predicted_exactly():
    scores = api.cross_validate({"x": list(range(40)), "y": [2.5 * x for x in range(40)]}, "linear", folds=4)
    assert scores["rmse"] == pytest.approx([0] * 4, abs=1e-3)


@pytest.mark.parametrize("folds", [1, 2.5, 41])
def test_impossible_folds_are_refused(folder, folds):
    with pytest.raises(api.InputError, match="folds"):
        api.cross_validate("data/labor-neg", folds=folds)
