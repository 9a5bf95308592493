"""Each test has a process of its own, since libraries have started threads in this one."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
ROOT = str(Path(__file__).parents[2])
# Python 3.12 warns of a fork that has threads; the hook counts them in any version.
COMMAND = """
import os, sys, threading, time
from c45py.cli import console, main
from c45py.core import workers
console.SECONDS_BEFORE_PROGRESS, workers.SECONDS_BEFORE_WORKERS = 0, -1
def count():
    with open("forks", "a") as log:
        print(len(os.listdir("/proc/self/task")), file=log)
os.register_at_fork(before=count)
if sys.argv.pop(1) == "busy":
    threading.Thread(target=time.sleep, args=[99], daemon=True).start()
else:
    workers.SECONDS_FOR_THREADS_TO_END = 9  # on a crowded machine
main.main()
"""


def python(source, *arguments, stderr=subprocess.PIPE):
    command = [sys.executable, "-W", "always::DeprecationWarning", "-c", source, *arguments]
    environment = os.environ | {"PYTHONPATH": ROOT, "OPENBLAS_NUM_THREADS": "1", "TERM": "xterm"}
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=environment, timeout=60)


def test_the_command_forks_only_as_one_thread_and_gives_the_same_otherwise(folder):
    arguments = "learn", "tree", "-f", "data/diabetes", "-j", "3"
    terminal, screen = pty.openpty()
    forked = python(COMMAND, "alone", *arguments, stderr=screen)
    os.write(screen, b".")
    shown = os.read(terminal, 1 << 16)
    os.close(terminal), os.close(screen)
    assert Path("forks").read_text().split() == ["1"] * 3
    assert b"Warning" not in shown

    Path("forks").unlink()
    threaded = python(COMMAND, "busy", *arguments)
    assert not Path("forks").exists()
    assert (threaded.returncode, threaded.stdout, threaded.stderr) == (0, forked.stdout, "")


def test_a_killed_worker_ends_the_run():
    outcome = python(
        """
import contextlib, os
from c45py.core.workers import streamed_map
list(streamed_map(lambda _: os.kill(os.getpid(), 9), range(4), 2, long=True, forked=contextlib.nullcontext))
"""
    )
    assert "InputError: a worker was killed" in outcome.stderr
