"""Growing from prepared cases, and softening what was grown."""

import json
from dataclasses import replace

import numpy as np
import pytest

import c45py as api
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.tree_model import TreeModel
from c45py.tree.builder import TreeBuilder
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings
from c45py.tree.training.prepared import Training
from tests.tree.test_shortcuts import problem


@pytest.mark.parametrize("release8", [False, True])
@pytest.mark.parametrize("unknown_rates", [0, 0.3])
def test_one_training_gives_the_same_tree_again(unknown_rates, release8):
    cases = problem(0, 600, [0, 5, 0, 4], unknown_rates=unknown_rates)
    cases = replace(cases, schema=replace(cases.schema, release8=release8))
    training = Training(cases, TreeSettings(groups=True), Run())
    first, second = (TreeBuilder(training, Run()).grow(training.first_order())[0] for _ in range(2))
    assert first.size > 1
    np.testing.assert_equal(first, second)


@pytest.mark.parametrize("release8", [False, True])
def test_a_soft_threshold_between_huge_values_can_be_saved_and_opened(release8):
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ("n", "y"), release8=release8)
    values = np.array([[-3e38], [3e38]], np.float32).repeat(20, axis=0)
    model = learn_trees(Cases(schema, values, np.arange(2, dtype=np.int32).repeat(20)), TreeSettings(soft=True))
    tree = TreeModel.from_parts(schema, model.parts()).tree
    assert release8 or -3e38 < tree.upper[0] < 3e38


def test_an_option_too_large_for_a_float_is_out_of_range():
    with pytest.raises(InputError, match="min_cases must be a whole number"):
        api.fit(problem(0, 20, [0]), min_cases=10**400)


def test_a_soft_bound_that_overflows_opens_from_release_8s_format(c45py, write):
    stem = write(names="n, y.\nx: continuous.\n", data="-3e38,n\n3e38,y\n" * 20)
    c45py("tree", "-p", "-f", stem)
    assert None in json.loads(c45py("export", "-f", stem, "--to", "json").out)["nodes"][0]["soft_range"]
