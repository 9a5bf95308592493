"""Rules by genetic search."""

from c45py.concepts.genetic import genetic_rules
from c45py.core.cases import Cases
from c45py.core.options import option, seed_option
from c45py.core.run import Run
from c45py.learners.base import Learner
from c45py.model.rules_model import RulesModel


class Genetic(Learner[RulesModel]):
    """An ordered list of rules, bred by crossover and mutation."""

    population: int = option(100, range=(2, 10_000), help="Hypotheses in each generation.")
    generations: int = option(200, range=(1, 100_000), help="How many generations to breed.")
    max_rules: int | None = option(None, range=(1, 1000), help="Rules in a hypothesis; by default 6 more than classes.")
    charge: float = option(1.5, range=(0.0, 1e6), metavar="CASES", help="What a condition costs in fitness.")
    seed: int = seed_option()

    def fit(self, cases: Cases, run: Run) -> RulesModel:
        rules = self.max_rules or min(len(cases.schema.classes), 50) + 6
        ruleset = genetic_rules(cases, self.population, self.generations, rules, self.charge, self.seed, run)
        return RulesModel.of(cases.schema, ruleset)
