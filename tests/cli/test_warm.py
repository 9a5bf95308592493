"""A warm run cannot be told from a cold one."""

import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import c45py as api
from c45py.cli.warm.client import run_warm

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="every run is cold elsewhere")

PROGRAM = f"""#!{sys.executable}
import sys
from c45py.cli.start import main

sys.addaudithook(lambda event, args: event == "import" and args[0] == "click" and open("{{}}/cold", "a").close())
main()
"""


@pytest.fixture(autouse=True)
def time_limit():
    """Opening a pipe that a failed run never reads would wait for ever."""
    previous = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("timed out"))
    signal.alarm(90)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, previous)


@pytest.fixture
def script(folder, monkeypatch):
    """Starts lines of bash, beneath `c45py warm` or not. Each c45py that loads itself leaves the file `cold`."""
    (folder / "bin").mkdir()
    (folder / "bin/c45py").write_text(PROGRAM.format(folder))
    (folder / "bin/c45py").chmod(0o755)
    (folder / "temporary").mkdir()
    monkeypatch.setenv("PATH", f"{folder}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", f"{folder}/temporary")
    monkeypatch.delenv("C45PY_WARM", raising=False)

    def start(lines, warm=True, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | streams
        words = [sys.executable, "-m", "c45py", "warm"] * warm + ["bash", "-c", lines]
        return subprocess.Popen(words, text=True, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL), **streams)

    return start


def outcome(process):
    return process.communicate(timeout=60)[0], process.returncode


def wait_for(condition):
    deadline = time.monotonic() + 30
    while True:
        with suppress(FileNotFoundError, ProcessLookupError):  # what /proc listed may be gone when it is read
            if condition():
                return
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def family(server):
    return [server, *Path(f"/proc/{server}/task/{server}/children").read_text().split()]


def is_spooling(server, folder):
    files = (os.readlink(each) for pid in family(server)[1:] for each in Path(f"/proc/{pid}/fd").iterdir())
    return any(f"/{folder}/" in name and name.endswith("(deleted)") for name in files)


@pytest.mark.parametrize(
    "lines",
    [
        "cd data; umask 077; rm -f iris.tree; c45py tree -f iris -u; c45py rules -f iris; stat -c %a iris.tree",
        "c45py tree -f nothing; echo $?; c45py tree --nonsense; echo $?; c45py tree -f $'\\xff'; exit 7",
        "SOURCE_DATE_EPOCH=86400 c45py tree -f data/loan; COLUMNS=50 c45py --help",
        "_C45PY_COMPLETE=bash_complete COMP_WORDS='c45py tr' COMP_CWORD=1 c45py",
        "c45py learn -f data/iris -o m >&-; c45py predict --model m <(head -3 data/iris.test) -o /dev/fd/7 7>&1",
        "c45py tree -f data/iris <&- 2>&-; head -2 data/iris.test | c45py predict -f data/iris",
        "c45py learn -f data/iris -o m >&-; for n in {3..20}; do c45py export --model m -o /dev/fd/$n; done",
        "c45py tree -f data/diabetes -v 3 | head -1; echo ${PIPESTATUS[0]}",
        "for m in 2 3 4 5 6 7; do c45py xval data/loan 2 -m $m +$m > $m.txt & done; wait; cat ?.txt",
        "env -u C45PY_WARM | grep -v '^_=' | sort; grep Sig[IB] /proc/self/status; ls /proc/self/fd",
    ],
)
def test_the_output_and_status_are_those_of_cold_runs(script, lines):
    warm = outcome(script(lines, errors="replace"))
    assert not Path("cold").exists()
    assert warm == outcome(script(lines, warm=False, errors="replace"))


@pytest.mark.parametrize(
    "change", ["C45PY_WARM=/nowhere", "C45PY_WARM=/dev/null", "PYTHONHASHSEED=77", "ulimit -n 99;", "ulimit -f 999;"]
)
def test_a_run_that_a_fork_cannot_stand_in_for_is_cold(c45py, script, change):
    assert outcome(script(f"{change} c45py tree -f data/iris")) == (c45py("tree", "-f", "data/iris").out, 0)
    assert Path("cold").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_the_run_and_nothing_is_left(script, number):
    os.mkfifo("p.csv")
    with script("echo $C45PY_WARM; exec c45py tree -f p.csv") as process:
        server = process.stdout.readline().split("/")[2]
        with open("p.csv", "w"):
            wait_for(lambda: is_spooling(server, "temporary"))  # before that, Python tries the folder with a named file
            processes = family(server)
            process.send_signal(number)
            assert process.wait(30) == -number
            wait_for(lambda: all(map(has_ended, processes)))
    assert len(processes) == 2
    assert not Path("cold").exists()
    assert list(Path("temporary").iterdir()) == []


@pytest.mark.parametrize("killed", [False, True])
def test_the_fork_that_waits_for_the_next_run_may_be_killed_and_ends_with_the_command(c45py, script, killed):
    run = "c45py tree -f data/iris"
    with script(f"echo $C45PY_WARM; {run} >&-; echo; read; {run}; {run}") as process:
        server, _ = process.stdout.readline().split("/")[2], process.stdout.readline()
        wait_for(lambda: [os.path.realpath(f"/proc/{pid}/cwd") for pid in family(server)] == ["/", "/"])
        processes = family(server)
        if killed:
            os.kill(int(processes[1]), signal.SIGKILL)
            wait_for(lambda: has_ended(processes[1]))
        assert outcome(process) == (2 * c45py("tree", "-f", "data/iris").out, 0)
    wait_for(lambda: all(map(has_ended, processes)))
    assert Path("cold").exists() == killed


def test_a_pipe_is_spooled_in_the_runs_own_temporary_folder(script):
    os.mkdir("own")
    with script("echo $C45PY_WARM; ln -s /dev/stdin p.csv; TMPDIR=own c45py learn tree -f p.csv") as process:
        server = process.stdout.readline().split("/")[2]
        wait_for(lambda: is_spooling(server, "own"))
        process.communicate(Path("data/weather.csv").read_text())
    assert process.returncode == 0


def test_an_ignored_signal_stays_ignored(script):
    os.mkfifo("p.csv")
    process = script("trap '' HUP; exec c45py tree -f p.csv")
    with open("p.csv", "w") as pipe:
        process.send_signal(signal.SIGHUP)
        time.sleep(0.1)
        pipe.write(Path("data/weather.csv").read_text())
    assert outcome(process)[1] == 0


def test_a_run_ends_if_the_server_is_killed_and_later_ones_are_cold(script):
    os.mkfifo("p.csv")
    with script("echo $C45PY_WARM; c45py tree -f p.csv; echo $?; c45py --version") as process:
        server = process.stdout.readline().split("/")[2]
        with open("p.csv", "w"):
            os.kill(int(server), signal.SIGKILL)
            assert "137\nc45py " in process.stdout.read()


@pytest.mark.parametrize("limit", [12, 13])
def test_more_runs_than_the_server_has_descriptors_for_all_end_well(script, limit):
    lines = "for n in {1..6}; do (sleep 1; cat data/iris.test) | c45py predict --model m.model -o $n 2>&- & done; wait"
    api.fit("data/iris").save("m.model")
    nested = f"ulimit -n {limit}; c45py warm bash -c '{lines}'"
    assert outcome(script(nested, warm=False)) == ("", 0)
    assert len({Path(str(n)).read_text() for n in range(1, 7)}) == 1


def test_a_consultation_reads_its_terminal_and_takes_ctrl_c(c45py, script):
    c45py("tree", "-f", "data/iris")
    pid, terminal = pty.fork()
    if not pid:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.execv(sys.executable, [sys.executable, "-m", "c45py", "warm", "c45py", "consult", "-f", "data/iris"])
    for prompt, keys in [(b"petal", b"0.1\n"), (b"[r,n,q]: ", b"\3")]:
        shown = b""
        while prompt not in shown:
            shown += os.read(terminal, 1000)
        time.sleep(0.1)  # Python can miss a signal that comes just as it starts to wait
        os.write(terminal, keys)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) in (130, -signal.SIGINT)
    os.close(terminal)
    assert not Path("cold").exists()


def test_a_missing_command_is_named(shell):
    assert shell("c45py warm no-such-program") == (127, "no-such-program: No such file or directory\n")


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_system_without_proc_runs_cold(monkeypatch, platform):
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setattr("os.listdir", lambda folder: pytest.fail(f"{folder} was listed"))
    assert run_warm("/proc/0/fd/3", ["--version"]) is None
