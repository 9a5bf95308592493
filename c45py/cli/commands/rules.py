"""`c45py rules`: release 8's `c4.5rules`."""

from typing import Any

import click

from c45py.cli.console import running
from c45py.cli.options import example, flags, jobs_option
from c45py.cli.release8.options import COMMON_ECHOES, Given, Release8Command, echoed_options, verbosity_option
from c45py.cli.release8.rules import TREE_ONLY, rule_options, rules_learner, rules_run
from c45py.cli.results import report_writer
from c45py.cli.source import source_options
from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.files.problem import Problem, load_problem
from c45py.files.saved import models
from c45py.files.source import Source
from c45py.learners.rules import C45Rules
from c45py.model.base import Model
from c45py.rules.mismatch import MismatchError


@click.command(
    "rules",
    cls=Release8Command,
    epilog=example(
        "c45py tree -f data/labor-neg", "c45py rules -f data/labor-neg -u", "c45py rules -f data/iris -u --method cn2"
    ),
)
@source_options
@flags(echoed_options(C45Rules, COMMON_ECHOES))
@rule_options
@verbosity_option
@jobs_option
def command(source: Source, given: list[Given], verbosity: int, jobs: int, **_: Any) -> None:
    """Turn a decision tree into production rules, as C4.5 release 8 does.

    Reads STEM.names, STEM.data and the STEM.unpruned that `c45py tree` saved, prints the report, and saves STEM.rules.
    With --method, the rules are learned straight from the cases, and no tree is needed.
    """
    write = report_writer(source)
    with running(jobs, verbosity=verbosity) as run:
        if isinstance(rules_learner(given), C45Rules):
            problem, grown = _with_trees(source, run)
        else:
            if any(name in TREE_ONLY for name, _ in given):
                run.note("-c, -r, -F and -a have no effect on rules that are learned by covering")
            problem, grown = load_problem(models.remembered(source), run), None
        models.check_savable_beside(source, problem.training.schema)
        try:
            outcome = rules_run(given, *problem, grown, source.stem, run, write if verbosity else None)
        except MismatchError as sign:
            cause = f"it was not grown from {source.data_file} ({sign})"
            raise InputError(
                f"{source.stem}.unpruned: {cause}; {models.maker(source, 'tree')} makes it again"
            ) from None
        models.save_beside(source, outcome.model, run.note)
    write(outcome.rest)


def _with_trees(source: Source, run: Run) -> tuple[Problem, Model]:
    """A table is read as it was for its trees. Trees from release 8's files must fit those files as they are now."""
    if source.is_table:
        grown = models.load_beside(source, "unpruned")
        options = source.options.otherwise(grown.schema.read_options._replace(nominal=(), ignore=()))
        return load_problem(source._replace(options=options), run, schema=grown.schema), grown
    problem = load_problem(models.remembered(source), run)
    return problem, models.load_beside(source, "unpruned", problem.training.schema)
