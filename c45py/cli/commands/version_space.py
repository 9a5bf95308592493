"""`c45py version-space`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import click

from c45py.cli.console import note, running
from c45py.cli.options import as_usage, example, flags, format_option, given_names, jobs_option
from c45py.cli.paths import INPUT_FILE
from c45py.cli.results import print_result
from c45py.cli.source import source_options
from c45py.concepts.events import AfterCase, AfterLevel, Tracer
from c45py.concepts.findings import Findings, findings
from c45py.concepts.version_space import BEAM_SEARCHES, ConceptSettings, learn_concept
from c45py.files.problem import load_problem
from c45py.files.source import Source
from c45py.learners.concept import listed_classes, positive_class, value_groups
from c45py.report.hypotheses import line_of
from c45py.report.version_space import VersionSpaceReport

Finder: TypeAlias = Callable[[Tracer | None], Findings]


@click.command(
    "version-space",
    epilog=example("c45py version-space -f data/loan -v", "c45py version-space -f data/enjoysport -u --query"),
)
@source_options
@click.option(
    "--positive",
    metavar="CLASS",
    help="The class that is the concept.  [default: yes, true, positive, 1 or +; else the first declared]",
)
@flags(ConceptSettings.options())
@click.option(
    "--hierarchy", type=INPUT_FILE, metavar="FILE", help="Allow the groups of values in this file: `warm: red, orange.`"
)
@click.option("-v", "--verbose", is_flag=True, help="Show the boundaries after each case, or the sets at each level.")
@format_option("json", "csv", "dot", text="A report for people, data for programs, or the lattice for Graphviz.")
@jobs_option
def command(
    source: Source,
    positive: str | None,
    hierarchy: str | None,
    verbose: bool,
    output_format: str,
    jobs: int,
    **options: Any,
) -> None:
    """Learn one class as a conjunctive concept.

    Finds S and G, the most specific and the most general hypotheses that cover every case of the class
    and no other case.
    """
    with as_usage():
        settings = ConceptSettings(**options)
    if "beam" in given_names(click.get_current_context()) and settings.search not in BEAM_SEARCHES:
        note("--beam has no effect without --search hgs or hsg")
    if output_format in ("csv", "dot") and (verbose or settings.query or source.unseen):
        note(f"--format {output_format} has no place for -v, -u or --query; text and json have")
    sys.set_int_max_str_digits(0)  # a count may have any number of digits
    with running(jobs) as run:
        problem = load_problem(source, run)
    schema = problem.training.schema
    groups = value_groups(source, schema, hierarchy, note)
    if positive not in (None, *schema.classes):
        message = f"there is no class {positive!r}; the classes are {listed_classes(schema)}."
        raise click.BadParameter(message, param_hint="--positive")
    settings = replace(settings, positive=positive_class(source, problem.training, positive), groups=groups)

    def learn(trace: Tracer | None) -> Findings:
        with running(jobs, trace is None) as run:
            space = learn_concept(problem.training, settings, trace, run.progress)
            return findings(problem.training, settings, space, problem.test)

    if output_format == "text":
        report = VersionSpaceReport(problem.training, settings, source.data_file)
        found = None if verbose else learn(None)  # a refusal then leaves no half report
        print_result([report.opening(_echoes(source, settings, hierarchy))])
        print_result(report.ending(found or learn(lambda step: print_result([report.step(step)]))))
    else:
        _print_data(output_format, learn, verbose)


def _print_data(output_format: str, learn: Finder, verbose: bool) -> None:
    from c45py.export.version_space import as_json, csv_lines

    if output_format == "json":
        steps: list[AfterCase | AfterLevel] = []
        print_result([as_json(learn(steps.append), steps) if verbose else as_json(learn(None), None)], "json")
        return
    found = learn(None)
    if collapse := found.space.collapse:
        place = f"case {collapse.case + 1}, line {line_of(collapse.case, found.cases)}"
        note(f"the version space collapsed at {place}; --search hgs and hsg tolerate noise")
    if output_format == "csv":
        sys.stdout.writelines(csv_lines(found))
    else:
        from c45py.export.version_space_dot import dot_lines

        sys.stdout.writelines(list(dot_lines(found, note)))  # a refusal then leaves no half graph


def _echoes(source: Source, settings: ConceptSettings, hierarchy: str | None) -> list[str]:
    echoes = {
        f"File stem <{source.stem}>": True,
        f"Search {settings.search}": True,
        f"Beam of {settings.beam}": settings.search in BEAM_SEARCHES,
        "Sets of values allowed": settings.disjunctions,
        f"Hierarchy <{hierarchy}>": hierarchy,
        "Evaluated on unseen cases": source.unseen,
    }
    return [echo for echo, applies in echoes.items() if applies]
