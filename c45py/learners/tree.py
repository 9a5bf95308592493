"""C4.5's tree, and its forerunner."""

from dataclasses import replace

from c45py.core.cases import Cases
from c45py.core.errors import InputError, setting
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.tree_model import TreeModel
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings


class C45Tree(TreeSettings, Learner[TreeModel]):
    """C4.5's pruned decision tree."""

    takes_weights = True

    def fit(self, cases: Cases, run: Run) -> TreeModel:
        if (self.windowing or self.soft) and (cases.weights is not None or cases.costs is not None):
            culprit = f"{setting('soft')} counts" if self.soft else "windowing counts"
            raise InputError(f"{culprit} every case and every error as one, so it cannot go with weights or costs")
        if cases.costs is None:
            return learn_trees(cases, self, run)
        from c45py.tree.costs import scaled_min_cases, unweighted, weighted_by_costs

        weighted, factors = weighted_by_costs(cases)
        settings = replace(self, min_cases=scaled_min_cases(self.min_cases, factors))
        return TreeModel(schema=cases.schema, tree=unweighted(learn_trees(weighted, settings, run).tree, factors))


class Id3(Learner[TreeModel]):
    """An unpruned tree, whose tests are chosen by gain."""

    takes_weights = True

    def fit(self, cases: Cases, run: Run) -> TreeModel:
        grown = learn_trees(cases, TreeSettings(gain=True, min_cases=1), run)
        return TreeModel(schema=cases.schema, tree=grown.trials[0].unpruned)
