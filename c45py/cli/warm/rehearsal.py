"""A small `tree` run in memory. A fork must copy each page that it first writes to, which is half of a small run."""

from io import BytesIO

from c45py.cli.commands.tree import command
from c45py.cli.release8.tree import tree_run
from c45py.core.run import QUIET
from c45py.core.text import as_bytes
from c45py.files.blocks import BlockReader
from c45py.files.data import Purpose, data_reading, read_cases
from c45py.files.names import parse_names
from c45py.files.saved.release8.codec import encoded

NAMES = "yes, no.\nsize: continuous.\ncolour: red, blue.\n"
DATA = as_bytes("1.5, red, yes\n2, blue, no\n?, red, yes\n7, red, no\n3, ?, yes\n" * 4)


def rehearse() -> None:
    with command.make_context("tree", ["-f", "rehearsal", "-u"]) as context:
        schema = parse_names(NAMES)
        reading = data_reading(BlockReader("", BytesIO(DATA), None, len(DATA)), schema, Purpose.TRAINING, True, QUIET)
        cases = read_cases(reading, schema, Purpose.TRAINING, QUIET.note)
        outcome = tree_run(context.params["given"], cases, cases, "", QUIET, None)
        b"".join([*encoded(outcome.model), *outcome.rest])
