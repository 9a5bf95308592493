"""An oblique tree (Murthy, Kasif and Salzberg 1994), from sums that are fitted at the nodes of earlier trees."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray
from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.core.schema import Kind
from c45py.model.classify import TreeClassifier
from c45py.model.oblique import ObliqueModel
from c45py.model.sums import Sums, Term
from c45py.model.tree import Tree
from c45py.tree.learn import learn_trees
from c45py.tree.recoding import Recoding
from c45py.tree.settings import TreeSettings

ROUNDS = 2
NODES_PER_ROUND = 4
FEWEST_CASES = 40
MOST_CASES = 20_000
MOST_CANDIDATES = 60
NEWTON_STEPS = 4
RIDGE = 4.0
DIGITS = 3


def oblique_tree(cases: Cases, settings: TreeSettings, most_terms: int, run: Run) -> ObliqueModel:
    schema, recoding = cases.schema, Recoding(cases, unknowns_too=False)
    cases = recoding.cases
    # A sum of dates, or of numbers that are held less an origin, would have no plain units.
    attributes = cases.schema.attributes
    plain = [
        n for n in cases.schema.numbers_of(Kind.CONTINUOUS) if not (attributes[n].origin or attributes[n].date_format)
    ]
    offered: dict[tuple[Term, ...], None] = {}
    for remaining in range(ROUNDS, -1, -1):
        model = ObliqueModel(schema=cases.schema, tree=Tree.blank(1, 1), sums=Sums.of(offered))
        wide = replace(cases, schema=model.test_schema, values=model.test_values(cases.values))
        tree = learn_trees(wide, settings, run).tree
        if not remaining or len(plain) < 2:
            break
        offered = dict.fromkeys(tuple(model.sums.terms(n)) for n in _tested_sums(tree, len(attributes)))
        for rows in _largest_nodes(tree, wide):
            node = cases.take(rows[:: 1 + len(rows) // MOST_CASES])
            offered |= dict.fromkeys(_fitted_sums(node, np.array(plain), most_terms))
    used = _tested_sums(tree, len(attributes))
    renumbered = len(attributes) + np.searchsorted(used, tree.attribute - len(attributes))
    tree = tree._replace(attribute=np.minimum(tree.attribute, renumbered, dtype=np.int32))
    return ObliqueModel(schema=schema, tree=recoding.restored(tree), sums=Sums.of(map(model.sums.terms, used)))


def _tested_sums(tree: Tree, attributes: int) -> list[int]:
    return sorted({number - attributes for number in tree.attribute.tolist() if number >= attributes})


def _largest_nodes(tree: Tree, cases: Cases) -> Iterator[IntArray]:
    """The cases that come whole to each, if they are of mixed classes."""
    classifier, reached = TreeClassifier(tree, cases.values), {0: np.arange(len(cases), dtype=np.int32)}
    heaviest = tree.tallies.heaviest()[tree.tally]
    for _ in range(NODES_PER_ROUND):
        node = max(reached, key=lambda node: tree.weight[node] - heaviest[node], default=None)
        if node is None:
            return
        rows = reached.pop(node)
        if tree.branches[node]:
            branches = classifier.branches(rows.data, node)
            reached |= {child: rows[branches == branch] for branch, child in enumerate(tree.children(node))}
        if tree.weight[node] >= FEWEST_CASES and len(rows):
            yield rows


def _fitted_sums(cases: Cases, attributes: AnyArray, most_terms: int) -> Iterator[tuple[Term, ...]]:
    """To tell the commonest class from the rest, and from the next commonest."""
    class_weights = cases.class_weights()
    first, *others = np.argsort(-class_weights, kind="stable")[: np.count_nonzero(class_weights)].tolist()
    weights = cases.all_weights()
    for rivals in [others, others[:1]][: len(others)]:
        rows = np.isin(cases.labels, [first, *rivals])
        cells, weight = cases.values[rows][:, attributes].astype(np.float64), weights[rows]
        known = ~np.isnan(cells)
        shares = weight @ known / weight.sum()
        centred = np.where(known, cells - weight @ np.where(known, cells, 0) / np.maximum(weight @ known, 1e-300), 0)
        spreads = np.sqrt(weight @ centred**2 / weight.sum())
        usable = np.flatnonzero((spreads > 1e-9 * np.fmax.reduce(np.abs(cells))) & (shares > 0.5))
        columns, targets = centred[:, usable] / spreads[usable], cases.labels[rows] == first
        chosen = _selected(columns, targets - weight @ targets / weight.sum(), weight, most_terms)
        if len(chosen) > 1:
            slopes = _logistic(columns[:, chosen], targets, weight)
            order = np.argsort(-np.abs(slopes), kind="stable")
            places, parts = usable[chosen][order], np.abs(slopes[order]) / np.abs(slopes).sum()
            factors = slopes[order] / spreads[places]
            yield tuple(
                Term(int(attributes[place]), -1, float(f"{factor / factors[0]:.{DIGITS}g}"), 0.0, round(part, 3))
                for place, factor, part in zip(places, factors, parts.tolist(), strict=True)
            )


def _selected(columns: DoubleArray, targets: DoubleArray, weights: DoubleArray, most: int) -> list[int]:
    """Forward selection for least squares, for as long as a term gains half the charge of Schwarz's criterion."""
    total, fits = float(weights.sum()), (weights * targets) @ columns
    candidates = np.argsort(-np.abs(fits), kind="stable")[:MOST_CANDIDATES]
    products, fits = (columns[:, candidates].T * weights) @ columns[:, candidates], fits[candidates]
    error = float(weights @ targets**2)
    chosen: list[int] = []
    for _ in range(min(most, len(candidates))):
        gains = fits**2 / (products.diagonal() + RIDGE)
        gains[chosen] = 0
        best = int(gains.argmax())
        if gains[best] <= error * (1 - total ** (-0.5 / total)):
            break
        chosen.append(best)
        part = products[:, best] / (products[best, best] + RIDGE)
        error, fits, products = error - gains[best], fits - part * fits[best], products - np.outer(part, products[best])
    return [int(candidates[place]) for place in chosen]


def _logistic(columns: DoubleArray, targets: AnyArray, weights: DoubleArray) -> DoubleArray:
    """The slopes of a ridge logistic regression, after a few of Newton's steps."""
    design = np.column_stack([columns, np.ones(len(columns))])
    slopes = np.zeros(design.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = (1 + np.tanh(design @ slopes / 2)) / 2
        curvature = (design.T * (weights * chances * (1 - chances))) @ design + RIDGE * np.eye(len(slopes))
        slopes += np.linalg.solve(curvature, (weights * (targets - chances)) @ design - RIDGE * slopes)
    return slopes[:-1]
