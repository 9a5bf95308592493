"""The `c45py` command: finds the subcommand, and sees that every run ends politely."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

import click

from c45py import __version__
from c45py.core.errors import InputError, with_flags
from c45py.core.text import as_bytes, as_text, harmless

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Listed here so that `c45py --help` imports none of them.
COMMANDS = {
    "learn": "Learn a model, estimate its error, and save it.",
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
    "warm": "Run a script or make with c45py already loaded.",
}
OUT_OF_MEMORY = "c45py: out of memory; allow it more, or try fewer --jobs or fewer cases"


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"c45py.cli.commands.{cmd_name.replace('-', '_')}").command
        command.allow_extra_args = True  # `source_from` refuses them, with a hint
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for match in get_close_matches(args[0], COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {match!r}?")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in COMMANDS.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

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
    except SystemExit as ending:  # how click ends a shell's completion
        return int(ending.code or 0)
    except Exception as error:
        if not (complaint := _complaint(error)):
            raise
        print(as_text(harmless(as_bytes(complaint))), file=sys.stderr)
        return 1
    return status or 0


def _complaint(error: Exception) -> str | None:
    """What to tell the user, unless the error is a fault in c45py."""
    match error:
        case InputError():
            return with_flags(error.message)
        case OSError(errno=errno.ENOSPC | errno.EFBIG | errno.EDQUOT, filename=None):
            return f"standard output: cannot be written: {error.strerror}"  # other outputs are named where written
        case MemoryError() | OSError(errno=errno.ENOMEM):
            return OUT_OF_MEMORY
        case OSError():
            return f"{error.filename or 'c45py'}: {error.strerror or error}"
        # Python tells these two from other errors of their types only by their words.
        case ImportError() if "failed to map segment" in str(error):
            return OUT_OF_MEMORY
        case RuntimeError() if "can't start new thread" in f"{error} {error.__context__}":
            return "c45py: a thread cannot be started, for want of memory or of processes; try --jobs 1"
    return None


def _end_if_starved(failure: threading.ExceptHookArgs) -> None:
    """Others may be waiting for a thread that has died for want of resources, and would wait for ever."""
    if isinstance(failure.exc_value, Exception) and (complaint := _complaint(failure.exc_value)):
        print(complaint, file=sys.stderr, flush=True)
        os._exit(1)
    threading.__excepthook__(failure)


def main(subcommand: Sequence[str] = ()) -> NoReturn:
    """The process: `subcommand` goes before the arguments that the user typed."""
    os._exit(run_as_process(subcommand))  # most runs are short, and tearing down modules would show


def run_as_process(subcommand: Sequence[str] = ()) -> int:
    # The system's own handling stops even a kernel at once, and is quiet about a closed pipe.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for name in ("stdin", "stdout", "stderr"):
        # A daemon may have closed it.
        stream = getattr(sys, name) or open(os.devnull, "r+")  # noqa: SIM115
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        setattr(sys, name, stream)
    threading.excepthook = _end_if_starved
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting idle threads would show in a short run
    # A thread that comes out of a kernel should not wait long for one that is running Python.
    sys.setswitchinterval(0.0005)
    status = run([*subcommand, *sys.argv[1:]])
    sys.stderr.flush()
    return status
