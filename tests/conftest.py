import io
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from c45py.cli.main import run

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

DATA = Path(__file__).parents[1] / "data"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, new for each test, with the example problems in data/."""
    saved = shutil.ignore_patterns("*.tree", "*.unpruned", "*.rules", "*.model", ".*.c45py")
    shutil.copytree(DATA, tmp_path / "data", ignore=saved)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    return tmp_path


@pytest.fixture
def c45py(folder, monkeypatch):
    """Runs a command line in this process: `c45py("tree", "-f", "data/loan").out`.

    Nearly every run on a table has a note that names its class, which is left out unless `class_note` asks for it.
    """

    def stream(content=b""):
        return io.TextIOWrapper(io.BytesIO(content), "utf-8", "surrogateescape", "\n", write_through=True)

    def invoke(*arguments, stdin="", class_note=False):
        out, err = stream(), stream()
        with monkeypatch.context() as patch:
            patch.setattr("sys.stdin", stream(stdin.encode() if isinstance(stdin, str) else stdin))
            patch.setattr("sys.stdout", out)
            patch.setattr("sys.stderr", err)
            status = run([str(argument) for argument in arguments])
        out, err = (each.buffer.getvalue().decode("utf-8", "surrogateescape") for each in (out, err))
        return Outcome(
            status, out, err if class_note else re.sub("note: .* is taken as the (class|target); to name.*\n", "", err)
        )

    return invoke


@pytest.fixture
def write(folder):
    """Writes a problem's files and returns its stem: `write(names="y, n.\\nv: a, b.", data="a,y")`."""

    def write_problem(stem="t", **contents):
        for extension, content in contents.items():
            path = folder / f"{stem}.{extension}"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return stem

    return write_problem
