"""C4.5's rules."""

from dataclasses import replace

from c45py.core.cases import Cases
from c45py.core.options import option
from c45py.core.run import Run, ignore
from c45py.learners.base import Learner
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.rules.learn import learn_rules
from c45py.rules.settings import RuleSettings
from c45py.rules.usage import RulesDropped, rule_usage
from c45py.tree.settings import TreeSettings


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

    def _grow(self, cases: Cases, run: Run) -> TreeModel:
        from c45py.tree.learn import learn_trees  # `c45py rules` has its trees already

        settings = replace(self, confidence=self.tree_confidence or self.confidence, soft=False)
        return learn_trees(cases, settings, run._replace(trace=ignore, verbosity=0))
