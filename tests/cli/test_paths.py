"""An output is told from an input as the disk tells them apart."""

import os
import unicodedata
from pathlib import Path

import pytest

from c45py.cli.paths import is_same_file


def plain(name):
    return unicodedata.normalize("NFD", name).lower()


@pytest.fixture(params=["one inode number", "a number for each spelling"])
def disk_that_ignores_case(request, folder, monkeypatch):
    """Looks names up as macOS does, or as exFAT does under FUSE."""
    stat = os.stat

    def stat_in_any_case(path, **options):
        if isinstance(path, int):
            return stat(path, **options)
        found = Path("/")
        for part in Path(path).absolute().parts[1:]:
            found /= next((name for name in os.listdir(found) if plain(name) == plain(part)), part)
        mode, inode, *rest = stat(found, **options)
        if request.param == "one inode number" or found == Path(path).absolute():
            return stat(found, **options)
        return os.stat_result((mode, inode + 2**40, *rest))

    monkeypatch.setattr(os, "stat", stat_in_any_case)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("learn -f data/weather.csv -o data/Weather.CSV", "already an input"),
        ("learn -f DATA/iris -o data/iris.names", "already an input"),
        ("cluster -f data/iris --labels data/IRIS.data", "already an input"),
        ("cluster -f data/iris --method ward --labels out --newick OUT", "or another output"),
        ("cluster -f data/iris --labels data/Iris.tree", "kept for the model"),
        ("learn -f caf\u00e9.csv -o CAFE\u0301.csv", "already an input"),
        ("convert table.data -o TABLE --force", "this is the table"),
    ],
)
def test_another_spelling_of_an_input_is_refused(c45py, folder, disk_that_ignores_case, line, cause):
    for name in ("caf\u00e9.csv", "table.data"):
        (folder / name).write_bytes((folder / "data/weather.csv").read_bytes())
    before = sorted(folder.rglob("*"))
    outcome = c45py(*line.split())
    assert outcome.status and cause in outcome.err
    assert sorted(folder.rglob("*")) == before


def test_spellings_are_one_file_only_if_the_disk_says_so(folder):
    before_either_exists = is_same_file("Out", "out")
    Path("out").touch()
    assert before_either_exists == is_same_file("Out", "out") == Path("Out").exists()
    assert not is_same_file("missing/Out", "missing/out")
