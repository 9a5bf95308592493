"""Octal escapes in ARFF, which follow Java's StreamTokenizer."""

import pytest

from c45py.files.tables.arff_rows import value_of


@pytest.mark.parametrize(
    ("spelling", "text"),
    [(r"'caf\351'", "café"), (r"'\1011'", "A1"), (r"'\477'", "'7"), (r"'\\101'", r"\101"), (r"'\8\t'", "8\t")],
)
def test_an_octal_escape_is_one_character(spelling, text):
    assert value_of(spelling) == text
