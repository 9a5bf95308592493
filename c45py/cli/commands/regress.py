"""`c45py regress`: least squares for a continuous attribute."""

import click
import numpy as np

from c45py.baselines.regression import regress
from c45py.cli.console import note, running
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.results import print_result
from c45py.cli.source import (
    COLUMN_OPTIONS,
    TEST_OPTIONS,
    TEXT_OPTIONS,
    file_option,
    source_from,
)
from c45py.core.cases import Cases
from c45py.core.errors import InputError
from c45py.core.read_options import NO_CLASS
from c45py.core.schema import Kind, Schema
from c45py.core.text import nearest, shown
from c45py.files.problem import load_problem
from c45py.files.source import Source
from c45py.report.layout import cases_read, header
from c45py.report.regression import regression_text

target_option = click.option("--target", required=True, metavar="ATTRIBUTE", help="The continuous attribute to fit.")


@click.command("regress", epilog=example("c45py regress -f data/iris --target petalwidth -u"))
@source_from(file_option, target_option, *TEST_OPTIONS, *COLUMN_OPTIONS, *TEXT_OPTIONS)
@format_option("json", "csv")
@jobs_option
def command(source: Source, output_format: str, jobs: int) -> None:
    """Fit least squares for a continuous attribute, on all the others.

    A nominal attribute has an indicator for each value but its first. An unknown counts as its column's mean.
    The class of a .names file takes no part.
    """
    with running(jobs) as run:
        unlabelled = source._replace(options=source.options._replace(target=NO_CLASS))
        problem = load_problem(unlabelled, run, labelled=False)
        target = _target_number(problem.training.schema, source)
        training = _usable(problem.training, target, source.data_file)
        test = None if problem.test is None else _usable(problem.test, target, source.test_file)
        regression = regress(training, target, test, jobs, run.progress)
    if output_format == "text":
        opening = header("linear regression", [f"File stem <{source.stem}>"])
        print_result([opening, cases_read(problem.training, source.data_file), regression_text(regression)])
        return
    from c45py.export.regression import regression_csv, regression_json

    print_result([(regression_json if output_format == "json" else regression_csv)(regression)], output_format)


def _target_number(schema: Schema, source: Source) -> int:
    name, names = str(source.options.target).strip(), [attribute.name for attribute in schema.attributes]
    fault = f"{source.stem if source.is_table else source.names_file}: --target {shown(name)}"
    if name not in names and not (schema.classes and name == schema.class_name):
        raise InputError(f"{fault} is not an attribute{nearest(name, names)}")
    kind = schema.attributes[names.index(name)].kind if name in names else Kind.NOMINAL
    if kind is Kind.NOMINAL:
        raise InputError(f"{fault} is nominal; name a continuous attribute, or learn classes with `c45py tree`")
    if kind is Kind.IGNORED:
        raise InputError(f"{fault} is ignored; name a continuous attribute")
    return names.index(name)


def _usable(cases: Cases, target: int, file: str) -> Cases:
    """The cases whose target is known."""
    name = shown(cases.schema.attributes[target].name)
    unknown = np.isnan(cases.values[:, target])
    if unknown.all():
        raise InputError(f"{file}: no case has a value for {name}")
    if not unknown.any():
        return cases
    note(f"{file}: cases with no value for {name} are left out ({unknown.sum()} in all)")
    return cases.take(~unknown)
