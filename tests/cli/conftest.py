import os
import signal
import subprocess
import sys

import pytest

NAMES = "y, n.\nx: continuous.\nv: a, b.\n"
DATA = "1,a,y\n2,a,y\n3,a,y\n4,b,n\n5,b,n\n6,b,n\n"

# Every command, on the stem t. Each can run once those above it have.
COMMAND_LINES = [
    "tree -f t -u",
    "rules -f t -u",
    "learn -f t -u",
    "consult -f t",
    "predict -f t t.test",
    "export -f t",
    "xval t 2",
    "compare -f t -k 2 -j 1",
    "regress -f t -u --target x",
    "apriori -f t",
    "cluster -f t -u",
    "version-space -f t -u",
]


@pytest.fixture
def everything(c45py):
    """Runs every command on a stem, and gives the outcomes by the commands' names."""

    def run_all(stem="t"):
        lines = [[{"t": stem, "t.test": f"{stem}.test"}.get(w, w) for w in line.split()] for line in COMMAND_LINES]
        return {line[0]: c45py(*line) for line in lines}

    return run_all


@pytest.fixture
def problem(write):
    """Writes a small problem, with any of its files replaced."""
    return lambda stem="t", **files: write(stem, **{"names": NAMES, "data": DATA, "test": DATA} | files)


@pytest.fixture
def learned(c45py, problem, folder):
    """Saves t's models. Calling it tells whether the folder's files are still as they then were."""

    def files():
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    assert c45py("tree", "-f", problem()).status == c45py("rules", "-f", "t").status == 0
    before = files()
    return lambda: files() == before


@pytest.fixture
def start(folder):
    """Starts a line of bash, in which `c45py` becomes the program and `$PYTHON` is this Python."""
    started = []

    def start_line(line, **streams):
        process = subprocess.Popen(
            ["bash", "-c", f'c45py() {{ exec "$PYTHON" -m c45py "$@"; }}; {line}'],
            env=os.environ | {"PYTHON": sys.executable},
            preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGHUP)],
            text=True,
            errors="surrogateescape",
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | streams,
        )
        started.append(process)
        return process

    yield start_line
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def shell(start):
    """Runs such a line to its end, and gives its status and its standard error."""

    def run_line(line, **streams):
        process = start(line, **streams)
        _, err = process.communicate(timeout=60)
        return process.returncode, err

    return run_line
