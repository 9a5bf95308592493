import numpy as np
import pytest

from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.rule_index import RuleIndex, rule_labels
from c45py.model.ruleset import Rule, Ruleset


def random_condition(rng):
    attribute = int(rng.integers(6))
    if attribute < 3:
        return Condition(Test(TestKind.THRESHOLD, attribute, 2, float(rng.integers(-3, 9))), int(rng.integers(2)))
    if rng.random() < 0.5:
        return Condition(Test(TestKind.VALUE, attribute, 7), int(rng.integers(7)))
    branch_of = rng.integers(3, size=7)
    groups = tuple(tuple(np.flatnonzero(branch_of == branch).tolist()) for branch in range(3))
    return Condition(Test(TestKind.GROUPS, attribute, 3, groups=groups), int(rng.integers(3)))


def fires(rule, values):
    result = np.full(len(values), rule.error <= 0.7)
    for condition in rule.conditions:
        column, test = values[:, condition.test.attribute], condition.test
        if test.kind is TestKind.THRESHOLD:
            result &= column > test.cut if condition.branch else column <= test.cut
        else:
            result &= np.isin(column, condition.values)
    return result


@pytest.mark.parametrize(("count", "length"), [(0, 1), (1, 0), (5, 1), (70, 3), (1100, 6)])
def test_the_first_rules_that_fire_are_those_found_by_trying_each(count, length):
    rng = np.random.default_rng(count)
    values = rng.integers(9, size=(300, 6)).astype(np.float32)
    values[rng.random(values.shape) < 0.1] = np.nan
    rules = tuple(
        Rule(n, tuple(random_condition(rng) for _ in range(length)), n % 3, rng.random() * 0.8) for n in range(count)
    )
    table = np.array([*(fires(rule, values) for rule in rules), *np.ones((2, 300), bool)])

    def first_two():
        return np.minimum(np.argsort(~table, axis=0, kind="stable")[:2].T, count)

    first = first_two()[:, 0]
    assert RuleIndex(rules).first(values).tolist() == first.tolist()
    assert rule_labels(Ruleset(rules, 7))[first].tolist() == np.where(first < count, first % 3, 7).tolist()
    index = RuleIndex(rules)
    for position in range(0, count, 3):
        index.drop(position)
        table[position] = False
    assert index.firing(values, np.arange(300, dtype=np.int32), 2).tolist() == first_two().tolist()
