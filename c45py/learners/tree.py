"""C4.5's tree, and its forerunner."""

from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.tree_model import TreeModel
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings


class C45Tree(TreeSettings, Learner[TreeModel]):
    """C4.5's pruned decision tree."""

    def fit(self, cases: Cases, run: Run) -> TreeModel:
        return learn_trees(cases, self, run)


class Id3(Learner[TreeModel]):
    """An unpruned tree, whose tests are chosen by gain."""

    def fit(self, cases: Cases, run: Run) -> TreeModel:
        grown = learn_trees(cases, TreeSettings(gain=True, min_cases=1), run)
        return TreeModel(schema=cases.schema, tree=grown.trials[0].unpruned)
