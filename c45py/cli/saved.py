"""The saved model that a command is to use."""

import click

from c45py.cli.options import given_options
from c45py.cli.paths import INPUT_FILE
from c45py.files.saved.models import load_beside, load_model
from c45py.files.source import Source
from c45py.model.base import Model

model_option = click.option("--model", type=INPUT_FILE, metavar="FILE", help="Use this model file, instead of -f.")


def chosen_model(source: Source, path: str | None, suffix: str) -> Model:
    """That of `--model`, or else the one of this suffix beside the stem."""
    if path is None:
        return load_beside(source, suffix)
    given = given_options(click.get_current_context())
    for name in given.keys() & {"stem", "rules", "unpruned"}:
        raise click.UsageError(f"{given[name]} cannot go with --model, which needs nothing else.")
    return load_model(path)
