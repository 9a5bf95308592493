"""Asking for one line: plainly through pipes, and with editing and completion on a terminal."""

import re
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TypeAlias

from c45py.core.text import as_bytes
from c45py.files.scanner import escaped

Prompt: TypeAlias = Callable[[str, Sequence[str]], str]
"""Takes the question and the values that may answer it. Raises EOFError at the end of the input."""


def say(text: str) -> None:
    sys.stdout.buffer.write(as_bytes(text))


def chosen_prompt() -> Prompt:
    on_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return _edited if on_terminal and find_spec("readline") else _piped


def _piped(question: str, values: Sequence[str]) -> str:
    say(question)
    sys.stdout.flush()
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    return line.removeprefix("\ufeff")


def _edited(question: str, values: Sequence[str]) -> str:
    import readline

    matches: list[str] = []

    def complete(typed: str, number: int) -> str | None:
        if not number:
            matches[:] = _completions(typed, values)
        return matches[number] if number < len(matches) else None

    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete")
    readline.set_completer_delims("")  # a value may hold any character
    readline.set_completer(complete)
    try:
        with _interruptible():
            line = input(question)
    except EOFError:
        say("\n")
        raise
    # A value typed just as it is shown needs no backslashes.
    return escaped(line.strip()) if line.strip() in values else line


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C unwind, so that the terminal's settings are restored, where it would end the process at once."""
    handler = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, handler or signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _completions(typed: str, values: Sequence[str]) -> list[str]:
    """The line with its last value completed in each possible way, whatever the case of its letters."""
    begun = re.split(r"(?<!\\),", typed)[-1].lstrip()
    before = typed.removesuffix(begun)
    return [before + value for value in map(escaped, values) if value.lower().startswith(begun.lower())]
