"""Every classifier behind one interface, so that they can be compared."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from c45py.concepts.covering.learn import learn_by_covering
from c45py.concepts.covering.settings import CoveringSettings
from c45py.core.cases import Cases
from c45py.model.predictions import Predictions, predictor
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree
from c45py.rules.evaluation import evaluate
from c45py.rules.learn import learn_rules
from c45py.rules.settings import RuleSettings
from c45py.tree.learn import learn_trees
from c45py.tree.settings import TreeSettings


class Model(Protocol):
    @property
    def size(self) -> int: ...

    def predict(self, cases: Cases) -> Predictions: ...


Learner: TypeAlias = Callable[[Cases], Model]


class _TreeOrRules(NamedTuple):
    model: Tree | Ruleset

    @property
    def size(self) -> int:
        return self.model.size if isinstance(self.model, Tree) else len(self.model.rules)

    def predict(self, cases: Cases) -> Predictions:
        return predictor(self.model)(cases)


def pruned_tree(settings: TreeSettings, cases: Cases) -> Model:
    return _TreeOrRules(learn_trees(cases, settings).tree)


def id3(cases: Cases) -> Model:
    return _TreeOrRules(learn_trees(cases, TreeSettings(gain=True, min_cases=1)).unpruned[0])


def tree_rules(tree_settings: TreeSettings, settings: RuleSettings, cases: Cases) -> Model:
    rulesets = learn_rules(cases, learn_trees(cases, tree_settings).unpruned, settings)
    return _TreeOrRules(evaluate(rulesets[-1], cases, dropping=True).kept)


def covering_rules(settings: CoveringSettings, cases: Cases) -> Model:
    return _TreeOrRules(learn_by_covering(cases, settings))
