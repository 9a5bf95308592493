"""The rule learners that need no tree. `c45py rules` lists their options, so the algorithms load only in `fit`."""

from functools import partial
from typing import Any

from c45py.core.cases import Cases
from c45py.core.options import option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.rules_model import RulesModel


def _beam() -> Any:
    return option(5, range=(1, 1000), help="How many candidates a search keeps.")


def _prior_weight() -> Any:
    return option(10.0, range=(0.0, 1e6), metavar="M", help="The m of the m-estimate.")


def _pruning() -> Any:
    return option("auto", choices=("auto", "none"), help="Whether large data gets no rules for specks of noise.")


class SequentialCovering(Learner[RulesModel]):
    """Rules for each class in turn, each grown a condition at a time."""

    criterion: str = option(
        "m-estimate", choices=("entropy", "frequency", "m-estimate"), help="What each condition must improve."
    )
    prior_weight: float = _prior_weight()
    pruning: str = _pruning()

    def fit(self, cases: Cases, run: Run) -> RulesModel:
        from c45py.concepts.covering.learn import sequential_covering
        from c45py.concepts.covering.pruning import GREEDY, UNPRUNED, pruned_if_large

        learn = partial(sequential_covering, self.criterion, self.prior_weight)
        return RulesModel.of(
            cases.schema, pruned_if_large(learn, cases, GREEDY if self.pruning == "auto" else UNPRUNED, run)
        )


class Nsc(Learner[RulesModel]):
    """Rules that fit every training case, by separate and conquer."""

    search: str = option("hgs", choices=("hgs", "hsg"), help="From general to specific, or the reverse.")
    beam: int = _beam()
    prior_weight: float = _prior_weight()

    def fit(self, cases: Cases, run: Run) -> RulesModel:
        from c45py.concepts.covering.learn import nsc

        return RulesModel.of(cases.schema, nsc(cases, self.search, self.beam, self.prior_weight, run))


class Aq11(Learner[RulesModel]):
    """Rules that fit every training case, from Michalski's stars."""

    beam: int = _beam()

    def fit(self, cases: Cases, run: Run) -> RulesModel:
        from c45py.concepts.covering.learn import aq11

        return RulesModel.of(cases.schema, aq11(cases, self.beam, run))


class Cn2(Learner[RulesModel]):
    """An ordered list of significant rules, by beam search."""

    beam: int = _beam()
    significance: float = option(
        10.0, range=(0.001, 100.0), metavar="PERCENT", help="Pass over a rule that chance would give more often."
    )
    pruning: str = _pruning()

    def fit(self, cases: Cases, run: Run) -> RulesModel:
        from c45py.concepts.covering.learn import cn2
        from c45py.concepts.covering.pruning import BEAM, UNPRUNED, pruned_if_large

        learn = partial(cn2, self.beam, self.significance)
        return RulesModel.of(
            cases.schema, pruned_if_large(learn, cases, BEAM if self.pruning == "auto" else UNPRUNED, run)
        )
