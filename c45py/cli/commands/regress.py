"""`c45py regress`: least squares for a continuous attribute."""

import click

from c45py.baselines.regression import LeastSquares
from c45py.cli.console import running
from c45py.cli.options import example, format_option, jobs_option
from c45py.cli.results import print_result
from c45py.cli.source import (
    COLUMN_OPTIONS,
    TEST_OPTIONS,
    TEXT_OPTIONS,
    file_option,
    source_from,
    weight_option,
)
from c45py.files.problem import load_problem
from c45py.files.source import Source
from c45py.learners.registry import as_copies
from c45py.report.layout import cases_read, header
from c45py.report.regression import regression_text

target_option = click.option("--target", required=True, metavar="ATTRIBUTE", help="The continuous attribute to fit.")


@click.command("regress", epilog=example("c45py regress -f data/iris --target petalwidth -u"))
@source_from(file_option, target_option, *TEST_OPTIONS, *COLUMN_OPTIONS, *TEXT_OPTIONS, weight_option)
@format_option("json", "csv")
@jobs_option
def command(source: Source, output_format: str, jobs: int) -> None:
    """Fit least squares for a continuous attribute, on all the others.

    A nominal attribute has an indicator for each value but its first. An unknown counts as its column's mean.
    The class of a .names file takes no part. `c45py learn linear` saves the same fit, for `c45py predict`.
    """
    source = source._replace(release8=False, remarks_on_class=False, weighted=True)
    with running(jobs) as run:
        training, test = load_problem(source, run, numbers=True)
        regression = LeastSquares(as_copies(training), run).regression(test)
    if output_format == "text":
        opening = header("linear regression", [f"File stem <{source.stem}>"])
        print_result([opening, cases_read(training, source.data_file), regression_text(regression)])
        return
    from c45py.export.regression import regression_csv, regression_json

    print_result([(regression_json if output_format == "json" else regression_csv)(regression)], output_format)
