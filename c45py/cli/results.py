"""Sending a command's result to standard output, or to the file that `--output` names."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator

import click

from c45py.cli.paths import OUTPUT_FILE
from c45py.core.buffers import Buffer
from c45py.core.text import as_bytes, harmless, require_utf8
from c45py.files.atomic import write_files
from c45py.files.source import Source

output_option = click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Write to this file instead of standard output."
)


def goes_to_file(output: str | None) -> bool:
    """Whether the result is sure to stay off the terminal, which a pipe's is not."""
    return output not in (None, "-") or (sys.stdout.seekable() and not sys.stdout.isatty())


def vetted(pieces: Iterable[str | bytes | Buffer], output_format: str) -> Iterator[bytes | Buffer]:
    """A result whose names are fit for its format: text cannot steer a terminal, and JSON is Unicode."""
    for piece in pieces:
        chunk = as_bytes(piece) if isinstance(piece, str) else piece
        if output_format == "json" and re.search(rb"\\udc", chunk):
            import json

            require_utf8(map(json.loads, re.findall(rb'"(?:[^"\\]|\\.)*"', chunk)), "JSON")
        yield harmless(bytes(chunk)) if output_format == "text" else chunk


def print_result(pieces: Iterable[str | bytes | Buffer], output_format: str = "text") -> None:
    sys.stdout.buffer.writelines(vetted(pieces, output_format))
    if sys.stdout.line_buffering:
        sys.stdout.flush()


def report_writer(source: Source) -> Callable[[Iterable[bytes | Buffer]], None]:
    """For release 8's reports, whose bytes stay as they are where it could have written them."""
    return sys.stdout.buffer.writelines if source.keeps_quirks else print_result


def write_result(chunks: Iterable[bytes | memoryview], output: str | None, flush: bool = False) -> None:
    """With `flush`, a pipe gets each chunk as soon as it is made."""
    if output not in (None, "-"):
        write_files({str(output): chunks})
        return
    for chunk in chunks:
        sys.stdout.buffer.write(chunk)
        if flush:
            sys.stdout.buffer.flush()
