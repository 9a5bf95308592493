"""A consultation in another process, through a real pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios

import pytest

pytest.importorskip("readline")

LEFT, UP, BACKSPACE, END_OF_INPUT = "\x1b[D", "\x1b[A", "\x7f", "\x04"
PATIENCE = 60


class Terminal:
    def __init__(self, stem):
        self.keyboard, self.device = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "c45py", "consult", "-f", stem],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.device),
            env=os.environ | {"TERM": "xterm", "INPUTRC": os.devnull},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.type("", "colour: ")

    def type(self, keys, awaited):
        """What the screen gains, up to the awaited text."""
        os.write(self.keyboard, keys.encode())
        shown = b""
        while awaited.encode() not in shown:
            assert select.select([self.keyboard], [], [], PATIENCE)[0], shown
            shown += os.read(self.keyboard, 4096)
        return shown.decode()


@pytest.fixture
def terminal(trained):
    terminal = Terminal(trained)
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.keyboard)
    os.close(terminal.device)


def test_values_are_completed_and_lines_edited(terminal):
    listed = terminal.type("\t\t", "tan")
    assert "red" in listed and "b\\:c" in listed
    terminal.type("R\t\n", "size: ")
    assert "\tyes" in terminal.type(f"2x{BACKSPACE}{LEFT}1\n", "[r,n,q]: ")

    terminal.type("r\n", "colour [ red ]: ")
    terminal.type("t\t:0.5, b\t:0.25\n", "size [ 12 ]: ")
    terminal.type(f"{UP * 3}{BACKSPACE}\n", "[r,n,q]: ")
    terminal.type("r\n", "colour [ red: 0.25, tan: 0.50, b:c: 0.25 ]: ")
    terminal.type("\n", "size [ 1 ]: ")
    terminal.type("\n", "[r,n,q]: ")

    terminal.type("n\n", "colour: ")
    assert "\tso" in terminal.type("b:c\n", "[r,n,q]: ")
    terminal.type(END_OF_INPUT, "\n")
    assert terminal.process.wait(PATIENCE) == 0


def test_ctrl_c_leaves_the_terminal_as_it_was(terminal):
    terminal.type("re", "re")
    # readline notices a signal only while it waits for a key, so the first may come too early.
    for _ in range(PATIENCE):
        terminal.process.send_signal(signal.SIGINT)
        if select.select([terminal.keyboard], [], [], 1)[0]:
            break
    assert terminal.process.wait(PATIENCE) == 128 + signal.SIGINT
    local_modes = termios.tcgetattr(terminal.device)[3]
    assert local_modes & termios.ECHO and local_modes & termios.ICANON
