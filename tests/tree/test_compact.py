"""Compact trees, against brute force and problems whose best tree is known."""

import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import c45py as api
from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.learners.compact import CompactTree
from c45py.learners.registry import fit
from c45py.model.classify import TreeClassifier
from c45py.tree.compact.sizes import Prunings
from tests.export.engines import ENGINES, assert_agrees
from tests.export.samples import awkward_cases


def checkerboard(count, noise=0.0):
    """No test on its own tells anything of the class, and the best tree has four leaves."""
    random = np.random.default_rng(count)
    values = random.integers(0, 10, (count, 4)).astype(np.float32)
    labels = (values[:, 1] > 4) ^ (values[:, 3] > 4) ^ (random.random(count) < noise)
    schema = Schema(tuple(Attribute(name, Kind.CONTINUOUS) for name in "abcd"), ("no", "yes"))
    return Cases(schema, values, labels.astype(np.int32))


@pytest.mark.parametrize("seed", range(3))
def test_the_best_pruning_of_each_size_is_that_of_brute_force(seed):
    tree = fit(CompactTree(max_leaves=9), awkward_cases(seed, 200)).tree
    losses = np.random.default_rng(seed).random(tree.size) * tree.weight

    def prunings(node):
        below = product(*map(prunings, tree.children(node))) if tree.branches[node] else ()
        return [(1, losses[node]), *((a[0] + b[0], a[1] + b[1]) for a, b in below)]

    found, every = Prunings(tree, losses, 9), prunings(0)
    assert len(every) > 5
    for leaves in {leaves for leaves, _ in every}:
        assert found.losses[leaves - 1] == pytest.approx(min(loss for size, loss in every if size == leaves))
        assert found.best(leaves).size == 2 * leaves - 1


@pytest.mark.parametrize("noise", [0, 0.1])
def test_it_finds_the_tree_that_a_greedy_search_misses(noise):
    model, clean = fit(CompactTree(), checkerboard(1500, noise)), checkerboard(500)
    assert (model.size, model.tested) == (4, {1, 3})
    assert (model.classify(clean) == clean.labels).all()


@pytest.mark.parametrize("seed", range(4))
def test_it_keeps_its_bounds_and_its_counts_are_of_the_real_cases(seed):
    cases = awkward_cases(seed, 120)
    model = fit(CompactTree(max_leaves=3 + seed, max_depth=2 + seed // 2), cases)
    tree, classifier = model.tree, TreeClassifier(model.tree, cases.values)
    assert 1 < model.size <= 3 + seed
    waiting = [(0, np.arange(len(cases), dtype=np.int32), 0)]
    while waiting:
        node, rows, depth = waiting.pop()
        assert len(rows)
        assert depth <= 2 + seed // 2
        assert tree.class_weights()[node].tolist() == np.bincount(cases.labels[rows], minlength=3).tolist()
        for branch, child in enumerate(tree.children(node)):
            waiting.append((child, rows[classifier.branches(rows.data, node) == branch], depth + 1))


def test_neither_threads_nor_order_nor_weights_for_copies_change_it():
    cases, random = awkward_cases(1, 100), np.random.default_rng(0)
    copies = random.integers(1, 4, len(cases))
    repeated = cases.take(random.permutation(np.arange(len(cases)).repeat(copies)))
    models = (
        fit(CompactTree(max_leaves=6), repeated, Run(3)),
        fit(CompactTree(max_leaves=6), replace(cases, weights=copies.astype(np.float32))),
    )
    assert str(api.Model(models[0])) == str(api.Model(models[1]))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("leaves", [1, 10])
def test_its_code_agrees_with_it(engine, leaves):
    training = awkward_cases(leaves, 150)
    model = fit(CompactTree(max_leaves=leaves), training)
    assert_agrees(engine, model, training.schema, awkward_cases(100, 150, unknown=0.4))


def test_the_values_of_a_nominal_attribute_are_grouped():
    rows = [[f"shop{n % 150}", "yes" if n % 150 % 3 else "no"] for n in range(1500)]
    model = api.fit(rows, "compact")
    assert model.model.size == 2
    assert model.predict([row[:1] for row in rows]).tolist() == [row[1] for row in rows]


def test_it_is_what_learn_gives_unasked(c45py, folder):
    run = c45py("learn", "-f", "data/iris", "-u", "--plot", "sizes.svg")
    assert " <= 0.6: Iris-setosa (100% of 39)" in run.out
    assert re.search("This tree has [34] leaves", run.out)
    assert "leaves" in (folder / "sizes.svg").read_text().lower()
    model = api.load_model("data/iris.model")
    assert model.export("pdf").startswith(b"%PDF")
    assert model._repr_svg_() == model.export("svg")
    assert api.fit("data/iris", "bayes")._repr_svg_() is None


@pytest.mark.parametrize("few", [["s3"], ["s3", "s7"]])
def test_a_long_group_is_named_by_the_values_that_it_lacks(few):
    model = api.fit([[f"s{n % 9}", f"s{n % 9}" in few] for n in range(270)], "compact", miss={True: 2})
    name = model.schema.attributes[0].name
    assert f"{name} not in {{{','.join(few)}}}: False (100% of {270 - 30 * len(few)})" in str(model)
    assert model.explain([["s0"]]) == [f"{name} not in {{{', '.join(few)}}}"]
    picture = model.export("dot")
    assert "s0" not in picture
    assert "any other" in picture
    assert "Missing a case costs 1 for False, 2 for True" in picture


def test_an_explanation_has_only_the_tightest_bounds():
    model = api.fit([[n % 40, f"c{n % 40 // 10}"] for n in range(400)], "compact")
    assert [text.count(" and ") for text in model.explain([[5], [15], [25], [35]])] == [0, 1, 1, 0]


@pytest.mark.parametrize("unknowns", [50, 150])
def test_a_branch_for_unknowns_alone_is_shown(unknowns):
    cells, noise = [None] * unknowns + ["a", "b"] * 50, np.random.default_rng(0).random(unknowns + 100)
    model = api.fit({"k": cells, "x": noise, "c": ["n" if cell else "y" for cell in cells]}, "compact")
    assert {f"k is unknown: y (100% of {unknowns})", "k is known: n (100% of 100)"} < set(str(model).split("\n"))
    assert model.explain({"k": [None, "a"], "x": [0, 0]}) == ["k is unknown", "k is known"]
    assert ",k is unknown,y," in model.export("csv")
    assert sorted(re.findall(r">([a-z ]*known)<", model.export("dot"))) == ["known", "unknown"]
