import io

import pytest

from c45py.core.errors import InputError
from c45py.core.run import Run
from c45py.core.schema import Attribute, Kind, Schema
from c45py.files.problem import stream_cases

SCHEMA = Schema(
    (Attribute("id", Kind.IGNORED), Attribute("v", Kind.NOMINAL, ("a", "b"), True), Attribute("x", Kind.CONTINUOUS)),
    ("y", "n"),
    "outcome",
)


@pytest.fixture
def stream(monkeypatch, spelled):
    def rows(text, notes=None):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        batches = stream_cases("-", SCHEMA, run=Run(note=([] if notes is None else notes).append))
        return [row[1:] for cases in batches for row in spelled(cases)]

    return rows


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("1,b,5,y\n2,a,?,n.\n", ["y", "n"]),
        ("1,b,5,\ny\n2,a,?,?\n", ["y", None]),
        ("1,b,5\n2,a,\n", [None, None]),
        ("1,b,5,\n2,a,?,\n", [None, None]),
        ("id,v,x,outcome\n1,b,5,y\n2,a,,\n", ["y", None]),
        ("Outcome;extra;X;v\nn;-;5,0;b\nperhaps;-;;a\n", ["n", None]),
        ("x,v\n5,b\n,a\n", [None, None]),
        ("@relation r\n@attribute x real\n@attribute v {a,b}\n@data\n5,b\n?,a\n", [None, None]),
    ],
)
def test_any_form_on_standard_input(stream, text, classes):
    assert stream(text) == [["b", 5, classes[0]], ["a", None, classes[1]]]


def test_an_unseen_value_is_unknown_with_a_note(stream):
    notes = []
    assert stream("1,c,5\n2,a,6\n3,d,7\n", notes) == [[None, 5, None], ["a", 6, None], [None, 7, None]]
    assert notes == [
        "standard input:1: `c`, `d` are not known values of `v`, and are read as unknown "
        "(2 such values in all, 66.7% of the rows)"
    ]


def test_an_empty_row_of_a_table_is_a_case(stream):
    assert stream("v,x\n,\na,1\n") == [[None, None, None], ["a", 1, None]]


def test_no_input_is_no_cases(stream):
    assert stream("") == []


def test_a_missing_column_is_named(write):
    with pytest.raises(InputError, match=r"^t\.csv:1: there is no column `x`; did you mean `x2`"):
        list(stream_cases(write(csv="v,x2\na,1\n") + ".csv", SCHEMA))


def test_cases_come_before_the_input_is_all_read(monkeypatch):
    source = io.BytesIO(b"1,a,5\n" * 300_000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(source))
    monkeypatch.setattr("c45py.files.blocks.BLOCK_SIZE", 1000)
    assert len(next(stream_cases("-", SCHEMA))) > 0
    assert source.tell() < 300_000


def test_values_in_another_encoding_get_advice(tmp_path):
    (path := tmp_path / "new.csv").write_bytes("v,x\ncafé,1\n".encode("cp1252"))
    notes = []
    list(stream_cases(str(path), SCHEMA, run=Run(note=notes.append)))
    assert "encoding" in notes[0].partition("read as unknown")[2]


@pytest.mark.parametrize("text", ['x,"v"\r\n5,"b"\r\n"\r\n6",a', "\ufeff1,b,\n5,y\n2,a,6,\nn\n\x1a"])
def test_a_pipe_may_pause_after_any_byte(monkeypatch, spelled, text):
    class Trickle(io.BytesIO):
        def seekable(self):
            return False

        def read1(self, size):
            return self.read(1)

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Trickle(text.encode())))
    monkeypatch.setattr("select.select", lambda *_: ([], [], []))
    assert [row[1:3] for cases in stream_cases("-", SCHEMA) for row in spelled(cases)] == [["b", 5], ["a", 6]]
