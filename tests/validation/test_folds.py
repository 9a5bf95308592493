import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c45py.core.errors import InputError
from c45py.validation.folds import folds


@given(st.lists(st.integers(0, 4), min_size=2, max_size=60), st.data())
def test_each_case_is_tested_once_and_trains_every_other_fold(labels, data):
    count = data.draw(st.integers(2, len(labels)))
    dealt = list(folds(np.int32(labels), count))
    everyone = list(range(len(labels)))
    assert sorted(np.concatenate([fold.test for fold in dealt])) == everyone
    assert all(sorted([*fold.training, *fold.test]) == everyone for fold in dealt)
    assert [len(fold.test) for fold in dealt] == [len(everyone[first::count]) for first in range(count)]


def test_classes_are_spread_evenly():
    labels = np.repeat(np.int32([0, 1, 2]), [70, 20, 10])
    assert [np.bincount(labels[fold.test]).tolist() for fold in folds(labels, 10)] == [[7, 2, 1]] * 10


def test_more_folds_than_cases_are_refused():
    with pytest.raises(InputError, match="4 folds need at least 4 cases, and there are 3"):
        folds(np.int32([0, 1, 0]), 4)
