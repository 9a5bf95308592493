"""Basket files as people save them."""

import re
from itertools import pairwise

import pytest

from c45py.core.errors import InputError, with_flags
from c45py.core.read_options import ReadOptions
from c45py.files import baskets as basket_files
from c45py.files.baskets import read_baskets


@pytest.fixture
def read(write):
    def read_content(content, separator=None, encoding=None, **skipped):
        options = ReadOptions(separator=separator, encoding=encoding)
        baskets = read_baskets(write(txt=content) + ".txt", options, **skipped)
        return [[baskets.names[item] for item in baskets.items[a:b]] for a, b in pairwise(baskets.starts)]

    return read_content


@pytest.mark.parametrize(
    "content",
    [
        "ab c\nd\n",
        "ab c\nd",
        "ab c \r\nd \r\n",
        "ab c\rd\r",
        "\ufeffab c\n\n \nd\n\n",
        "  ab \t c\nd\n",
        "ab\tc\nd\t\n",
        "ab c ab c\nd d\n",
        "ab,c,\nd,,\n,,\n",
        "ab , c, ab\n d\n",
        "ab;c\nd;\n",
        '"ab","c",ab\n"d",""\n',
        '"ab" c\nd\n',
        "ab\u00a0c\nd\n",
        "sep=|\r\nab|c\r\nd",
        "ab\u00a0,c\nd\n\x1a",
    ],
)
def test_untidy_files_read_as_the_clean_one(read, content):
    assert read(content) == [["ab", "c"], ["d"]]


@pytest.mark.parametrize(
    ("content", "separator", "items"),
    [
        ("whole milk,rolls/buns", None, ["whole milk", "rolls/buns"]),
        ('"a,b","say ""hi""",12" pizza', None, ["a,b", 'say "hi"', '12" pizza']),
        ('"a,b" c', None, ["a,b", "c"]),
        ("milk 1,5%;bread;jam", None, ["milk 1,5%", "bread", "jam"]),
        ("caf\u00e9 cafe\u0301", None, ["caf\u00e9"]),
        ("1 2\t3", None, ["1", "2", "3"]),
        ("a b|c,d", "|", ["a b", "c,d"]),
        ("a b\tc", "\t", ["a b", "c"]),
        ("a,b\tc d", " ", ["a,b", "c", "d"]),
        (b"caf\xe9 tea", None, ["caf\udce9", "tea"]),
    ],
)
def test_items_stay_whole(read, content, separator, items):
    assert read(content, separator) == [items]


def test_tabs_on_line_after_line_leave_spaces_inside_the_items(read):
    assert read("whole milk\tjam\n" * 10) == [["whole milk", "jam"]] * 10


def test_another_encoding(read):
    assert read("café tea\n".encode("utf-16"), None, "utf-16") == [["café", "tea"]]


def test_many_different_items(read):
    rows = [[f"item{n}", f"item{n + 1}"] for n in range(5000)]
    assert read("\n".join(map(" ".join, rows))) == rows


def test_items_are_ordered_as_people_would(write):
    assert read_baskets(write(txt="b 10 C 9 a") + ".txt").names == ["9", "10", "a", "b", "C"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t.txt: has no baskets"),
        (",,\n \n", "t.txt: has no baskets"),
        ('a,b\r\nc,"d\r\ne', "t.txt:2: a quote opens an item"),
        ("a b".encode("utf-16"), "t.txt:1: has a NUL byte.*--encoding"),
        ("whole milk\tjam\n", "t.txt:1: either tabs or spaces.*--separator tab"),
        ("a b\n" * 9 + "a 1,000\n", "t.txt:10: either commas or spaces.*--separator comma"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, message):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert re.search(message, with_flags(refusal.value.message))


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(basket_files, "MOST_BYTES", 5)
    with pytest.raises(InputError, match="over the limit of 5 bytes"):
        read("a b c d\n")
