"""Options and help text that several commands share."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from c45py.core.errors import InputError, with_flags
from c45py.core.options import JOBS, Option
from c45py.core.workers import available_cores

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


class Parsed(click.ParamType):  # type: ignore[type-arg, unused-ignore]  # generic only in later clicks
    name = "value"

    def __init__(self, parse: Callable[[Any], Any]) -> None:
        self.parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value)
        except ValueError as error:
            self.fail(f"{error}.", param, ctx)


@contextmanager
def as_usage() -> Iterator[None]:
    """A refusal within is of the options, and not of the input."""
    try:
        yield
    except InputError as error:
        raise click.UsageError(with_flags(error.message) + ".") from None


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


def given_names(context: click.Context) -> set[str]:
    """The options that the user typed, as Python's keywords name them."""
    return {flag.removeprefix("--").replace("-", "_") for flag in given_options(context).values()}


def flags(options: Iterable[Option]) -> Decorator:
    """Declared options, such as a learner's, on a command."""
    return together(*(click.option(*_spellings(each), **_details(each)) for each in options))


def parameters(options: Iterable[Option]) -> list[click.Parameter]:
    return [click.Option(_spellings(each), **_details(each)) for each in options]


def _spellings(option: Option) -> list[str]:
    return [*filter(None, [option.flag]), "--" + option.name.replace("_", "-")]


def _details(option: Option) -> dict[str, Any]:
    is_shown = isinstance(option.default, float | int | str)
    details = {"default": option.default, "help": option.help, "show_default": is_shown}
    if option.default == ():
        return {"multiple": True, "metavar": option.metavar, "help": option.help}
    if option.parse:
        return details | {"type": Parsed(option.parse), "metavar": option.metavar}
    if option.choices:
        return details | {"type": click.Choice(option.choices), "metavar": option.metavar or None}
    if option.range:
        kind: Any = click.IntRange if option.is_whole else NumberRange
        least, most = option.range
        return details | {"type": kind(least, None if most == math.inf else most), "metavar": option.metavar or "N"}
    return {"is_flag": True, "help": option.help}


def format_option(*choices: str, text: str = "A report for people, or data for programs.") -> Decorator:
    kind = click.Choice(["text", *choices])
    return click.option("--format", "output_format", type=kind, default="text", show_default=True, help=text)


dask_option = click.option(
    "--dask", metavar="ADDRESS", help="Send the folds and a forest's trees to this Dask scheduler: tcp://HOST:PORT."
)
jobs_option = flags([JOBS._replace(default=available_cores, help=f"{JOBS.help}  [default: every core]")])
