"""The cases of a cross-validation, which pools the training cases with any test cases."""

import os

import click

from c45py.cli.paths import INPUT_FILE
from c45py.core.cases import Cases
from c45py.core.run import Run
from c45py.files.problem import load_classes_or_numbers, load_problem
from c45py.files.source import Source
from c45py.validation.folds import pooled

FOLD_COUNT = click.IntRange(2)

pooled_test_option = click.option(
    "--test", type=INPUT_FILE, metavar="FILE", help="Pool this file's cases with the others.  [default: STEM.test]"
)


def load_pool(source: Source, run: Run, numbers: bool | None = False) -> tuple[Cases, str]:
    """The cases, and the files that they came from as a report names them. If `numbers` is None, the target decides."""
    source = source._replace(unseen=source.test is not None or os.path.lexists(source.test_file))
    if numbers is None:
        cases = pooled(*load_classes_or_numbers(source, run, pooling=True))
    else:
        cases = pooled(*load_problem(source, run, numbers=numbers, pooling=True))
    return cases, f"{source.data_file} and {source.test_file}" if source.unseen else source.data_file
