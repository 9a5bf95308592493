import csv
import json
import re
import statistics
from pathlib import Path

import numpy as np
import pytest

from c45py.validation.folds import folds

NAMES = "no, yes.\ntown: discrete 9.\nsize: continuous.\nkind: discrete 9.\n"
ROWS = [
    f"{'?' if n % 13 == 0 else 'abcdefg'[n * n % 7]},{n * 7 % 23},{'rare' if n == 5 else 'xyz'[n % 3]},"
    f"{'yes' if (n * n % 7 < 2) != (n * 7 % 23 > 17) or n % 11 == 0 else 'no'}\n"
    for n in range(61)
]


@pytest.fixture
def stem(write):
    return write(names=NAMES, data="".join(ROWS[:45]), test="".join(ROWS[45:]))


def written(pattern="t.[tr][or]*"):
    return {path.name: path.read_text() for path in Path().glob(pattern)}


@pytest.mark.parametrize(
    ("for_trees", "for_both", "for_rules"),
    [
        ([], [], []),
        (["-s", "-m1", "-t2"], ["-c", "40", "-v3"], ["-F10", "-a"]),
        ([], [], ["--method", "cn2", "--beam", "2"]),
    ],
)
def test_a_folds_reports_are_those_of_the_commands_run_on_its_files(c45py, write, stem, for_trees, for_both, for_rules):
    assert c45py("xval", stem, 3, *for_trees, "+x", *for_both, *for_rules).status == 0
    for number, fold in enumerate(folds(np.int32(["yes" in row for row in ROWS]), 3)):
        data, test = ("".join(ROWS[row] for row in rows) for rows in (fold.training, fold.test))
        write("XDF", names=NAMES, data=data, test=test)
        assert Path(f"t.to{number}+x").read_text() == c45py("tree", "-f", "XDF", "-u", *for_trees, *for_both).out
        assert Path(f"t.ro{number}+x").read_text() == c45py("rules", "-f", "XDF", "-u", *for_both, *for_rules).out


def test_only_the_result_files_are_written(c45py, folder, stem):
    before = set(folder.iterdir())
    assert c45py("xval", stem, 2).err == ""
    assert {path.suffix for path in set(folder.iterdir()) - before} == {
        ".to0",
        ".to1",
        ".tres",
        ".ro0",
        ".ro1",
        ".rres",
    }


def test_the_summary_agrees_with_the_result_files_in_every_format(c45py, stem):
    text, as_json, as_csv = (c45py("xval", stem, 4, "--format", name).out for name in ("text", "json", "csv"))
    assert "Read 61 cases (3 attributes) from t.data and t.test" in text
    tested = re.findall(r"Tested (\d+), errors (\d+) ", Path("t.rres").read_text())[1::2]
    pruned = re.findall(r"%\) +(\d+) +(\d+)\(", Path("t.tres").read_text())[1::2]
    summary = json.loads(as_json)
    assert [(fold["cases"], fold["errors"]) for fold in summary["rules"]["folds"]] == [
        (int(n), int(e)) for n, e in tested
    ]
    assert [(fold["size"], fold["errors"]) for fold in summary["tree"]["folds"]] == [
        (int(n), int(e)) for n, e in pruned
    ]
    for row in csv.DictReader(as_csv.splitlines()):
        model = row.pop("model")
        scores = summary[model].pop("folds")
        rates = [fold["errors"] / fold["cases"] for fold in scores]
        expected = statistics.mean(rates), statistics.stdev(rates) / 2, statistics.mean(f["size"] for f in scores)
        assert {name: float(cell) for name, cell in row.items()} == summary[model]
        assert tuple(summary[model].values()) == pytest.approx(expected)
        assert "{} {:.1%} {:.1%} {:.1f}".format(model, *expected) in " ".join(text.split())


def test_threads_change_nothing(c45py, stem, monkeypatch):
    monkeypatch.setattr("c45py.validation.cross_validation.CELLS_FOR_THREADS", 0)
    alone = c45py("xval", stem, 3, "-j1"), written()
    assert (c45py("xval", stem, 3, "-j7"), written()) == alone


def test_comments_and_blank_lines_are_not_cases(c45py, write, stem):
    clean = c45py("xval", stem, 3), written()
    write(data="| a comment\n\n" + "\n".join(ROWS[:45]))
    assert (c45py("xval", stem, 3), written()) == clean


def test_two_folds_of_an_odd_number_lose_no_case(c45py, stem):
    c45py("xval", stem, 2)
    assert re.findall(r"Tested (\d+),", Path("t.rres").read_text()) == ["30", "31", "31", "30"]


def test_a_table_gives_the_same_as_its_names_and_data(c45py, folder):
    Path("t.csv").write_text("town,size,kind,class\n" + "".join(ROWS))
    from_table = c45py("xval", "t.csv", 3, "--format", "json")
    assert from_table.status == 0 and not Path("t.csv.names").exists()
    c45py("convert", "t.csv")
    assert c45py("xval", "t", 3, "--format", "json").out == from_table.out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["1"], 2, "1 is not in the range"),
        (["62"], 1, "62 folds need at least 62 cases, and there are 61"),
        (["3", "x"], 2, "'x' is no +SUFFIX"),
        (["3", "+a/b"], 2, "hold no /"),
        (["3", "--test", "absent"], 1, "absent: No such file"),
    ],
)
def test_a_refused_run_writes_nothing(c45py, stem, arguments, status, message):
    outcome = c45py("xval", stem, *arguments)
    assert (outcome.status, outcome.out, written()) == (status, "", {}) and message in outcome.err


def test_reports_that_cannot_fit_are_refused_and_nothing_is_written(c45py, write, monkeypatch):
    monkeypatch.setattr("c45py.cli.commands.xval.memory_limit", lambda: 20_000)
    stem = write(names=NAMES, data="".join(ROWS))
    refused = c45py("xval", stem, 61)
    assert refused.status == 1 and "the reports of 61 folds would take" in refused.err
    assert not Path(f"{stem}.to0").exists()
    assert c45py("xval", stem, 2).status == 0
