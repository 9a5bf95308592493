"""The options that say what errors cost. The command gets them as one `costs`."""

from functools import wraps
from typing import Any

import click

from c45py.cli.options import Callback, together
from c45py.cli.paths import INPUT_FILE
from c45py.files.costs import CostOptions


def _pairs(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f"{text!r} is not CLASS=COST.")
    return {name.strip(): cost for name, _, cost in (text.rpartition("=") for text in texts)}


def cost_options(callback: Callback) -> Callback:
    @wraps(callback)
    def with_options(*arguments: Any, **values: Any) -> Any:
        costs = CostOptions._make(values.pop(name) for name in CostOptions._fields)
        return callback(*arguments, costs=costs, **values)

    return together(
        click.option(
            "--miss",
            multiple=True,
            metavar="CLASS=COST",
            callback=_pairs,
            help="What it costs to miss a case of this class. Other errors cost 1.",
        ),
        click.option("--costs", type=INPUT_FILE, metavar="FILE", help="Costs in C5.0's format.  [default: STEM.costs]"),
        click.option("--balance", is_flag=True, help="Make each class matter as much, however rare it is."),
    )(with_options)
