"""`c45py warm`: run a command beneath which c45py is already loaded."""

import os
import signal
import sys
from contextlib import suppress

import click

from c45py.cli.options import example
from c45py.cli.start import ADDRESS_VARIABLE


@click.command(
    "warm",
    context_settings={"allow_interspersed_args": False},
    epilog=example("c45py warm sh -c 'for m in 2 5 10; do c4.5 -f data/iris -m $m; done'"),
)
@click.argument("words", nargs=-1, required=True, metavar="COMMAND [ARGUMENT]...")
def command(words: tuple[str, ...]) -> None:
    """Run a script or `make`, and start each c45py beneath it in a few milliseconds.

    c45py is loaded once, and a fork of that process serves every run, with the same results. It ends with COMMAND.
    """
    environment = dict(os.environb)
    if sys.platform == "linux":
        with suppress(OSError):  # every run is then cold
            environment = _first_environment()
            environment[ADDRESS_VARIABLE.encode()] = _served(environment).encode()
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # Python ignores it
    try:
        os.execvpe(words[0], words, environment)
    except OSError as error:
        print(f"{words[0]}: {error.strerror}", file=sys.stderr)
        raise click.exceptions.Exit(127 if isinstance(error, FileNotFoundError) else 126) from None


def _first_environment() -> dict[bytes, bytes]:
    """Without what Python and c45py have added for themselves."""
    with open("/proc/self/environ", "rb") as file:
        return dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0") if entry.partition(b"=")[0])


def _served(environment: dict[bytes, bytes]) -> str:
    from c45py.cli.warm.client import installation
    from c45py.cli.warm.server import start_server

    return start_server(installation(environment))
