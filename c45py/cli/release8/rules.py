"""A run of release 8's `c4.5rules`, but for its files; or the same report for rules that need no tree."""

from collections.abc import Sequence
from itertools import chain

import click

from c45py.cli.options import flags, together
from c45py.cli.release8.options import COMMON_ECHOES, Given, configured, echoed_options, echoes
from c45py.cli.release8.transcript import Outcome, Transcript, Writer
from c45py.core.cases import Cases
from c45py.core.options import Option
from c45py.core.run import Run
from c45py.core.text import as_bytes
from c45py.learners.base import Learner
from c45py.learners.registry import fit, learner_named
from c45py.learners.rules import C45Rules
from c45py.model.base import Model
from c45py.model.rules_model import RulesModel
from c45py.report.layout import cases_read, header, release8_header
from c45py.report.rules.evaluation import rulesets_text
from c45py.report.rules.text import ruleset_text
from c45py.report.rules.trace import rule_event_text
from c45py.rules.events import RuleEvent
from c45py.rules.usage import RulesDropped, RuleUsage, rule_usage
from c45py.validation.scores import Scores

TITLE = "rule generator"
ECHOES = COMMON_ECHOES | {
    "unseen": "Rulesets evaluated on unseen cases",
    "redundancy": "Redundancy factor %g",
    "fisher": "Significance test in rule pruning, threshold %g%%",
    "annealing": "Simulated annealing for selecting rules",
}
TREE_ONLY = ("confidence", "redundancy", "fisher", "annealing")
METHODS = ("cover", "nsc", "aq11", "cn2")
COVERING_ECHOES = {
    "method": "Rules learned by %s",
    "criterion": "Criterion %s",
    "search": "Search %s",
    "beam": "Beam of %d",
    "prior_weight": "Prior weight %g",
    "pruning": "Pruning %s",
    "significance": "Significance level %g%%",
}
METHOD = Option(
    "method", "tree", "Take the rules from the tree, or learn them by covering.", choices=("tree", *METHODS)
)
COVERING_OPTIONS = {each: None for method in METHODS for each in learner_named(method).options()}
METHODS_TAKING = {each.name: [m for m in METHODS if each in learner_named(m).options()] for each in COVERING_OPTIONS}

rule_options = together(
    flags(each for each in echoed_options(C45Rules, ECHOES) if each.name not in COMMON_ECHOES),
    flags([METHOD]),
    flags(each._replace(help=f"{', '.join(METHODS_TAKING[each.name])}: {each.help}") for each in COVERING_OPTIONS),
)
"""The options that only the rule generator takes."""


def rules_learner(given: Sequence[Given]) -> Learner[Model]:
    method = dict(given).get("method", "tree")
    for name, _ in given:
        if method not in METHODS_TAKING.get(name, [method]):
            raise click.UsageError(f"--{name.replace('_', '-')} needs --method {' or '.join(METHODS_TAKING[name])}.")
    return configured(learner_named("rules" if method == "tree" else method), given)


def rules_run(
    given: Sequence[Given], training: Cases, test: Cases | None, grown: Model | None, stem: str, run: Run, write: Writer
) -> Outcome:
    """`grown` has the unpruned trees, unless the rules need none."""
    learner, schema = rules_learner(given), training.schema
    if isinstance(learner, C45Rules):
        heading, prepared = release8_header(TITLE, echoes(given, ECHOES)), {"grown": grown}
    else:
        used = [each for each in given if each.name not in TREE_ONLY]
        heading, prepared = header(TITLE, echoes(used, ECHOES | COVERING_ECHOES)), {}
    transcript = Transcript(
        heading + cases_read(training, stem), lambda e: [as_bytes(rule_event_text(e, schema))], write
    )
    on_training: list[RuleUsage] = []

    def observe(event: RuleEvent | RulesDropped) -> None:
        if isinstance(event, RulesDropped):
            on_training.extend(event.usage)
        else:
            transcript.observe(event)

    model, listing = fit(learner, training, run._replace(trace=observe), **prepared), ""
    if not on_training and isinstance(model, RulesModel):
        on_training.append(rule_usage(model.ruleset, training, run))
        listing = f"\nFinal rules from {model.learner}:\n{ruleset_text(model.ruleset, schema)}"
    on_test = [] if test is None else [_scored(rule_usage(each.kept, test, run)) for each in on_training]
    ending = rulesets_text(list(map(_scored, on_training)), on_test, run)
    return Outcome(model, on_test[-1][1] if on_test else None, transcript.rest(chain([listing], ending)))


def _scored(usage: RuleUsage) -> tuple[RuleUsage, Scores]:
    return usage, Scores.of(usage.cases.labels, usage.given, len(usage.cases.schema.classes))
