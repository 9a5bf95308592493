"""`c45py export`: a saved model in a form for people or for other programs."""

import sys
from pathlib import Path

import click

from c45py.cli.console import note
from c45py.cli.options import example
from c45py.cli.results import output_option, vetted, write_result
from c45py.cli.saved import chosen_model, model_option
from c45py.cli.source import file_option, source_from
from c45py.export.formats import FORMATS, OPTIONS, OptionValue, export_bytes
from c45py.files.source import Source

FORMAT_OF_SUFFIX = {f".{name}": name for name in FORMATS} | {".py": "python", ".gv": "dot", ".txt": "text", "": "text"}


@click.command(
    "export",
    epilog=example(
        "c45py tree -f data/labor-neg",
        "c45py export -f data/labor-neg --to sql",
        "c45py export -f data/labor-neg --to dot --depth 2 -o tree.dot",
    ),
)
@source_from(file_option)
@model_option
@click.option("--rules", is_flag=True, help="Export the rules in STEM.rules instead of the tree.")
@click.option("--unpruned", is_flag=True, help="Export the first tree in STEM.unpruned.")
@click.option(
    "--to",
    "--format",
    "to",
    type=click.Choice(FORMATS),
    help="The format.  [default: that of --output's suffix, or text]",
)
@click.option("--depth", type=click.IntRange(1), metavar="N", help="Draw only N levels of tests, or N rules.")
@click.option("--table", metavar="NAME", help="The table that the SQL reads.  [default: cases]")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Repeat this column of the table in the SQL's result.")
@output_option
def command(
    source: Source,
    model: str | None,
    rules: bool,
    unpruned: bool,
    to: str | None,
    output: str | None,
    **options: OptionValue | None,
) -> None:
    """Write a saved model as text, data, a picture, SQL or Python."""
    to = to or FORMAT_OF_SUFFIX.get(Path(output or "").suffix.lower())
    if to is None:
        raise click.UsageError(f"The suffix of {output} names no format; choose one with --to.")
    given = {name: value for name, value in options.items() if value}
    for name in given:
        if to not in OPTIONS[name]:
            raise click.UsageError(f"--{name} applies only to --to {'|'.join(OPTIONS[name])}.")
    if rules and unpruned:
        raise click.UsageError("--rules and --unpruned cannot be used together.")
    if to in ("png", "pdf") and output is None and sys.stdout.isatty():
        raise click.UsageError(f"A {to.upper()} image cannot be shown on a terminal; give --output FILE.{to}.")
    chosen = chosen_model(source, model, "rules" if rules else "unpruned" if unpruned else "tree")
    own = ("prediction",) if chosen.outcome == "prediction" else ("class", "confidence")
    if any(column.lower() in own for column in click.get_current_context().params["keep"]):
        note("--keep gives the result two columns of one name; the model's own come after those that are kept")
    write_result(vetted(export_bytes(chosen, to, **given), to), output)
