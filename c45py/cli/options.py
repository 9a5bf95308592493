"""Options and help text that several commands share."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from c45py.core.workers import MOST_JOBS, available_cores

WIDEST_BEAM = 1000

Callback: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Callback], Callback]


class NumberRange(click.FloatRange):
    """A range that also keeps out `nan`, which no comparison does."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


def example(*lines: str) -> str:
    """The `epilog` with which every command's help ends."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator, listed in this order."""

    def decorate(callback: Callback) -> Callback:
        for option in reversed(options):
            callback = option(callback)
        return callback

    return decorate


def given_options(context: click.Context) -> dict[str | None, str]:
    """The options that the user typed: each one's name, and its long form for messages."""
    return {
        option.name: option.opts[-1]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    }


jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    default=available_cores,
    metavar="N",
    help="Threads to use; the result is the same for any number.  [default: every core]",
)

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "csv"]),
    default="text",
    show_default=True,
    help="A report for people, or data for programs.",
)
