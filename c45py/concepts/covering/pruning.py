"""Keeping rules for specks of noise out of a large ruleset. Their number, and the cost of each, grow with the cases."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple, TypeAlias

import numpy as np

from c45py.core.arrays import DoubleArray, LongArray
from c45py.core.cases import Cases
from c45py.core.metric import fit_metric
from c45py.core.run import QUIET, Run
from c45py.model.rules_model import RulesModel
from c45py.model.ruleset import Ruleset


class Pruning(NamedTuple):
    """What a search asks of each condition, besides a better score."""

    least_share: float
    """It keeps this share of the cases of its class that are left to cover."""
    strictness: float
    """Its likelihood ratio statistic is so many times the logarithm of the cases that it parts. BIC asks for 1."""


Covering: TypeAlias = Callable[[Cases, Pruning, Run], Ruleset]

UNPRUNED = Pruning(0, 0)
LIGHT = Pruning(0.0005, 0)
LEAST_SHARE = 0.01
# With fewer cases, in all or for the mean class, covering is quick and small rules are often needed.
LEAST_CASES, LEAST_CASES_PER_CLASS = 10_000, 2_000
TRIAL_TRAINING, TRIAL_TEST = 2_000, 1_000
STANDARD_ERRORS = 3


def pruned_if_large(learn: Covering, cases: Cases, strictness: float, run: Run) -> Ruleset:
    if len(cases) < max(LEAST_CASES, LEAST_CASES_PER_CLASS * int(np.count_nonzero(cases.class_counts()))):
        return learn(cases, UNPRUNED, run)
    ruleset = learn(cases, Pruning(LEAST_SHARE, strictness), run)
    return learn(cases, LIGHT, run) if _needs_small_rules(learn, cases, ruleset) else ruleset


def _needs_small_rules(learn: Covering, cases: Cases, pruned: Ruleset) -> bool:
    """Where the pruned rules do worst, whether unpruned ones do better on cases that they have not seen (McNemar).

    They do on a chessboard, which no single condition parts, and they do not on noise.
    """
    answers = RulesModel.of(cases.schema, pruned).predict(cases)
    assert answers.rules is not None
    wrong = answers.labels != cases.labels
    error_rates = np.bincount(answers.rules, wrong) / np.bincount(answers.rules).clip(1)
    random = np.random.default_rng(0)
    worst = _greatest(error_rates[answers.rules], cases, random)
    test, training = np.split(random.permutation(worst), [TRIAL_TEST])
    unpruned = RulesModel.of(cases.schema, learn(cases.take(training), UNPRUNED, QUIET))
    still_wrong = unpruned.predict(cases.take(test)).labels != cases.labels[test]
    mended, spoilt = np.count_nonzero(wrong[test] & ~still_wrong), np.count_nonzero(still_wrong & ~wrong[test])
    return bool(mended - spoilt > STANDARD_ERRORS * sqrt(mended + spoilt))


def _greatest(figures: DoubleArray, cases: Cases, random: np.random.Generator) -> LongArray:
    """The trial's cases. Those that tie for the last places are taken from around one, to keep their fine detail."""
    count = TRIAL_TEST + TRIAL_TRAINING
    last = np.sort(figures)[-count]
    above, tied = np.flatnonzero(figures > last), random.permutation(np.flatnonzero(figures == last))
    metric = fit_metric(cases.take(tied))
    points = metric.points(cases.values[tied])
    nearest = np.argsort(metric.distance_to(points).table(points[:1])[0], kind="stable")
    return np.concatenate([above, tied[nearest]])[:count]
