import itertools

import numpy as np
import pytest

import c45py as api
from c45py.concepts.genetic import _fitness
from c45py.core.bitsets import packed


def test_fitness_is_that_of_trying_each_rule_in_turn():
    random = np.random.default_rng(0)
    holds, labels = random.random((9, 150)) < 0.6, random.integers(3, size=150)
    population = random.random((30, 4, 9)) < 0.15
    expected = []
    for rules in population:
        fired = [next((n for n, rule in enumerate(rules) if rule.any() and case[rule].all()), -1) for case in holds.T]
        right = sum(np.bincount(labels[np.equal(fired, n)]).max() for n in set(fired))
        expected.append(right - 0.5 * rules.sum())
    of_class = np.array([packed(labels == label) for label in range(3)])
    assert _fitness(population, np.array([packed(row) for row in holds]), of_class, 0.5).tolist() == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_disjunction_of_values_and_intervals_is_found(seed):
    rows = list(itertools.product(["red", "green", "blue"], ["round", "flat"], range(8), range(3)))
    classes = [(colour != "red" and size > 5) or (shape == "round" and size <= 1) for colour, shape, size, _ in rows]
    model = api.fit(rows, "genetic", classes=classes, seed=seed)
    assert model.predict(rows).tolist() == classes
    assert "x3" not in str(model)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("column", [[1, 1, 1], [1, None, 1], ["a", None, "a"]])
def test_with_nothing_to_test_the_default_answers(column):
    assert api.fit({"x": column, "c": list("abb")}, "genetic").predict({"x": column}).tolist() == list("bbb")
