"""Release 8's way with options: each is echoed in the order given, repeats too, and the last one wins."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import click

from c45py.cli.options import NumberRange
from c45py.core.machine import f32


class Given(NamedTuple):
    """One occurrence of an option on the command line."""

    name: str
    value: Any


class Release8Command(click.Command):
    """Passes its callback `given`, the options as they were typed, beside click's usual arguments."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        parser = self.make_parser(ctx)
        typed = list(args)
        rest = super().parse_args(ctx, args)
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

confidence_option = click.option(
    "-c",
    "--confidence",
    type=NumberRange(0.001, 100),
    default=25.0,
    show_default=True,
    metavar="PERCENT",
    help="Pruning confidence; lower prunes more.",
)

verbosity_option = click.option(
    "-v",
    "--verbosity",
    type=click.IntRange(0),
    default=0,
    metavar="LEVEL",
    help="Trace the work, in detail from 1 to 3.",
)
