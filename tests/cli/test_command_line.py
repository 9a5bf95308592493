"""What is the same for every command: spellings, hints, completion, and care for the input files."""

import json
import os
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from c45py.cli import main

MAKEFILE = Path(__file__).parents[2] / "examples" / "Makefile"


def completions(line):
    *words, typed = line.split(" ")
    return [(item.type, item.value) for item in ShellComplete(main.c45py, {}, "", "").get_completions(words, typed)]


@pytest.mark.parametrize("before", ["tree -f", "export --file", "xval", "xval -f", "regress --target x -f"])
def test_stems_and_tables_complete(folder, before):
    stems = ["data/labor-neg", "data/lenses", "data/loan"]
    assert completions(f"{before} data/l") == [("plain", stem) for stem in stems]
    assert completions(f"{before} data/w") == [("plain", "data/weather.csv")]
    assert completions(f"{before} da") == [("dir", "da")]


@pytest.mark.parametrize("before", ["convert", "predict", "predict -o", "tree --test", "apriori --baskets"])
def test_files_complete(before):
    assert completions(f"{before} da") == [("file", "da")]


def test_a_command_completes_without_being_imported(monkeypatch):
    monkeypatch.delattr(main, "import_module")
    assert [name for _, name in completions("co")] == ["consult", "convert", "compare"]
    assert ("plain", "--version") in completions("--")


@pytest.mark.parametrize(("line", "hint"), [("tre", "Did you mean 'tree'?"), ("tree data/iris", "named with -f")])
def test_a_slip_gets_a_hint(c45py, line, hint):
    outcome = c45py(*line.split())
    assert outcome.status == 2 and hint in outcome.err


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("xval t 3 +a", "xval -f t -k 3 +a"),
        ("xval t 3", "xval -f t 3"),
        ("xval t 10 +a", "xval t +a"),
        ("export -f t --to json", "export -f t --format json"),
    ],
)
def test_the_usual_spellings_work_everywhere(c45py, learned, line, same):
    outcome = c45py(*line.split())
    assert outcome.status == 0 and outcome == c45py(*same.split())


def test_xval_and_compare_name_their_figures_alike(c45py, problem):
    options = ["-f", problem(), "-k", 2, "--format", "json"]
    tree = json.loads(c45py("xval", *options).out)["tree"]
    assert (
        tree.items() <= json.loads(c45py("compare", *options, "--learners", "tree", "-j", 1).out)["learners"][0].items()
    )


@pytest.mark.parametrize(
    "line",
    [
        "predict -f t data/iris.test -o data/../data/iris.test",
        "export -f t --to text -o t.tree",
        "cluster -f t --labels t.data",
        "cluster -f t --method ward --labels out --newick out",
    ],
)
def test_a_result_never_replaces_an_input(c45py, learned, line):
    outcome = c45py(*line.split())
    cause = "is kept for the model of `c45py tree`" if "t.tree" in line else "is already an input or another output"
    assert outcome.status == 2 and cause in outcome.err
    assert learned()


def test_the_example_makefile(shell, problem, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    problem()
    (folder / "data/weather.csv").rename("weather.csv")
    remark = "`play` is taken as the class; to name another, give --target"
    assert shell(f"MAKEFLAGS= make -j -f '{MAKEFILE}'") == (0, f"note: weather.csv: {remark}\n")
    assert {path.name for path in folder.iterdir()} > {"t.rules", "weather.csv.model"}
    assert shell(f"make -q -f '{MAKEFILE}'")[0] == 0
    assert shell(f"make -q -W t.test -f '{MAKEFILE}'")[0] == 1
