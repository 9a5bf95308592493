"""The `--plot` option, which is checked before any work is done."""

from importlib.util import find_spec

import click

from c45py.cli.options import Decorator
from c45py.cli.paths import OUTPUT_FILE
from c45py.core.errors import InputError


def plot_option(subject: str) -> Decorator:
    return click.option(
        "--plot",
        type=OUTPUT_FILE,
        metavar="FILE",
        callback=_checked,
        help=f"Draw {subject}, as .png, .svg or .pdf.",
    )


def picture_format(path: str) -> str:
    return path.rpartition(".")[2].lower()


def _checked(ctx: click.Context, param: click.Parameter, path: str | None) -> str | None:
    if path is None:
        return None
    if not path.lower().endswith((".png", ".svg", ".pdf")):
        raise click.UsageError("--plot needs a .png, .svg or .pdf file.")
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib; install it with: pip install 'c45py[plot]'")
    return path
