"""A tree's sparse class weights, against the table that they stand for."""

import numpy as np
import pytest

import c45py
from c45py.export.formats import export_text
from c45py.model.classify import TreeClassifier, blended, shrunk_shares
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel
from tests.export.samples import awkward_cases, unpruned_tree


def table(seed, nodes):
    random = np.random.default_rng(seed)
    return (random.random((nodes, 6)) * (random.random((nodes, 6)) < seed / 4)).astype(np.float32)


@pytest.mark.parametrize("seed", range(5))
def test_tallies_are_the_table_that_they_came_from(seed):
    tables = table(seed, 9), table(2, 1), table(3, 4)
    tree = Tree.joined([Tree.blank(len(each), 6).with_class_weights(each) for each in tables])
    whole, labels = np.concatenate(tables), np.random.default_rng(seed).integers(6, size=14, dtype=np.int32)
    assert tree.class_weights().tolist() == whole.tolist()
    assert tree.class_weights([13, 2, 2]).tolist() == whole[[13, 2, 2]].tolist()
    assert tree.weights_of(labels).tolist() == whole[np.arange(14), labels].tolist()
    assert tree.tallies.heaviest()[tree.tally].tolist() == whole.max(axis=1).tolist()


def test_a_tree_of_many_classes_holds_only_those_that_reach_each_node():
    random = np.random.default_rng(0)
    values = random.normal(size=(2000, 3)).astype(np.float32)
    labels = (values.sum(axis=1) + random.normal(0, 0.1, 2000)).argsort().argsort() // 8
    for tree in c45py.fit(values, "tree", classes=labels).model.trials[0]:
        classifier, reached = TreeClassifier(tree, values), {0: np.arange(2000, dtype=np.int32)}
        for node in np.flatnonzero(tree.branches):
            branches = classifier.branches(reached[node].data, node)
            reached |= {child: reached[node][branches == branch] for branch, child in enumerate(tree.children(node))}
        counts = np.array([np.bincount(labels[reached[node]], minlength=250) for node in range(tree.size)])
        assert np.array_equal(tree.class_weights(), counts)
        assert len(tree.tallies.weights) == np.count_nonzero(counts) < counts.size / 10


@pytest.mark.parametrize("most_cells", [0, 20, 1000])
@pytest.mark.parametrize("seed", range(3))
def test_shrunk_shares_are_the_same_however_few_are_held(seed, most_cells):
    cases = awkward_cases(seed)
    tree = unpruned_tree(cases)
    weights, counts = tree.weight.astype(np.float64), tree.class_weights()
    expected = counts / tree.weight[0]
    for node in np.flatnonzero(tree.branches):
        for child in tree.children(node):
            step = counts[child] / weights[child] - counts[node] / weights[node] if weights[child] else 0
            expected[child] = np.maximum(expected[node] + step * weights[node] / (weights[node] + 3), 0)
    shares = shrunk_shares(tree, 3, most_cells)
    assert len(shares.table) == min(tree.size, 1 + most_cells // 3)
    assert shares.at(np.arange(tree.size, dtype=np.int32)).tolist() == expected.tolist()
    np.testing.assert_equal(blended(shares, cases.values), blended(shrunk_shares(tree, 3), cases.values))


@pytest.mark.parametrize("costs", [None, 1 - np.eye(3) + np.eye(3, k=1)])
def test_exports_are_the_same_a_few_nodes_at_a_time(monkeypatch, costs):
    cases = awkward_cases(1)
    model = TreeModel(schema=cases.schema, tree=unpruned_tree(cases), costs=costs)
    whole = {to: "".join(export_text(model, to)) for to in ("json", "csv", "sql", "python")}
    monkeypatch.setattr("c45py.core.arrays.CELLS_AT_ONCE", 12)
    assert {to: "".join(export_text(model, to)) for to in whole} == whole
