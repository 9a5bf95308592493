"""`c45py predict` as a program's helper, which writes a row and waits for its class."""

import select

import pytest

PATIENCE = 30
ARFF = "@relation r\n@attribute x real\n@attribute v {a,b}\n@data\n"


def next_line(process):
    line = b""
    while not line.endswith(b"\n"):
        assert select.select([process.stdout], [], [], PATIENCE)[0], "the answer was held back"
        line += process.stdout.buffer.raw.read(1) or pytest.fail(process.stderr.read())
    return line.decode()


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [("", "{},{}\n", "-j 2"), ("x;v\r\n", "{},5;{}\r\n", "--encoding latin-1"), (ARFF, "{} {}\n", "-j 1")],
)
def test_each_row_is_answered_before_the_next_is_written(learned, start, header, row, options):
    process = start(f"c45py predict -f t - {options}")
    process.stdin.write(header)
    for number, (x, v, label) in enumerate([(1, "a", "y"), (6, "b", "n")] * 6):
        process.stdin.write(row.format(x, v))
        process.stdin.flush()
        assert number or next_line(process).startswith("class,")
        assert next_line(process).startswith(f"{label},")
    assert process.communicate(timeout=PATIENCE) == ("", "")


def test_a_bad_row_ends_the_run_while_the_pipe_is_open(learned, start):
    process = start("c45py predict -f t -")
    process.stdin.write("1,a\n2,a\ntba,a\n")
    process.stdin.flush()
    assert process.wait(PATIENCE) == 1
    assert process.stderr.read().startswith("standard input:3: `tba` is not a number")
