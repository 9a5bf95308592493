"""A tree whose tests may be sums."""

from copy import copy
from dataclasses import replace
from typing import Any

from c45py.core.cases import Cases
from c45py.core.options import option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.oblique import ObliqueModel
from c45py.tree.costs import scaled_min_cases, unweighted, weighted_by_costs
from c45py.tree.oblique import oblique_tree
from c45py.tree.settings import TreeSettings


def _as_for_tree(name: str) -> Any:
    return copy(TreeSettings.__dataclass_fields__[name])


class ObliqueTree(Learner[ObliqueModel]):
    """A pruned tree whose tests may be short weighted sums."""

    takes_weights = True
    max_terms: int = option(6, range=(2, 20), help="The most attributes in a sum.")
    min_cases: int = _as_for_tree("min_cases")
    confidence: float = _as_for_tree("confidence")

    def fit(self, cases: Cases, run: Run) -> ObliqueModel:
        weighted, factors = weighted_by_costs(cases)
        settings = TreeSettings(min_cases=scaled_min_cases(self.min_cases, factors), confidence=self.confidence)
        model = oblique_tree(weighted, settings, self.max_terms, run)
        return model if cases.costs is None else replace(model, tree=unweighted(model.tree, factors))
