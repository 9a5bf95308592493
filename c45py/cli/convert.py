"""`c45py convert`: a table as release 8's files."""

import os
from collections.abc import Iterable

import click

from c45py.cli.console import note, progress_bar
from c45py.cli.options import example, jobs_option
from c45py.cli.paths import INPUT_FILE
from c45py.cli.source import TABLE_OPTIONS, source_from
from c45py.core.errors import InputError
from c45py.core.text import as_bytes, counted
from c45py.files.atomic import write_files
from c45py.files.names import names_text
from c45py.files.problem import load_problem
from c45py.files.reading import Manner
from c45py.files.source import Source, is_table
from c45py.files.tables.conversion import data_chunks

table_argument = click.argument("stem", type=INPUT_FILE, metavar="FILE")
test_option = click.option(
    "--test", type=INPUT_FILE, metavar="FILE", help="A second table, to be written as STEM.test."
)


@click.command("convert", epilog=example("c45py convert data/weather.csv --output weather", "c45py tree -f weather"))
@source_from(table_argument, test_option, *TABLE_OPTIONS)
@click.option("-o", "--output", metavar="STEM", help="The new files' stem.  [default: FILE without its suffix]")
@click.option("--force", is_flag=True, help="Replace files that are already there.")
@jobs_option
def command(source: Source, output: str | None, force: bool, jobs: int) -> None:
    """Turn a .csv, .tsv or .arff table into .names and .data files, which give the same models as it does."""
    tables = {".data": source.stem} | ({".test": source.test} if source.test else {})
    for path in tables.values():
        if not is_table(path):
            raise InputError(f"{path}: a table's name must end in .csv, .tsv or .arff")
    stem = output or source.stem.rpartition(".")[0]
    for suffix in (".names", *tables):
        if not force and os.path.lexists(stem + suffix):
            raise InputError(f"{stem}{suffix}: already exists; give --force to replace it, or another --output")
    notes: list[str] = []
    with progress_bar() as progress:
        problem = load_problem(source, jobs=jobs, note=notes.append, progress=progress)
        schema = problem.training.schema
        counts = [len(cases) for cases in (problem.training, problem.test) if cases is not None]
        del problem
        contents: dict[str, Iterable[bytes]] = {f"{stem}.names": [as_bytes(names_text(schema))]}
        for suffix, path in tables.items():
            contents[stem + suffix] = data_chunks(path, schema, Manner(source.encoding, jobs, progress=progress))
        write_files(contents)
    for text in notes:
        note(text)
    print(f"Wrote the classes and attributes to {stem}.names")
    for suffix, count in zip(tables, counts, strict=True):
        print(f"Wrote {counted(count, 'case')} to {stem}{suffix}")
