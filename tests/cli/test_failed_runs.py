"""Runs that the system cuts short. Each ends clearly, and leaves the files as they were."""

import os
import signal
import sys
import time

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and address space limits")


@linux_only
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("c45py tree -f t > /dev/full", "standard output: cannot be written: No space left on device"),
        ("c45py predict -f t t.test -o /dev/full", "/dev/full: cannot be written: No space left on device"),
        ("ulimit -f 0; c45py tree -f t -m 9", "t.unpruned: cannot be written: File too large"),
        ("ulimit -f 0; c45py xval t 2", "t.to0: cannot be written: File too large"),
        ("c45py predict -f t absent.csv -o out.csv", "absent.csv: No such file or directory"),
    ],
)
def test_a_failed_write_names_its_file(shell, learned, line, message):
    assert shell(line) == (1, message + "\n")
    assert learned()


@pytest.mark.parametrize(("locked", "refused"), [(".", "t.unpruned"), ("t.tree", "t.tree")])
def test_what_is_read_only_stays(shell, learned, folder, locked, refused):
    (folder / locked).chmod(0o555)
    # Root may write anywhere, until it gives up its capabilities.
    mortal = "setpriv --bounding-set -all --inh-caps -all" if os.geteuid() == 0 else ""
    if mortal and shell(f"{mortal} test ! -w {locked}")[0]:
        pytest.skip("root cannot give up its capabilities here")
    outcome = shell(f'{mortal} "$PYTHON" -m c45py tree -f t -m 9')
    (folder / locked).chmod(0o755)
    assert outcome == (1, f"{refused}: cannot be written: Permission denied\n")
    assert learned()


def test_a_closed_pipe_is_quiet_and_the_model_is_saved(shell, problem, folder):
    reading, writing = os.pipe()
    os.close(reading)
    assert shell(f"c45py tree -f {problem()}", stdout=writing) == (-signal.SIGPIPE, "")
    os.close(writing)
    assert (folder / "t.tree").exists()


def test_closed_streams_are_no_hindrance(shell, problem, folder):
    assert shell(f"c45py tree -f {problem()} <&- >&- 2>&-") == (0, "")
    assert (folder / "t.tree").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_during_a_save_keeps_the_old_file(start, learned, folder, number):
    output = folder / "data" / "out.csv"
    output.write_text("old")
    process = start(f"c45py predict -f t - -o {output}")
    while process.poll() is None and not (drafts := list(output.parent.glob(".c45py-*"))):
        time.sleep(0.01)
    process.send_signal(number)
    assert (process.wait(60), process.stderr.read(), output.read_text()) == (-number, "", "old")
    assert drafts[0].exists() == (number == signal.SIGKILL)


def test_a_signal_between_two_renames_lets_both_happen(shell, folder):
    (folder / "save.py").write_text(
        "import os, signal\n"
        "from c45py.files.atomic import write_files\n"
        "def replace_once(*names, replace=os.replace):\n"
        "    replace(*names)\n"
        "    os.replace = replace\n"
        "    signal.raise_signal(signal.SIGTERM)\n"
        "os.replace = replace_once\n"
        "write_files({'a': [b'1'], 'b': [b'2']})\n"
    )
    assert shell('exec "$PYTHON" save.py') == (-signal.SIGTERM, "")
    assert [(folder / name).read_text() for name in "ab"] == ["1", "2"]


def test_a_signal_during_the_wait_for_the_folders_lock_leaves_no_drafts(shell, folder):
    (folder / "out").mkdir()
    (folder / "save.py").write_text(
        "import fcntl, signal\n"
        "from c45py.files.atomic import write_files\n"
        "fcntl.flock = lambda *_: signal.raise_signal(signal.SIGTERM)\n"
        "write_files({'out/a': [b'1'], 'out/b': [b'2']})\n"
    )
    assert shell('exec "$PYTHON" save.py') == (-signal.SIGTERM, "")
    assert os.listdir("out") == []


def test_runs_on_one_stem_leave_whole_models(start, learned):
    runs = [start(f"c45py {command} -f t") for command in ("tree", "rules", "tree")]
    assert [run.wait(60) for run in runs] == [0, 0, 0]
    assert learned()


def test_the_c_locale_changes_nothing(c45py, start, problem):
    stem = problem("größe", names="ja, né.\nx: continuous.", data="1,ja\n2,ja\n3,né\n4,né")
    run = start(f"LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0 c45py tree -f {stem}")
    assert run.communicate() == (c45py("tree", "-f", stem).out, "")


@linux_only
def test_a_memory_cap(shell, learned):
    status, err = shell("ulimit -v 400000; yes 1,a, | tr -d '\\n' 2>&- | c45py predict -f t -")
    assert status == 1 and err.startswith("c45py: out of memory")


def test_a_thread_that_runs_out_of_memory_ends_the_run(shell, folder):
    (folder / "starve.py").write_text(
        "import threading\n"
        "from c45py.cli import main\n"
        "def wait_for_a_thread(arguments):\n"
        "    threading.Thread(target=bytes, args=[1 << 60]).start()\n"
        "    threading.Event().wait()\n"
        "main.run = wait_for_a_thread\n"
        "main.main()\n"
    )
    status, err = shell('exec "$PYTHON" starve.py')
    assert status == 1 and err.startswith("c45py: out of memory")


def test_a_long_run_shows_progress_and_stops_at_ctrl_c(start, learned):
    screen, terminal = os.openpty()
    process = start("TERM=xterm c45py predict -f t - -o out.csv", stderr=terminal)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        seen = b""
        while b"0:00:0" not in seen:
            seen += shown.read(1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert learned()


def test_a_thread_that_cannot_start(c45py, write, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    stem = write(names="y, n.\nx: continuous.", data="1,y\n2,n\n" * 10_000)
    outcome = c45py("tree", "-f", stem, "-j", 2)
    assert outcome.status == 1 and "try --jobs 1" in outcome.err
    assert c45py("tree", "-f", stem, "-j", 1).status == 0
