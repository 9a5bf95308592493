"""The types of the options that name files: how the shell completes them, and what may be written over."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from c45py.files.source import MODEL_SUFFIXES, Source, is_table

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class FileName(click.Path):
    """An empty one, as an unset shell variable gives, must not pass for an option that was left out."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail("the file's name is empty.", param, ctx)
        return super().convert(value, param, ctx)


INPUT_FILE = FileName(readable=False, allow_dash=True)
OUTPUT_FILE = FileName(readable=False, allow_dash=True, dir_okay=False)


def complete_stem(ctx: click.Context, param: click.Parameter, typed: str) -> "list[CompletionItem]":
    """The stems and tables that begin with what was typed. With none, the shell is left to complete a folder."""
    from glob import escape, glob

    from click.shell_completion import CompletionItem

    expanded = os.path.expanduser(typed)
    paths = [typed + path.removeprefix(expanded) for path in glob(escape(expanded) + "*")]
    stems = {path.removesuffix(".names") for path in paths if path.endswith(".names") or is_table(path)}
    return [CompletionItem(stem) for stem in sorted(stems)] or [CompletionItem(typed, "dir")]


def is_same_file(output: str, other: str) -> bool:
    """Whether the two names lead to one file, or will once it is written."""
    output, other = os.path.realpath(output), os.path.realpath(other)
    with suppress(OSError):
        if os.path.samefile(output, other):
            return True
    return output == other or (_folded(output) == _folded(other) and _disk_equates(output, other))


def _folded(path: str) -> str:
    """Without the differences that some disks ignore: letter case, and how an accent is encoded."""
    if path.isascii():
        return path.lower()
    from unicodedata import normalize

    return normalize("NFD", path.upper().casefold())


def _disk_equates(output: str, other: str) -> bool:
    """Make a file under one spelling, and look for it under the other. Some disks give each its own inode number."""
    from tempfile import NamedTemporaryFile

    folder, name = os.path.split(output)
    with suppress(OSError), NamedTemporaryFile(prefix=name, dir=folder) as probe:
        return os.path.exists(other + probe.name.removeprefix(output))
    return False  # nor can the output be written


def protect_inputs(ctx: click.Context, source: Source) -> None:
    """Refuse to write a result over the problem's files, its models, another input or another result."""

    def given(kind: click.Path) -> Iterable[tuple[click.Parameter, str]]:
        values = ((param, ctx.params[str(param.name)]) for param in ctx.command.params if param.type is kind)
        return ((param, path) for param, path in values if path not in (None, "-"))

    taken = [source.names_file, source.data_file, source.test_file, source.costs_file]
    taken += [path for _, path in given(INPUT_FILE)]
    makers = {suffix: "rules" if suffix == "rules" else "tree" for suffix in MODEL_SUFFIXES} | {"model": "learn"}
    kept = {f"{source.stem}.{suffix}": maker for suffix, maker in makers.items()}
    for param, output in given(OUTPUT_FILE):
        is_device = os.path.exists(output) and not os.path.isfile(output)
        if not is_device and any(is_same_file(output, path) for path in taken):
            raise click.BadParameter(f"{output} is already an input or another output.", ctx, param)
        for path, maker in kept.items():
            if is_same_file(output, path) and not maker == "learn" == ctx.command.name:
                message = f"{output} is kept for the model of `c45py {maker}`; choose another name."
                raise click.BadParameter(message, ctx, param)
        taken.append(output)
