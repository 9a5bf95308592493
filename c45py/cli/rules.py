"""`c45py rules`: release 8's `c4.5rules`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from c45py.cli.console import note, progress_bar
from c45py.cli.covering import COVERING_ECHOES, covering_settings, method_options, rules_by_covering
from c45py.cli.options import NumberRange, example, jobs_option, together
from c45py.cli.release8 import COMMON_ECHOES, Given, Release8Command, confidence_option, echoes, verbosity_option
from c45py.cli.source import source_options
from c45py.core.errors import InputError
from c45py.core.events import ProgressObserver
from c45py.core.text import as_bytes
from c45py.files.problem import Problem, load_problem, load_schema
from c45py.files.saved.format import check_savable
from c45py.files.saved.rules import rules_chunks
from c45py.files.saved.trees import read_unpruned
from c45py.files.source import Source
from c45py.model.ruleset import Ruleset
from c45py.report.layout import cases_read, header, release8_header
from c45py.report.rules.run import RulesReport
from c45py.rules.evaluation import evaluate_rulesets
from c45py.rules.events import RuleEvent, RuleObserver
from c45py.rules.fit import MismatchError
from c45py.rules.learn import learn_rules
from c45py.rules.settings import RuleSettings

TITLE = "rule generator"
ECHOES = COMMON_ECHOES | {
    "unseen": "Rulesets evaluated on unseen cases",
    "redundancy": "Redundancy factor %g",
    "fisher": "Significance test in rule pruning, threshold %g%%",
    "annealing": "Simulated annealing for selecting rules",
}
TREE_ONLY = ("confidence", "redundancy", "fisher", "annealing")

rule_options = together(
    click.option(
        "-r",
        "--redundancy",
        type=NumberRange(1e-6, 10_000),
        default=RuleSettings().redundancy,
        show_default=True,
        metavar="FACTOR",
        help="How many times more attributes there are than needed; higher keeps more rules.",
    ),
    click.option(
        "-F",
        "--fisher",
        type=NumberRange(0, 100),
        metavar="PERCENT",
        help="Shorten a rule while a condition fails Fisher's exact test at this level.",
    ),
    click.option("-a", "--annealing", is_flag=True, help="Choose rules by simulated annealing."),
    method_options,
)
"""The options that only the rule generator takes."""


def rule_settings(given: Sequence[Given]) -> RuleSettings:
    return RuleSettings(**{name: value for name, value in given if name in RuleSettings._fields})


def heading(given: Sequence[Given]) -> str:
    if covering_settings(given):
        return header(TITLE, echoes([each for each in given if each.name not in TREE_ONLY], ECHOES | COVERING_ECHOES))
    return release8_header(TITLE, echoes(given, ECHOES))


@click.command(
    "rules",
    cls=Release8Command,
    epilog=example(
        "c45py tree -f data/labor-neg", "c45py rules -f data/labor-neg -u", "c45py rules -f data/iris -u --method cn2"
    ),
)
@source_options
@confidence_option
@rule_options
@verbosity_option
@jobs_option
def command(source: Source, given: list[Given], jobs: int, **_: Any) -> None:
    """Turn a decision tree into production rules, as C4.5 release 8 does.

    Reads STEM.names, STEM.data and the STEM.unpruned that `c45py tree` saved, prints the report, and saves STEM.rules.
    With --method, the rules are learned straight from the cases, and no tree is needed.
    """
    settings, covering = rule_settings(given), covering_settings(given)
    if covering and any(name in TREE_ONLY for name, _ in given):
        note("-c, -r, -F and -a have no effect on rules that are learned by covering")
    write = sys.stdout.buffer.write
    title = heading(given)
    with progress_bar(not (settings.verbosity and sys.stdout.isatty())) as progress:
        grown_with = load_schema(source) if source.is_table and not covering else None
        problem = load_problem(source, jobs=jobs, note=note, progress=progress, schema=grown_with)
        schema = problem.training.schema
        check_savable(schema, source.names_file)
        report = RulesReport(write, schema, settings.verbosity, note)
        opening = [as_bytes(title + cases_read(problem.training, source.stem))]

        def tell(event: RuleEvent) -> None:
            """The opening waits for the first event, so a run that is refused prints nothing."""
            if opening:
                write(opening.pop())
            report.observe(event)

        # A trace is printed as it comes. Otherwise the model is saved first, so that `| head` cannot lose it.
        held_back: list[RuleEvent] = []
        observer = tell if settings.verbosity else held_back.append
        if covering:
            rulesets = rules_by_covering(problem.training, covering, observer, progress)
        else:
            rulesets = _rules_from_trees(problem, settings, jobs, observer, progress)
        evaluations = evaluate_rulesets(rulesets, problem.training, problem.test, jobs, progress, dropping=not covering)
        problem.save({f"{source.stem}.rules": rules_chunks(evaluations.ruleset, schema)})
    for event in held_back:
        tell(event)
    report.finish(evaluations)


def _rules_from_trees(
    problem: Problem, settings: RuleSettings, jobs: int, observer: RuleObserver, progress: ProgressObserver
) -> list[Ruleset]:
    stem = problem.source.stem
    trees, _ = read_unpruned(stem, problem.training.schema)
    try:
        return learn_rules(problem.training, trees, settings, jobs, observer, progress)
    except MismatchError as sign:
        from shlex import quote

        cause = f"it was not grown from {problem.data_file} ({sign})"
        raise InputError(f"{stem}.unpruned: {cause}; `c45py tree -f {quote(stem)}` makes it again") from None
