"""C4.5's rules."""

from dataclasses import asdict, replace

import numpy as np

from c45py.core.cases import Cases
from c45py.core.options import option
from c45py.core.run import QUIET, Run, ignore
from c45py.learners.base import Learner
from c45py.model.base import Model
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.rules.learn import learn_rules
from c45py.rules.settings import RuleSettings
from c45py.rules.usage import RulesDropped, rule_usage
from c45py.tree.settings import TreeSettings

CASES_FOR_ESTIMATE = 20_000
SECONDS_PER_LEAF_AND_CASE = 1.2e-10


class C45Rules(RuleSettings, TreeSettings, Learner[RulesModel]):
    """C4.5's rules, which are drawn from its unpruned trees."""

    tree_confidence: float | None = option(
        None, range=(0.001, 100.0), metavar="PERCENT", help="The trees' own confidence, which only windowing notices."
    )

    def fit(self, cases: Cases, run: Run, grown: TreeModel | None = None) -> RulesModel:
        trees = [trial.unpruned for trial in (grown or self._grow(cases, run)).trials]
        usage = [rule_usage(ruleset, cases, run, dropping=True) for ruleset in learn_rules(cases, trees, self, run)]
        run.trace(RulesDropped(usage))
        return RulesModel.of(cases.schema, usage[-1].kept)

    def builds_on(self, other: Learner[Model], cases: Cases) -> bool:
        from c45py.learners.tree import C45Tree

        own = {each.name: getattr(self._tree_settings(), each.name) for each in C45Tree.options()}
        return cases.costs is None and type(other) is C45Tree and asdict(other) == own

    def quadratic_seconds(self, training: Cases, test: Cases) -> float:
        sample = training.take(np.arange(0, len(training), len(training) // CASES_FOR_ESTIMATE + 1))
        tree = self._grow(sample, QUIET).trials[0].unpruned
        leaves = int(np.count_nonzero((tree.branches == 0) & (tree.weight >= 1))) * len(training) / len(sample)
        return SECONDS_PER_LEAF_AND_CASE * leaves * len(training)

    def _tree_settings(self) -> TreeSettings:
        return replace(self, confidence=self.tree_confidence or self.confidence, soft=False)

    def _grow(self, cases: Cases, run: Run) -> TreeModel:
        from c45py.tree.learn import learn_trees  # `c45py rules` has its trees already

        return learn_trees(cases, self._tree_settings(), run._replace(trace=ignore, verbosity=0))
