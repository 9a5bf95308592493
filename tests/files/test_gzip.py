"""Files of cases that end in `.gz`."""

import gzip
from pathlib import Path

import pytest

CSV = "v,x,c\n" + "a,1,y\nb,2,n\n" * 3
TEXTS = {
    "csv": CSV,
    "tsv": "City, State\tc\n" + "a, b\ty\nc, d\tn\n" * 3,
    "arff": "@relation r\n@attribute v {a,b}\n@attribute c {y,n}\n@data\n" + "a,y\nb,n\n" * 3,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("suffix", TEXTS)
def test_a_compressed_table_gives_the_same_model_and_answers(c45py, suffix, encoding):
    content = TEXTS[suffix].encode(encoding)
    Path(f"t.{suffix}").write_bytes(content)
    Path(f"t.{suffix}.gz").write_bytes(gzip.compress(content))
    answers = []
    for path in (f"t.{suffix}", f"t.{suffix}.gz"):
        assert c45py("tree", "-f", path, "--encoding", encoding).status == 0
        answers.append(c45py("predict", "-f", path, path, "--encoding", encoding, "--explain"))
    assert answers[0].status == 0
    assert answers[0] == answers[1]


def test_new_cases_may_be_a_compressed_data_file(c45py, write):
    c45py("tree", "-f", write(names="y, n.\nv: a, b.", data="a,y\nb,n\n" * 3))
    Path("new.data.gz").write_bytes(gzip.compress(b"a\nb\n"))
    assert [row[0] for row in c45py("predict", "-f", "t", "new.data.gz").out.split()[1:]] == ["y", "n"]


PACKED = gzip.compress(CSV.encode(), mtime=0)


@pytest.mark.parametrize("content", [CSV.encode(), PACKED[:-9], PACKED[:10] + b"\xff" * 20, PACKED[:-8] + bytes(8)])
def test_a_damaged_file_is_named(c45py, content):
    Path("t.csv.gz").write_bytes(content)
    outcome = c45py("tree", "-f", "t.csv.gz")
    assert outcome.status == 1
    assert outcome.err.startswith("t.csv.gz: this is not a whole gzip file")


def test_convert_drops_both_suffixes(c45py):
    Path("t.csv.gz").write_bytes(PACKED)
    assert c45py("convert", "t.csv.gz").status == 0
    assert len(Path("t.data").read_text().splitlines()) == 6
