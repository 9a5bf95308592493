"""A tree's sparse class weights, against the table that they stand for."""

import numpy as np
import pytest

import c45py
from c45py.model.classify import TreeClassifier
from c45py.model.tree import Tree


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
