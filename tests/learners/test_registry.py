"""Every learner of the registry works in every front end, with its options declared once."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import c45py as api
from c45py.core.run import Run
from c45py.learners.registry import CLASS_LEARNERS, LEARNERS, learner_named
from c45py.tree.builder import TreeBuilder
from c45py.tree.settings import TreeSettings
from c45py.tree.training.prepared import Training
from tests.export.samples import awkward_cases


@pytest.mark.parametrize("name", CLASS_LEARNERS)
def test_a_learner_gives_the_same_everywhere(c45py, name):
    assert c45py("learn", name, "-f", "data/weather.csv", "--folds", 0, "-o", "m").status == 0
    model = api.fit("data/weather.csv", name)
    model.save("api.model")
    assert Path("api.model").read_bytes() == Path("m").read_bytes()

    saved = c45py("predict", "--model", "m", "data/weather.csv")
    assert saved == c45py("predict", "-f", "data/weather.csv", "--learner", name, "data/weather.csv")
    assert [row.partition(",")[0] for row in saved.out.split()[1:]] == list(model.predict("data/weather.csv"))
    assert c45py("export", "--model", "m").out == str(model)
    assert json.loads(c45py("export", "--model", "m", "--to", "json").out)["classes"] == ["no", "yes"]

    common = "-f", "data/weather.csv", "--folds", 2, "--format", "json"
    compared = json.loads(c45py("compare", "--learners", name, *common).out)["learners"][0]
    learned = json.loads(c45py("learn", name, *common).out)["evaluation"]
    assert learned["errors"] == sum(fold["errors"] for fold in compared["folds"])


@pytest.mark.parametrize("name", LEARNERS)
def test_a_learners_options_are_in_its_help_and_its_man_page(c45py, name):
    page = (Path(__file__).parents[2] / "man/c45py-learn.1").read_text().replace("\\-", "-")
    text = c45py("learn", name, "--help").out
    for option in learner_named(name).options():
        assert f"--{option.name.replace('_', '-')}" in text
        assert f"--{option.name.replace('_', '-')}" in page


@pytest.mark.parametrize(
    ("learner", "options", "error", "message"),
    [
        ("cn3", {}, api.InputError, "did you mean `cn2`"),
        ("cn2", {"beams": 3}, TypeError, "did you mean `beam`"),
        ("cn2", {"beam": 0}, api.InputError, "beam must be a whole number from 1 to 1,000"),
        ("nsc", {"search": "dfs"}, api.InputError, "one of hgs, hsg"),
        ("tree", {"gain": "no"}, api.InputError, "True or False"),
    ],
)
def test_a_bad_option_is_named(learner, options, error, message):
    with pytest.raises(error, match=message):
        api.fit(awkward_cases(0), learner, **options)


@pytest.mark.parametrize("unknown", [0, 0.1])
def test_what_is_prepared_grows_the_same_tree_again_and_at_once(unknown):
    training = Training(awkward_cases(0, 20_000, unknown), TreeSettings(), Run())

    def grown(_):
        return TreeBuilder(training, Run(2)).grow(training.first_order())[0]

    first = grown(0)
    with ThreadPoolExecutor(3) as pool:
        for again in pool.map(grown, range(3)):
            np.testing.assert_equal(again, first)
    assert first.size > 20


def test_a_seed_changes_the_windows_and_repeats_them():
    first, again, other = (str(api.fit(awkward_cases(0, 300), trials=1, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("method", "status"), [("aq11", 0), ("tree", 0), ("knn", 2)])
def test_a_method_of_rules_is_a_rule_learner(c45py, method, status):
    assert c45py("compare", "-f", "data/iris", "-j", 1, "--learners", f"rules --method {method}").status == status
