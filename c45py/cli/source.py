"""The options that say where a problem is and how to read it. The command gets them as one `source`."""

import codecs
from functools import wraps
from typing import Any

import click

from c45py.cli.options import Callback, Decorator, together
from c45py.cli.paths import INPUT_FILE, complete_stem, protect_inputs
from c45py.files.source import Source


def _checked_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is not an encoding; try cp1252, latin-1 or utf-16.") from None
    return name and codecs.lookup(name).name


file_option = click.option(
    "-f",
    "--file",
    "stem",
    default="DF",
    show_default=True,
    metavar="STEM",
    shell_complete=complete_stem,
    help="The stem of the .names and .data files, or a .csv, .tsv or .arff table.",
)
unseen_option = click.option("-u", "--unseen", is_flag=True, help="Evaluate on the cases in STEM.test too.")
test_option = click.option(
    "--test", type=INPUT_FILE, metavar="FILE", help="Evaluate on the cases in this file or table too."
)
target_option = click.option("--target", metavar="COLUMN", help="A table's class column.  [default: the last]")
nominal_option = click.option(
    "--nominal", multiple=True, metavar="COLUMNS", help="Treat these columns of a table as nominal."
)
ignore_option = click.option("--ignore", multiple=True, metavar="COLUMNS", help="Never use these columns.")
encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_checked_encoding, help="The input's encoding.  [default: utf-8]"
)

TEST_OPTIONS = (unseen_option, test_option)
TABLE_OPTIONS = (target_option, nominal_option, ignore_option, encoding_option)


def source_from(*options: Decorator) -> Decorator:
    """Add some of the options above to a command: `@source_from(file_option, *TABLE_OPTIONS)`."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_source(*arguments: Any, **values: Any) -> Any:
            source = Source(**{field: values.pop(field) for field in Source._fields if field in values})
            if source.test is not None:
                source = source._replace(unseen=True)
            protect_inputs(click.get_current_context(), source)
            return callback(*arguments, source=source, **values)

        return together(*options)(with_source)

    return decorate


source_options = source_from(file_option, *TEST_OPTIONS, *TABLE_OPTIONS)
"""For a command that learns from training cases and evaluates on test cases."""
training_options = source_from(file_option, *TABLE_OPTIONS)
"""For a command that has no use for test cases."""
model_options = source_from(file_option)
"""For a command that reads only a saved model."""
