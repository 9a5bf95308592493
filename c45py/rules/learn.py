"""A whole run of C4.5's rule generator: generalise each leaf's rule, choose among them, and order the chosen."""

import threading
from itertools import pairwise

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, view
from c45py.core.cases import Cases
from c45py.core.run import QUIET, Progress, Run
from c45py.core.stream import RandomStream
from c45py.core.workers import spans, streamed_map
from c45py.model.conditions import TestKind
from c45py.model.ruleset import Ruleset
from c45py.model.tree import Tree
from c45py.rules.candidates import CandidateRule, Pool
from c45py.rules.class_order import order_classes
from c45py.rules.coding import attribute_choice_bits, fisher_factorials, log_factorials, rule_bits
from c45py.rules.events import ClassStarted, RulesetMade, TreeStarted
from c45py.rules.forest import Forest
from c45py.rules.generalising.generaliser import GeneralisedRules, Generaliser
from c45py.rules.generalising.index import NodeCases
from c45py.rules.selection.search import SubsetSelector
from c45py.rules.settings import RuleSettings

# A thread takes so many leaves at once, or fewer if their covers might take more than so many words.
MOST_LEAVES_AT_ONCE = 256
MOST_WORDS_AT_ONCE = 2_000_000


def learn_rules(cases: Cases, trees: list[Tree], settings: RuleSettings, run: Run = QUIET) -> list[Ruleset]:
    """A ruleset for each unpruned tree, and last their composite if there are several.

    Release 8 keeps the last one, less the rules that `rule_usage` drops. Raises MismatchError if the trees are plainly
    not from these cases.
    """
    builder = _RulesetBuilder(cases, trees, settings, run)
    rulesets = []
    placed: list[CandidateRule] = []
    for tree in range(len(trees)):
        run.trace(TreeStarted(tree))
        rules, ruleset = builder.ruleset_from(builder.rules_of_leaves(tree), tree)
        rulesets.append(ruleset)
        placed += rules
    if len(trees) > 1:
        pool = builder.new_pool()
        for rule in placed:
            pool.add(rule.label, rule.nodes, rule.error, rule.bits, rule.cover)
        rulesets.append(builder.ruleset_from(pool, None)[1])
    return rulesets


class _RulesetBuilder:
    def __init__(self, cases: Cases, trees: list[Tree], settings: RuleSettings, run: Run) -> None:
        run.progress(Progress("Indexing the cases", 0))
        self.settings, self.run = settings, run
        self.tracer = run.trace if run.verbosity else None
        self.forest = Forest(trees)
        self.index = NodeCases(cases, self.forest, run.jobs)
        self.factorials = log_factorials(self.forest.nodes.size)
        self.fisher_factorials = fisher_factorials(len(cases) * (settings.fisher is not None), cases.schema.release8)
        self.condition_bits = self._condition_bits()
        self.stream = RandomStream(settings.seed)
        self.threads = threading.local()
        self.status = Progress("", 0)

    def new_pool(self) -> Pool:
        return Pool(self.forest, self.index.cases.schema.release8, self.tracer)

    def rules_of_leaves(self, tree: int) -> Pool:
        pool = self.new_pool()
        leaves = self.forest.leaves(tree)
        self.status = Progress(f"Rules from tree {tree}", 0, len(leaves))
        size = 1 if self.tracer else max(1, min(MOST_LEAVES_AT_ONCE, MOST_WORDS_AT_ONCE // self.index.width))
        batches = [leaves[start:stop] for start, stop in spans(len(leaves), size)]
        all_generalised = streamed_map(self._generalise, batches, 1 if self.tracer else self.run.jobs)
        for batch, generalised in zip(batches, all_generalised, strict=True):
            for event in generalised.events:
                self.run.trace(event)
            self._admit(generalised, self.forest.nodes.label[batch], pool)
            self._advance(len(batch))
        return pool

    def ruleset_from(self, pool: Pool, tree: int | None) -> tuple[list[CandidateRule], Ruleset]:
        by_class: list[list[CandidateRule]] = [[] for _ in self.index.classes]
        for rule in pool:
            by_class[rule.label].append(rule)
        self.status = Progress("Choosing rules", 0, sum(map(len, by_class)))
        # Kept on `self`, it would make a cycle, and each fold's index would stay in memory after the fold.
        selector = SubsetSelector(self.settings, len(self.index.cases), self.stream, self.run, self._advance)
        for label, rules in enumerate(by_class):
            if self.tracer:
                self.tracer(ClassStarted(label))
            if rules:
                by_class[label] = selector.choose(rules, self.index.classes[label], self.factorials)
        ordered = order_classes(by_class, self.index.classes)
        if self.tracer:
            self.tracer(ordered.account)
        ruleset = Ruleset(tuple(rule.rule(self.forest) for rule in ordered.rules), ordered.default)
        self.run.trace(RulesetMade(tree, ruleset))
        return ordered.rules, ruleset

    def _condition_bits(self) -> SingleArray:
        forest, attributes = self.forest, self.index.cases.schema.attributes
        # A root's attribute is 0 even if there are none.
        value_bits = np.array([*self.index.value_bits, 0], np.float32)[forest.attribute]
        group_bits = np.array([*(len(attribute.values) for attribute in attributes), 0], np.float32)[forest.attribute]
        choice_bits = attribute_choice_bits(self.index.value_bits, self.settings.redundancy)
        return np.where(forest.kind == TestKind.GROUPS, group_bits, value_bits) + np.float32(choice_bits)

    def _generalise(self, leaves: IntArray) -> GeneralisedRules:
        if not hasattr(self.threads, "generaliser"):
            self.threads.generaliser = Generaliser(
                self.forest, self.index, self.settings, self.fisher_factorials, bool(self.tracer)
            )
        generalised: GeneralisedRules = self.threads.generaliser.generalised(view(leaves))
        return generalised

    def _admit(self, generalised: GeneralisedRules, labels: IntArray, pool: Pool) -> None:
        costs = rule_bits(
            view(self.condition_bits), view(generalised.conditions), view(generalised.starts), view(self.factorials)
        )
        figures = labels.tolist(), generalised.errors.tolist(), costs.tolist(), generalised.covers.each()
        for (start, stop), label, error, bits, cover in zip(
            pairwise(generalised.starts.tolist()), *figures, strict=True
        ):
            if stop > start:
                pool.add(label, generalised.conditions[start:stop], error, bits, cover)

    def _advance(self, amount: float) -> None:
        self.status = self.status._replace(done=self.status.done + amount)
        self.run.progress(self.status)
