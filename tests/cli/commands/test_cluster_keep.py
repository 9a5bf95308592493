import csv
import io
import json
from xml.etree import ElementTree

import pytest

SHOP = (
    'id;who;spent\r\n007;"Lee; ""A""";1,50\r\n008;=1+1;2,50\r\n\r\n;;\r\n12345678901234567890;"$a$\n<b>\x1b";90,00\r\n'
)


def test_columns_reach_csv_and_json_as_they_were_written(c45py, write):
    write(csv=SHOP)
    write("new", csv="spent;who;id\n80,0;Kim;0x1\n")
    command = [
        "cluster",
        "-f",
        "t.csv",
        "-k",
        2,
        "--ignore",
        "id,who",
        "--test",
        "new.csv",
        "--keep",
        "id,spent",
        "--keep",
        "who",
    ]
    document = json.loads(c45py(*command, "--format", "json").out)
    assert document["training"]["cases"] == 4
    assert document["training"]["columns"] == {
        "id": ["007", "008", "", "12345678901234567890"],
        "spent": ["1,50", "2,50", "", "90,00"],
        "who": ['Lee; "A"', "=1+1", "", "$a$\n<b>\x1b"],
    }
    rows = list(csv.reader(io.StringIO(c45py(*command, "--format", "csv").out)))
    assert rows[0] == ["id", "spent", "who", "data", "case", "class", "cluster"]
    assert rows[2] == ["008", "2,50", "'=1+1", "training", "2", "", "1"]
    assert rows[-1] == ["0x1", "80,0", "Kim", "test", "1", "", "2"]


def test_rows_stay_in_step_through_a_long_file(c45py, write):
    write(csv="id,x\n" + "".join(f"{n:07},{n % 2}.5\n" for n in range(300_000)))
    lines = c45py("cluster", "-f", "t.csv", "-k", 2, "--ignore", "id", "--keep", "id", "--format", "csv").out.split()
    assert lines[1:] == [f"{n:07},training,{n + 1},,{n % 2 + 1}" for n in range(300_000)]


def test_the_first_names_the_leaves_as_text(c45py, write, folder, monkeypatch):
    monkeypatch.setitem(pytest.importorskip("matplotlib").rcParams, "svg.fonttype", "none")
    write(csv=SHOP)
    files = ["--plot", "p.svg", "--newick", "n"]
    report = c45py("cluster", "-f", "t.csv", "--method", "ward", "--ignore", "id,who", "--keep", "who,id", *files).out
    names = {'Lee; "A"', "=1+1", "case 3", r"$a$\n<b>\x1b"}
    assert all(name in report for name in names)
    assert names <= set(ElementTree.parse(folder / "p.svg").getroot().itertext())
    assert """('Lee; "A"':""" in (folder / "n").read_text()


def test_a_data_file_keeps_its_ignored_attributes_and_its_class(c45py, write):
    stem = write(names="y, n.\nname: ignore.\nx: continuous.", data="a\\,b, 1, y.\n| a comment\nc, 9, n\n")
    out = c45py("cluster", "-f", stem, "-k", 2, "--keep", "name,class", "--format", "json").out
    assert json.loads(out)["training"]["columns"] == {"name": ["a,b", "c"], "class": ["y", "n"]}


@pytest.mark.parametrize(
    "options, status, complaint",
    [
        ("--keep whom --format csv", 1, "t.csv: --keep `whom` is not a column; did you mean `who`?"),
        ("--keep who --format csv --test new.csv", 1, "new.csv: --keep `who` is not a column"),
        ("--keep who", 2, "--keep needs --format csv"),
    ],
)
def test_what_cannot_be_kept_is_refused(c45py, write, options, status, complaint):
    write(csv=SHOP)
    write("new", csv="spent\n80\n")
    outcome = c45py("cluster", "-f", "t.csv", "--ignore", "id,who", *options.split())
    assert outcome.status == status and complaint in outcome.err


def test_pipes_are_read_once(shell, write, folder):
    write(csv=SHOP)
    line = "c45py cluster -f p.csv -k 2 --ignore id,who --keep id --format json --test <(cat t.csv) > out"
    assert shell(f"mkfifo p.csv; cat t.csv > p.csv & {line}") == (0, "")
    document, ids = json.loads((folder / "out").read_text()), {"id": ["007", "008", "", "12345678901234567890"]}
    assert document["training"]["columns"] == document["test"]["columns"] == ids
