"""The refusals in docs/limits.md that no command's own tests reach."""

import pytest


def test_too_many_lines(c45py, problem, monkeypatch):
    monkeypatch.setattr("c45py.files.file_reading.MOST_CASES", 5)
    assert c45py("tree", "-f", problem()) == (1, "", "t.data: there are over 5 lines, which is the limit\n")


def test_too_many_columns(c45py, write):
    write(csv="1," * 1_000_001)
    assert c45py("tree", "-f", "t.csv").err.startswith("t.csv:1: this row has over 1,000,000 columns")


def test_too_long_a_list(c45py, problem, monkeypatch):
    monkeypatch.setattr("c45py.files.names.MOST_LISTED", 2)
    problem(names="y, n.\nv: a, b, c.")
    assert c45py("tree", "-f", "t") == (1, "", "t.names:2: this list has over 2 names, which is the limit\n")


def test_too_large_a_basket_file(c45py, write, monkeypatch):
    monkeypatch.setattr("c45py.files.baskets.MOST_BYTES", 5)
    write(txt="a b\na c\n")
    assert c45py("apriori", "--baskets", "t.txt") == (1, "", "t.txt: is over the limit of 5 bytes for a basket file\n")


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("tree --jobs", 256),
        ("tree -m", 1_000_000),
        ("tree -w", 1_000_000),
        ("tree -i", 1_000_000),
        ("tree -t", 10_000),
        ("apriori --bins", 1000),
        ("rules --beam", 1000),
        ("version-space --beam", 1000),
    ],
)
def test_an_option_past_its_limit(c45py, line, most):
    outcome = c45py(*line.split(), most + 1)
    assert outcome.status == 2 and f"<={most}" in outcome.err
