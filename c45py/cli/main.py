"""The `c45py` command: finds the subcommand, and sees that every run ends politely."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from c45py import __version__
from c45py.core.errors import InputError

# Listed here so that `c45py --help` imports none of them.
COMMANDS = {
    "tree": "Grow and prune a decision tree.",
    "rules": "Learn production rules, from a tree or from the data.",
    "consult": "Classify a case by answering questions.",
    "xval": "Cross-validate trees and rules.",
    "predict": "Classify a file of new cases.",
    "export": "Write a saved model as text, a picture, SQL or Python.",
    "convert": "Turn a table into .names and .data files.",
    "apriori": "Find frequent itemsets and association rules.",
    "cluster": "Group cases by k-means, a hierarchy or a mixture.",
    "version-space": "Learn one class as a conjunctive concept.",
    "compare": "Cross-validate several learners on the same folds.",
    "regress": "Fit least squares for a continuous attribute.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"c45py.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    "c45py",
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nExample:\n  c45py tree -f data/labor-neg -u",
)
@click.version_option(__version__, message="c45py %(version)s")
def c45py() -> None:
    """C4.5 release 8's trees and rules, and the methods taught beside them."""


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        status = c45py.main(list(arguments), "c45py", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 128 + signal.SIGINT
    except InputError as error:
        complaint = str(error)
    except OSError as error:
        complaint = f"{error.filename or 'c45py'}: {error.strerror or error}"
    except MemoryError:
        complaint = "c45py: out of memory"
    else:
        return status or 0
    print(complaint, file=sys.stderr)
    return 1


def main(subcommand: Sequence[str] = ()) -> NoReturn:
    """The process: `subcommand` goes before the arguments that the user typed."""
    # The system's own handling stops even a kernel at once, and is quiet about a closed pipe.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    # Most runs are short: idle BLAS threads, frequent collections and tearing down modules would all show.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)
    status = run([*subcommand, *sys.argv[1:]])
    sys.stderr.flush()
    os._exit(status)
