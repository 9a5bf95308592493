"""Release 8's way with options: each is echoed in the order given, repeats too, and the last one wins."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import click

from c45py.core.machine import f32
from c45py.core.options import Option, Settings

Chosen = TypeVar("Chosen", bound=Settings)


class Given(NamedTuple):
    """One occurrence of an option on the command line."""

    name: str
    value: Any


class Release8Command(click.Command):
    """Passes its callback `given`, the options as they were typed, beside click's usual arguments."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        parser = self.make_parser(ctx)
        typed = self._with_long_names(args)
        rest = super().parse_args(ctx, list(typed))
        if ctx.resilient_parsing:
            return rest
        # click keeps only an option's last value. Its earlier ones are the last in shorter command lines.
        given: list[Given] = []
        seen = 0
        for length in range(1, len(typed) + 1):
            try:
                values, _, order = parser.parse_args(typed[:length])
            except click.UsageError:
                continue
            options = [parameter for parameter in order if isinstance(parameter, click.Option)]
            for option in options[seen:]:
                name = str(option.name)
                given.append(Given(name, option.type_cast_value(ctx, values[name])))
            seen = len(options)
        ctx.params["given"] = given
        return rest

    def _with_long_names(self, args: list[str]) -> list[str]:
        """click first takes a short name for a misspelt long one, and is slow to word an error that it then drops."""
        options = {name: each for each in self.params if isinstance(each, click.Option) for name in each.opts}
        result, place = list(args), 0
        while place < len(args) and (option := options.get(args[place])):
            start, place = place, place + (1 if option.is_flag else 2)
            if place <= len(args):  # or the error should name it as it was typed
                result[start] = max(option.opts, key=len)
        return result


def echoes(given: Iterable[Given], formats: dict[str, str]) -> list[str]:
    """The header's lines for the options that `formats` has a printf format for."""
    lines = []
    for name, value in given:
        if name in formats:
            shown = () if value is True else f32(value) if isinstance(value, float) else value
            lines.append(formats[name] % shown)
    return lines


COMMON_ECHOES = {
    "stem": "File stem <%s>",
    "confidence": "Pruning confidence level %g%%",
    "verbosity": "Verbosity level %d",
}

verbosity_option = click.option(
    "-v",
    "--verbosity",
    type=click.IntRange(0),
    default=0,
    metavar="LEVEL",
    help="Trace the work, in detail from 1 to 3.",
)


def echoed_options(settings: type[Settings], formats: dict[str, str]) -> list[Option]:
    """Release 8 has just the options that it echoes."""
    return [each for each in settings.options() if each.name in formats]


def configured(settings: type[Chosen], given: Sequence[Given]) -> Chosen:
    """The settings that the given options make. `-b` undoes only the windowing options that come before it."""
    names = {each.name for each in settings.options()}
    values: dict[str, Any] = {}
    for name, value in given:
        if name in names:
            values[name] = value
        if name in ("trials", "window", "increment"):
            values.pop("batch", None)
    return settings(**values)
