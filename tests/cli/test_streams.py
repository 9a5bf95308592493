"""Files that are not plain ones, and runs that overlap."""

import csv
import io
from pathlib import Path

import pytest


def test_output_to_dev_stdout_is_appended(c45py, shell):
    c45py("learn", "-f", "data/weather.csv", "-o", "m")
    Path("log").write_text("earlier\n")
    assert shell("c45py export --model m --to text -o /dev/stdout >> log") == (0, "")
    assert Path("log").read_text() == "earlier\n" + c45py("export", "--model", "m").out


@pytest.mark.parametrize(
    "line", ["cluster -f {} -k 2 --labels out", "convert {} --force -o out", "learn -f {} --folds 0 -o out"]
)
def test_a_table_may_come_through_a_named_pipe(shell, line):
    def written():
        return [path.read_bytes() for path in sorted(Path().glob("out*"))]

    assert shell("c45py " + line.format("data/weather.csv"))[0] == 0
    expected = written()
    assert shell("rm out*; mkfifo p.csv; cat data/weather.csv > p.csv & c45py " + line.format("p.csv"))[0] == 0
    assert written() == expected != []


def test_runs_at_once_with_different_classes_leave_one_whole_set_of_models(c45py, start):
    answers = {"play": {"yes", "no"}, "outlook": {"sunny", "overcast", "rainy"}, "windy": {"true", "false"}}
    runs = [start(f"c45py tree -f data/weather.csv --target {target} > /dev/null") for target in [*answers] * 2]
    assert [run.wait(60) for run in runs] == [0] * len(runs)
    assert c45py("rules", "-f", "data/weather.csv").status == 0
    target = Path("data/weather.csv.names").read_text().split()[3]
    for model in [], ["--rules"]:
        rows = csv.DictReader(io.StringIO(c45py("predict", "-f", "data/weather.csv", "data/weather.csv", *model).out))
        assert {row["class"] for row in rows} <= answers[target]
