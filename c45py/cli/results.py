"""Sending a command's result to standard output, or to the file that `--output` names."""

import sys
from collections.abc import Iterable

import click

from c45py.cli.paths import OUTPUT_FILE
from c45py.files.atomic import write_files

output_option = click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Write to this file instead of standard output."
)


def goes_to_file(output: str | None) -> bool:
    """Whether the result is sure to stay off the terminal, which a pipe's is not."""
    return output not in (None, "-") or (sys.stdout.seekable() and not sys.stdout.isatty())


def write_result(chunks: Iterable[bytes | memoryview], output: str | None, flush: bool = False) -> None:
    """With `flush`, a pipe gets each chunk as soon as it is made."""
    if output not in (None, "-"):
        write_files({str(output): chunks})
        return
    for chunk in chunks:
        sys.stdout.buffer.write(chunk)
        if flush:
            sys.stdout.buffer.flush()
