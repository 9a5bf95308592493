"""`c45py convert`: a table as release 8's files."""

import os

import click

from c45py.cli.console import running
from c45py.cli.options import example, jobs_option
from c45py.cli.paths import INPUT_FILE, is_same_file
from c45py.cli.source import TABLE_OPTIONS, source_from
from c45py.core.errors import InputError
from c45py.core.read_options import NO_CLASS
from c45py.core.text import counted
from c45py.files.problem import load_classes_or_numbers, load_problem
from c45py.files.source import GZIP_SUFFIX, TABLE_NAMING, Source, is_table
from c45py.files.tables.conversion import convert
from c45py.report.columns import columns_text

table_argument = click.argument("stem", type=INPUT_FILE, metavar="FILE")
test_option = click.option(
    "--test", type=INPUT_FILE, metavar="FILE", help="A second table, to be written as STEM.test."
)


@click.command("convert", epilog=example("c45py convert data/weather.csv --output weather", "c45py tree -f weather"))
@source_from(table_argument, test_option, *TABLE_OPTIONS)
@click.option("-o", "--output", metavar="STEM", help="The new files' stem.  [default: FILE without its suffix]")
@click.option("--force", is_flag=True, help="Replace files that are already there.")
@click.option("--describe", is_flag=True, help="Print how each column is understood, and write nothing.")
@jobs_option
def command(source: Source, output: str | None, force: bool, describe: bool, jobs: int) -> None:
    """Turn a table into .names and .data files."""
    tables = {".data": source.stem} | ({".test": source.test} if source.test else {})
    for path in tables.values():
        if not is_table(path):
            raise InputError(f"{path}: {TABLE_NAMING}")
    if describe:
        if output or force or source.test:
            raise click.UsageError("--describe writes no files, so it takes no --output, --force or --test.")
        with running(jobs) as run:
            # A user may look first, and choose the target afterwards.
            chosen = source.options.target not in (None, NO_CLASS)
            problem = (
                load_classes_or_numbers(source, run)
                if chosen
                else load_problem(source, run, labelled=False, every_row=True)
            )
        print(columns_text(problem.training), end="")
        return
    stem = output or source.stem[: source.stem.lower().removesuffix(GZIP_SUFFIX).rindex(".")]
    for suffix in (".names", *tables):
        if any(is_same_file(stem + suffix, path) for path in tables.values()):
            raise InputError(f"{stem}{suffix}: this is the table that is to be converted; give another --output")
        if not force and os.path.lexists(stem + suffix):
            raise InputError(f"{stem}{suffix}: already exists; give --force to replace it, or another --output")
    with running(jobs) as run:
        counts = convert(source, stem, run)
    print(f"Wrote the classes and attributes to {stem}.names")
    for path, count in counts.items():
        print(f"Wrote {counted(count, 'case')} to {path}")
