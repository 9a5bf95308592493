"""The manual is true: every example runs and prints what it shows, and every option is on its page."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import click
import pytest

import c45py as api
from c45py.cli.main import COMMANDS, c45py
from c45py.core.options import option
from c45py.learners.registry import LEARNERS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def shell(script):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        ["bash", "-c", script],
        env=os.environ | {"PATH": path},
        input="",
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def squeezed(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip())


def command_named(name):
    return c45py.get_command(click.Context(c45py), name)


def man_page(name):
    return (ROOT / "man" / f"{name}.1").read_text().replace("\\-", "-").replace("\\&", "").replace("\\(aq", "'")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_console_examples(folder, page):
    (folder / "examples").symlink_to(ROOT / "examples")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            # A line of three dots stands for any lines.
            pattern = "(?:.*\n)*?".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", squeezed(shown))))
            printed = shell(command).stdout
            assert re.fullmatch(pattern, squeezed(printed)), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(folder, page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("path", [p for p in sorted(ROOT.glob("c45py/**/*.py")) if ">>> " in p.read_text()], ids=str)
def test_docstring_examples(path):
    results = doctest.testmod(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))
    assert results.attempted == path.read_text().count(">>> ")  # compiling can hide a docstring
    assert not results.failed


def test_the_learner_that_the_architecture_shows_works(c45py, monkeypatch):
    module = ModuleType("stump")
    vars(module).update(vars(import_module("c45py.learners.tree")), option=option, __name__="stump")
    monkeypatch.setitem(sys.modules, "stump", module)
    exec(blocks(ROOT / "docs/architecture.md", "python")[0], vars(module))
    monkeypatch.setitem(LEARNERS, "stump", "stump:Stump")
    assert api.fit("data/iris", "stump", share=40).model.size == 3
    assert c45py("compare", "-f", "data/iris", "--learners", "stump --share 40", "-j", 1).status == 0


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_help_and_man_pages_run(folder, name):
    in_help = command_named(name).epilog.split("Example:\n")[1].splitlines()
    examples = man_page(f"c45py-{name}").split(".SH EXAMPLE")[1].split("\n.SH")[0]
    in_man = re.findall(r"^(?:\$ )?(c45py .*)", examples, re.MULTILINE)
    assert in_help
    assert in_man
    for line in dict.fromkeys(line.strip() for line in in_help + in_man):
        run = shell(f"set -o pipefail; {line}")
        assert run.returncode == 0, f"$ {line}\n{run.stdout}"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_help_and_is_on_its_man_page(name):
    page = man_page(f"c45py-{name}")
    assert f"c45py-{name}" in man_page("c45py")
    for each in command_named(name).params:
        if isinstance(each, click.Option):
            assert each.help
            assert any(spelling.startswith("--") for spelling in each.opts)
            assert [spelling for spelling in each.opts if not re.search(rf"{spelling}(?![\w-])", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text()
