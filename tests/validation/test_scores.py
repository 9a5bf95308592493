"""Scores, beside scikit-learn's."""

from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from c45py.core.cases import Cases
from c45py.core.schema import Schema
from c45py.core.workers import slices
from c45py.model.predictions import Predictions
from c45py.validation.scores import Scores


@given(st.integers(0, 2**32), st.integers(2, 5), st.booleans(), st.sampled_from([2, 500]))
def test_scores_are_scikit_learns_in_batches_of_any_size(seed, classes, weighted, batch):
    random = np.random.default_rng(seed)
    actual = (np.arange(200) % classes).astype(np.int32)
    votes = random.integers(1, 4, (200, classes)) + 1.0 * (actual[:, None] == np.arange(classes))  # with many ties
    shares, costs = votes / votes.sum(axis=1, keepdims=True), random.random((classes, classes))
    weights = random.random(200).astype(np.float32) if weighted else None
    cases = Cases(Schema((), tuple("abcde"[:classes])), np.empty((200, 0), np.float32), actual, None, weights)
    parts = (Scores.in_full(cases.take(part), Predictions.of(shares[part]), costs) for part in slices(200, batch))
    scores, given = reduce(Scores.plus, parts), shares.argmax(axis=1)

    by_weight = {"sample_weight": weights}
    areas = [metrics.roc_auc_score(actual == label, shares[:, label], **by_weight) for label in range(classes)]
    assert scores.auc == pytest.approx(np.mean(areas))
    assert scores.brier == pytest.approx(metrics.brier_score_loss(actual, shares, scale_by_half=False, **by_weight))
    assert scores.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(actual, given, **by_weight))
    assert 1 - scores.error == pytest.approx(metrics.accuracy_score(actual, given, **by_weight))
    assert scores.cost == pytest.approx(np.average(costs[given, actual], weights=weights))
