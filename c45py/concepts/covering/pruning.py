"""Keeping rules that fit noise out of a large ruleset. Their number, and the cost of each, grow with the cases."""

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
# A beam tries more conditions than a greedy search does, and so finds more that chance explains.
GREEDY, BEAM = Pruning(0.004, 1.5), Pruning(0.01, 2)
# With fewer cases, in all or for the mean class, covering is quick and small rules are often needed.
LEAST_CASES, LEAST_CASES_PER_CLASS = 10_000, 2_000
TRIAL_TRAINING, TRIAL_TEST = 2_000, 1_000
# Easing the pruning takes longer on more cases, and needs a clearer win.
SIZES, STANDARD_ERRORS = (30_000, 300_000), (3, 9)


def pruned_if_large(learn: Covering, cases: Cases, first: Pruning, run: Run) -> Ruleset:
    """The `first` pruning is eased, in size and then in strictness, while a trial shows that small rules are needed."""
    class_count = int(np.count_nonzero(cases.class_counts()))
    if first == UNPRUNED or len(cases) < max(LEAST_CASES, LEAST_CASES_PER_CLASS * class_count):
        return learn(cases, UNPRUNED, run)
    for pruning in first, first._replace(least_share=LIGHT.least_share):
        ruleset = learn(cases, pruning, run)
        if not _needs_small_rules(learn, cases, ruleset):
            return ruleset
    return learn(cases, LIGHT, run)


def _needs_small_rules(learn: Covering, cases: Cases, pruned: Ruleset) -> bool:
    """Where the pruned rules do worst, whether unpruned ones do better on cases that they have not seen (McNemar).

    They do on a chessboard, which no single condition parts, and they do not on noise.
    """
    answers = RulesModel.of(cases.schema, pruned).predict(cases)
    assert answers.rules is not None
    wrong = answers.labels != cases.labels
    error_rates = np.bincount(answers.rules, wrong) / np.bincount(answers.rules).clip(1)
    random = np.random.default_rng(0)
    worst = _trial_cases(cases, error_rates[answers.rules], random)
    test, training = np.split(random.permutation(worst), [TRIAL_TEST])
    unpruned = RulesModel.of(cases.schema, learn(cases.take(training), UNPRUNED, QUIET))
    still_wrong = unpruned.predict(cases.take(test)).labels != cases.labels[test]
    mended, spoilt = np.count_nonzero(wrong[test] & ~still_wrong), np.count_nonzero(still_wrong & ~wrong[test])
    return bool(mended - spoilt > np.interp(len(cases), SIZES, STANDARD_ERRORS) * sqrt(mended + spoilt))


def _trial_cases(cases: Cases, error_rates: DoubleArray, random: np.random.Generator) -> LongArray:
    """Of the cases of the worst rules, which make half the errors, those around one: a sample would be sparse."""
    count = TRIAL_TEST + TRIAL_TRAINING
    descending = -np.sort(-error_rates)
    halfway = int(np.searchsorted(descending.cumsum(), descending.sum() / 2))
    worst = random.permutation(np.flatnonzero(error_rates >= descending[max(halfway, count - 1)]))
    metric = fit_metric(cases.take(worst))
    points = metric.points(cases.values[worst])
    return worst[np.argsort(metric.distance_to(points).table(points[:1])[0], kind="stable")[:count]]
