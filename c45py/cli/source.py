"""The options that say where a problem is and how to read it. The command gets them as one `source`."""

from functools import wraps
from typing import Any

import click

from c45py.cli.options import Callback, Decorator, as_usage, together
from c45py.cli.paths import INPUT_FILE, complete_stem, protect_inputs
from c45py.core.read_options import ReadOptions
from c45py.files.source import Source

file_option = click.option(
    "-f",
    "--file",
    "stem",
    default="DF",
    show_default=True,
    metavar="STEM",
    shell_complete=complete_stem,
    help="The stem of the .names and .data files, or a table such as a .csv, .xlsx or .arff file.",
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
continuous_option = click.option(
    "--continuous", multiple=True, metavar="COLUMNS", help="Use these columns as numbers, even ids and codes."
)
unknown_option = click.option("--unknown", multiple=True, metavar="WORD", help="This word or number means unknown.")
date_format_option = click.option(
    "--date-format",
    multiple=True,
    metavar="FORMAT",
    help="How dates are written, such as %d/%m/%Y.  [default: as found]",
)
weight_option = click.option("--weight", metavar="COLUMN", help="Count each case as many times as this column says.")
encoding_option = click.option("--encoding", metavar="NAME", help="The input's encoding.  [default: utf-8]")
separator_option = click.option(
    "--separator", metavar="CHAR", help="Between cells or items: a character, `space` or `tab`.  [default: as found]"
)
decimal_option = click.option(
    "--decimal", metavar="MARK", help="A table's decimal mark, `.` or `,`.  [default: as found]"
)
no_header_option = click.option(
    "--no-header", is_flag=True, help="A table's first row is a case. Its columns are called x1, x2, ..."
)

TEST_OPTIONS = (unseen_option, test_option)
TEXT_OPTIONS = (encoding_option, separator_option, decimal_option, no_header_option)
COLUMN_OPTIONS = (nominal_option, continuous_option, ignore_option, unknown_option, date_format_option)
TABLE_OPTIONS = (target_option, *COLUMN_OPTIONS, *TEXT_OPTIONS)


def source_from(*options: Decorator) -> Decorator:
    """Add some of the options above to a command: `@source_from(file_option, *TABLE_OPTIONS)`."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_source(*arguments: Any, **values: Any) -> Any:
            context = click.get_current_context()
            if context.args:
                context.fail(f"Got unexpected extra argument ({context.args[0]}). A stem or a table is named with -f.")
            given = {name: values.pop(name) for name in ReadOptions._fields if name in values}
            with as_usage():
                options = ReadOptions(**given).checked()
            source = Source(options=options, **{name: values.pop(name) for name in Source._fields if name in values})
            source = source._replace(unseen=source.unseen or source.test is not None, remarks_on_class=True)
            protect_inputs(context, source)
            return callback(*arguments, source=source, **values)

        return together(*options)(with_source)

    return decorate


source_options = source_from(file_option, *TEST_OPTIONS, *TABLE_OPTIONS)
"""For a command that learns from training cases and evaluates on test cases."""
training_options = source_from(file_option, *TABLE_OPTIONS)
"""For a command that has no use for test cases."""
