"""`c45py consult`: release 8's `consult` and `consultr`."""

import sys

import click

from c45py.cli.console import note
from c45py.cli.consultation.dialogue import Dialogue
from c45py.cli.consultation.prompts import chosen_prompt, say
from c45py.cli.options import example
from c45py.cli.source import encoding_option, file_option, source_from
from c45py.core.run import ignore
from c45py.files.saved.models import load_beside
from c45py.files.source import Source
from c45py.model.answers import deciding_rule
from c45py.model.rules_model import RulesModel
from c45py.model.tree_model import TreeModel
from c45py.model.weighing import weigh
from c45py.report.consultation import class_weights, rule_decision, step_text, tree_decision
from c45py.report.layout import release8_header
from c45py.report.rules.text import rule_text, ruleset_text
from c45py.report.tree import tree_text


@click.command("consult", epilog=example("c45py tree -f data/loan", "c45py consult -f data/loan"))
@source_from(file_option, encoding_option)
@click.option("--rules", "use_rules", is_flag=True, help="Consult STEM.rules instead of STEM.tree.")
@click.option("-t", "--show-model", is_flag=True, help="Print the tree or the rules first.")
@click.option("-v", "--verbose", is_flag=True, help="Trace the walk down the tree; with --rules, print the rules.")
def command(source: Source, use_rules: bool, show_model: bool, verbose: bool) -> None:
    """Classify a case by answering questions.

    \b
    A reply is one of:
      3.5  or  3 - 5               a number, or a range
      red  or  red:0.6, tan:0.3    a value (Tab completes it), or probabilities
      ?                            unknown
      ?t                           show the tree from here on
      nothing                      the answer in brackets, or else unknown
    """
    match load_beside(source, "rules" if use_rules else "tree"):
        case RulesModel() as model:
            _consult_rules(model, show_model, verbose)
        case TreeModel() as model:
            _consult_tree(model, show_model, verbose)


def _consult_tree(model: TreeModel, show_model: bool, verbose: bool) -> None:
    tree, schema = model.tree, model.schema

    def show(node: int) -> None:
        sys.stdout.buffer.writelines(tree_text(tree, schema, node=node, note=note))

    def decide() -> str:
        verdict = weigh(tree, dialogue.answer, (lambda step: say(step_text(step, schema))) if verbose else None)
        return (class_weights(verdict) if verbose else "") + tree_decision(verdict, schema)

    say(release8_header("decision tree interpreter"))
    if show_model:
        show(0)
    dialogue = Dialogue(schema, chosen_prompt(), show)
    dialogue.run(decide)


def _consult_rules(model: RulesModel, show_model: bool, verbose: bool) -> None:
    ruleset, schema = model.ruleset, model.schema
    say(release8_header("production rule interpreter"))
    if show_model:
        say(ruleset_text(ruleset, schema))
    elif verbose:
        say("".join(rule_text(rule, schema) for rule in ruleset.rules))
    dialogue = Dialogue(schema, chosen_prompt(), ignore)
    dialogue.run(lambda: rule_decision(deciding_rule(ruleset, dialogue.answer), ruleset.default, schema))
