"""Forests, boosting and oblique trees."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import c45py as api
from c45py.api import cases_for
from c45py.core.cases import Cases
from c45py.core.run import QUIET
from c45py.core.schema import Attribute, Kind, Schema
from c45py.learners.ensembles import RandomForest
from c45py.learners.registry import fit, learner_named
from c45py.model.contributions import contributions
from c45py.model.nodes import Nodes
from tests.export.engines import ENGINES, assert_agrees, columns_of, rows_of
from tests.export.samples import awkward_cases

every_ensemble = pytest.mark.parametrize("name", ["forest", "boost"])


def diagonal(count, noise=0.0, unknown=0.0):
    """The class is whether a + b / 50 > 1, and c tells nothing."""
    random = np.random.default_rng(count)
    values = (random.random((count, 3)) * (1, 50, 1)).astype(np.float32)
    labels = (values[:, 0] + values[:, 1] / 50 > 1) ^ (random.random(count) < noise)
    values[random.random(values.shape) < unknown] = np.nan
    schema = Schema(tuple(Attribute(name, Kind.CONTINUOUS) for name in "abc"), ("no", "yes"))
    return Cases(schema, values, labels.astype(np.int32))


def error(model, cases):
    return np.mean(model.classify(cases) != cases.labels)


@pytest.mark.parametrize("name", ["forest", "boost", "oblique"])
def test_they_beat_one_tree_on_a_diagonal(name):
    training, new = diagonal(400), diagonal(3000)
    model = fit(learner_named(name)(), training)
    assert error(model, new) < error(fit(learner_named("tree")(), training), new)
    assert model.importances.argmin() == 2
    assert model.importances.sum() == pytest.approx(1)


def test_an_oblique_test_is_in_the_attributes_own_units():
    model = fit(learner_named("oblique")(), diagonal(2000))
    first, second = sorted(model.sums.terms(model.tree.attribute[0] - 3))
    assert (first.attribute, second.attribute) == (0, 1)
    assert first.coefficient / second.coefficient == pytest.approx(50, rel=0.03)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_oblique_trees_code_agrees_with_it(engine):
    model = fit(learner_named("oblique")(), diagonal(300, 0.1, 0.05))
    assert model.sums.size
    assert_agrees(engine, model, model.schema, diagonal(150, unknown=0.2))


@every_ensemble
@pytest.mark.parametrize("costs", [None, np.array([[0, 7.3, 1], [1.1, 0, 0.4], [2.9, 5.3, 0]])])
def test_an_ensembles_python_agrees_with_it(name, costs):
    model = fit(learner_named(name)(trees=5), awkward_cases(1, 100))
    assert_agrees("python", model, model.schema, awkward_cases(2, 100, unknown=0.3), costs)


@every_ensemble
def test_the_json_is_enough_to_predict_from(name):
    model = fit(learner_named(name)(trees=4), awkward_cases(1, 100))
    document, new = json.loads(api.Model(model).export("json")), awkward_cases(2, 30, unknown=0)

    def holds(condition, case):
        value = case[condition["attribute"]]
        if condition["operator"] == "in":
            return value in condition["values"]
        return (np.float32(value) <= condition["cut"]) == (condition["operator"] == "<=")

    def vote(tree, case):
        for each in tree["sums"]:
            numbers = (
                case[term["attribute"]] == term["value"]
                if "value" in term
                else float(np.float32(case[term["attribute"]]))
                for term in each["terms"]
            )
            case[each["name"]] = sum(
                t["coefficient"] * (x - t["centre"]) for t, x in zip(each["terms"], numbers, strict=True)
            )
        node = tree["nodes"][0]
        while node["children"]:
            node = next(tree["nodes"][n] for n in node["children"] if holds(tree["nodes"][n]["condition"], case))
        return node["votes"]

    cases = [dict(zip(columns_of(new.schema), row, strict=True)) for row in rows_of(new)]
    totals = np.array([[vote(tree, case) for tree in document["trees"]] for case in cases]).sum(axis=1)
    totals = np.exp(totals) if document["boosted"] else totals
    np.testing.assert_allclose(totals / totals.sum(axis=1, keepdims=True), model.predict(new).probabilities, atol=1e-6)


@every_ensemble
@pytest.mark.parametrize("unknown", [0.3, 1])
def test_votes_and_contributions_are_those_of_each_case_alone(name, unknown):
    model, new = fit(learner_named(name)(trees=3), awkward_cases(1, 150)), awkward_cases(2, 40, unknown=unknown)
    totals, moves = np.zeros((len(new), len(model.classes))), np.zeros(new.values.shape)

    def term(case, attribute, indicated, coefficient, centre, _):
        cell = float(case[attribute])
        return 0 if np.isnan(cell) else coefficient * ((cell if indicated < 0 else cell == indicated) - centre)

    def vote(member, node, case=None):
        tree = member.tree
        if not tree.branches[node]:
            return member.votes[member.vote_rows[node]]
        if case is not None and (branch := Nodes(tree).branch_of(node, case[tree.attribute[node]])) >= 0:
            return vote(member, tree.children(node)[branch], case)
        return sum(tree.weight[child] * vote(member, child, case) for child in tree.children(node)) / tree.weight[node]

    for member, (row, values) in product(model.members, enumerate(new.values)):
        tree, sums, width = member.tree, map(member.sums.terms, range(member.sums.size)), len(values)
        terms = [[(each.attribute, term(values, *each)) for each in terms] for terms in sums]
        case, node = np.float32([*values, *(sum(added for _, added in each) for each in terms)]), 0
        totals[row] += vote(member, 0, case)
        while tree.branches[node]:
            tested, children = tree.attribute[node], tree.children(node)
            branch = Nodes(tree).branch_of(node, case[tested])
            child = children[branch if branch >= 0 else tree.weight[children].argmax()]
            parts = terms[tested - width] if tested >= width else [(tested, branch >= 0)]
            move = (vote(member, child) - vote(member, node))[new.labels[row]]
            for attribute, added in parts:
                moves[row, attribute] += move * abs(added) / (sum(abs(each) for _, each in parts) or 1)
            node = child
    np.testing.assert_allclose(model.totals(new.values), totals, atol=1e-5)
    np.testing.assert_allclose(contributions(model, new.values, new.labels), moves, atol=1e-5)


@every_ensemble
def test_the_seed_alone_decides_the_bytes(c45py, folder, name):
    def saved(*options):
        assert (
            c45py("learn", name, "-f", "data/labor-neg", "--trees", 12, "--folds", 0, "-o", "m.model", *options).status
            == 0
        )
        return (folder / "m.model").read_bytes()

    assert saved("-j", 1) == saved("-j", 5) != saved("--seed", 1)


def test_a_forests_weight_of_k_is_k_copies():
    cases, copies = awkward_cases(1, 80), np.random.default_rng(0).integers(1, 4, 80)
    weighted = fit(RandomForest(trees=5), replace(cases, weights=copies.astype(np.float32)))
    copied = fit(RandomForest(trees=5), cases.take(np.arange(80).repeat(copies)))
    np.testing.assert_allclose(weighted.predict(cases).probabilities, copied.predict(cases).probabilities, atol=1e-6)


def test_the_out_of_bag_error_is_that_of_unseen_cases():
    training, learner = diagonal(2000, noise=0.2), RandomForest(trees=40)
    model = fit(learner, training)
    cases, predictions = learner.left_out(model, training, QUIET)
    assert error(model, training) < 0.05
    assert np.mean(predictions.labels != cases.labels) == pytest.approx(error(model, diagonal(4000, 0.2)), abs=0.03)


@every_ensemble
def test_a_trial_with_no_errors_and_a_single_class(name):
    rows = [[n, "high" if n > 20 else "low"] for n in range(40)]
    assert api.fit(rows, name, trees=15).predict([[3], [35]]).tolist() == ["low", "high"]
    assert api.fit(rows[:9], name, trees=3).predict([[35]]).tolist() == ["low"]


@every_ensemble
def test_an_explanation_starts_with_what_moved_the_case_most(name):
    model = api.Model(fit(learner_named(name)(trees=20), diagonal(500)))
    first, second = model.explain([[0.99, 25, 0.5], [0.5, 1, 0.5]])
    assert first.startswith("a = 0.99")
    assert second.startswith("b = 1")


@pytest.mark.parametrize("name", ["compact", "oblique", "forest", "boost"])
def test_many_values_are_used_where_they_tell_the_class_and_not_where_they_are_noise(folder, name):
    random = np.random.default_rng(0)
    shops, towns = random.integers(0, 60, (2, 900))
    rows = [[f"shop{s}", f"town{t}", (s % 3 > 0) != (random.random() < 0.1)] for s, t in zip(shops, towns, strict=True)]
    model = api.fit(rows, name, **{"trees": 10} if name in ("forest", "boost") else {})
    model.save("m.model")
    assert model.importances["x0"] > 0.8
    new = [[f"shop{s}", f"town{t}"] for s in range(60) for t in range(5)]
    assert np.mean(api.load_model("m.model").predict(new) == [s % 3 > 0 for s in range(60) for _ in range(5)]) > 0.9
    assert_agrees("python", model.model, model.schema, cases_for([*new[::7], [None, "town1"]], model.schema, set()))


@pytest.mark.parametrize("name", ["compact", "forest", "boost"])
@pytest.mark.parametrize("values", [[1], [1.5, 2, 30, 4], ["a"], ["a", "b"], list("abcdefghijklm")])
def test_a_blank_can_tell_the_class(folder, name, values):
    def rows(count, noise):
        random = np.random.default_rng(count)
        blank, flipped = random.random((2, count)) < [[0.35], [noise]]
        cells = (None if is_blank else values[random.integers(len(values))] for is_blank in blank)
        return [[cell, round(random.random(), 2)] for cell in cells], blank != flipped

    training, classes = rows(300, 0.03)
    api.fit(training, name, classes=classes, **{} if name == "compact" else {"trees": 10}).save("m.model")
    model, (new, expected) = api.load_model("m.model"), rows(100, 0)
    assert np.mean(model.predict(new) == expected) > 0.93
    assert "unknown" in model.explain([[None, 0.5]])[0]
    assert_agrees("python", model.model, model.schema, cases_for(new, model.schema, set()))


@pytest.mark.parametrize(("shops", "method"), [(20, "out-of-bag"), (150, "cross-validation")])
def test_a_forest_with_many_rare_values_is_cross_validated(c45py, write, shops, method):
    write(csv="shop,c\n" + "".join(f"s{n % shops},{'ab'[n % 7 > 2]}\n" for n in range(600)))
    report = c45py("learn", "forest", "--trees", 30, "-f", "t.csv", "--format", "json").out
    assert json.loads(report)["evaluation"]["method"] == method


@pytest.mark.parametrize(("name", "classes"), [("compact", 2), ("forest", 2), ("boost", 100), ("oblique", 100)])
def test_a_thousand_codes_of_three_cases_each_can_decide_the_class(name, classes):
    rows = [[f"P{code}", f"k{code % classes}"] for code in range(1000)]
    model = api.fit(rows * 3, name, **{"trees": 5} if name in ("forest", "boost") else {})
    assert model.predict([row[:1] for row in rows]).tolist() == [row[1] for row in rows]
