"""Seeded problems full of ties, unknown values and cuts that no double holds, and models of extreme shapes."""

import numpy as np

from c45py.core.cases import Cases
from c45py.core.schema import Attribute, Kind, Schema
from c45py.model.base import Model
from c45py.model.conditions import Condition, TestKind
from c45py.model.rules_model import RulesModel
from c45py.model.ruleset import Rule, Ruleset
from c45py.model.tree import Tree
from c45py.model.tree_model import TreeModel
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings


def awkward_cases(seed, count=60, unknown=0.15):
    random = np.random.default_rng(seed)
    attributes = (
        Attribute("x", Kind.CONTINUOUS),
        Attribute("y", Kind.CONTINUOUS),
        Attribute("u", Kind.NOMINAL, ("a", "b")),
        Attribute("v", Kind.NOMINAL, ("p", "q", "r", "s", "t")),
    )
    values = (random.integers(0, (9, 9, 2, 4), (count, 4)) / (10, -0.3, 1, 1) + 0.0).astype(np.float32)
    values[random.random(values.shape) < unknown] = np.nan
    labels = random.permutation(np.arange(count, dtype=np.int32) % (2 + seed % 2))
    return Cases(Schema(attributes, ("one", "two", "three")), values, labels)


def unpruned_tree(cases, groups=False):
    return learn_trees(cases, TreeSettings(min_cases=1, groups=groups)).trials[0].unpruned


def rules_from(tree, seed):
    """Overlapping rules from the tree's tests. Some are too poor to fire."""
    random = np.random.default_rng(seed)
    tests = [tree.test(node) for node in np.flatnonzero(tree.branches)]
    rules = []
    for number in range(1, 13):
        chosen = [tests[i] for i in random.integers(len(tests), size=random.integers(1, 4))]
        conditions = tuple(Condition(test, int(random.integers(test.branches))) for test in chosen)
        rules.append(Rule(number, conditions, int(random.integers(3)), float(np.float32(random.random()))))
    return Ruleset(tuple(rules), 1)


def chain(depth):
    """A tree that splits one case off at each level, and a few cases for it."""
    tree = Tree.blank(2 * depth + 1, 2)
    tests = np.arange(0, 2 * depth, 2)
    tree.kind[tests], tree.branches[tests], tree.first_child[tests] = TestKind.THRESHOLD, 2, tests + 1
    tree.cut[tests] = tree.lower[tests] = tree.upper[tests] = tests // 2
    weights = np.zeros((tree.size, 2))
    weights[tests + 1, tests // 2 % 2] = weights[-1, 1] = 1
    for node in tests[::-1]:
        weights[node] = weights[node + 1] + weights[node + 2]
    schema = Schema((Attribute("x", Kind.CONTINUOUS),), ("even", "odd"))
    return _finished(tree, weights), _unlabelled(schema, [0, 9, 10, 11, depth - 1, depth, np.nan])


def fan(width):
    """A tree with one test of very many values, and a few cases for it."""
    tree = Tree.blank(width + 1, 2)
    tree.kind[0], tree.branches[0], tree.first_child[0] = TestKind.VALUE, width, 1
    weights = np.zeros((tree.size, 2))
    weights[np.arange(1, width + 1), np.arange(width) // (width // 2)] = 1
    weights[0] = weights.sum(axis=0)
    schema = Schema((Attribute("v", Kind.NOMINAL, tuple(f"v{n}" for n in range(width))),), ("low", "high"))
    return _finished(tree, weights), _unlabelled(schema, [0, width - 1, np.nan])


def _finished(tree, weights):
    tree.weight[:], tree.label[:] = weights.sum(axis=1), weights.argmax(axis=1)
    return tree.with_class_weights(weights)


def _unlabelled(schema, column):
    return Cases(schema, np.array(column, np.float32)[:, None], np.zeros(len(column), np.int32))


def model_of(structure, schema):
    if isinstance(structure, Model):
        return structure
    if isinstance(structure, Tree):
        return TreeModel(schema=schema, tree=structure)
    return RulesModel(schema=schema, ruleset=structure)
