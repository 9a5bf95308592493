"""Names that hold an escape character, or bytes that are not UTF-8."""

import json

import pytest

ESCAPE = "\x1b[2J\x9b"
LATIN = "\udce9"
WITH_FORMATS = [
    "learn -f t.csv",
    "cluster -f t.csv -k 2 --describe",
    "apriori -f t.csv -v",
    "apriori --baskets t.txt",
    "regress -f t.csv --target x@",
    "version-space -f t.csv --positive y@ -v",
    "compare -f t.csv --learners majority --by recall=y@",
]


@pytest.fixture
def run(c45py, write):
    """Runs a line on files in which `ending` ends every name. Each @ in the line stands for that too."""

    def run_line(line, ending, *options, typed=None):
        rows = "".join(f"{n % 7}.5,{'ab'[n % 2]}@,{'yn'[n % 2]}@\n" for n in range(30))
        files = {"csv": "x@,v@,c@\n" + rows, "txt": "a@,b\n" * 5}
        write(**{suffix: text.replace("@", ending).encode(errors="surrogateescape") for suffix, text in files.items()})
        assert c45py("tree", "-f", "t.csv", *options).status == 0
        return c45py(*line.replace("@", typed or ending).split(), *(() if line.startswith("export") else options))

    return run_line


@pytest.mark.parametrize(
    "line",
    [
        *WITH_FORMATS,
        "tree -f t.csv",
        "rules -f t.csv",
        "export -f t.csv",
        "predict -f t.csv t.csv -o out",
        "learn knn -f t.csv",
    ],
)
def test_a_report_cannot_steer_the_terminal(run, line):
    status, out, err = run(line, ESCAPE)
    assert status == 0 and "␛[2J\ufffd" in out + err
    assert not {"\x1b", "\x9b"} & set(out + err)


def test_data_and_release_8s_reports_keep_every_character(run, c45py, write):
    assert f"\ny{ESCAPE}," in run("predict -f t.csv t.csv", ESCAPE).out
    assert f"y{ESCAPE}" in json.loads(run("export -f t.csv --to json", ESCAPE).out)["classes"]
    assert "y\x1b" in c45py("tree", "-f", write(names="y\x1b, n.\nv: a, b.", data="a,y\x1b\n")).out


@pytest.mark.parametrize(
    "line",
    [
        *(f"{line} --format json" for line in [*WITH_FORMATS, "predict -f t.csv t.csv"]),
        *(f"export -f t.csv --to {form}" for form in ("json", "sql", "dot")),
        "version-space -f t.csv --positive y@ --format dot",
        "cluster -f t.csv -k 2 --plot p.svg",
        "cluster -f t.csv --method ward --keep v@ --plot p.svg",
    ],
)
def test_other_bytes_are_refused_with_advice_that_works(run, line):
    status, _, err = run(line, LATIN)
    assert status == 1 and "is not UTF-8" in err and "--encoding" in err
    assert run(line, LATIN, "--encoding", "cp1252", typed="é").status == 0


def test_json_takes_names_that_only_look_like_such_bytes(run):
    ending = "\\udce9\U0001f4a9"
    assert json.loads(run("predict -f t.csv t.csv --format json", ending).out)["classes"] == [
        f"n{ending}",
        f"y{ending}",
    ]


@pytest.mark.parametrize("options", [[], ["--rules"]])
def test_a_picture_names_the_class_column_and_keeps_a_non_joiner(run, c45py, options):
    run("rules -f t.csv", "\u200c<")
    assert "<b>c\u200c&lt;</b>" in c45py("export", "-f", "t.csv", "--to", "dot", *options).out


def test_a_mistyped_class_is_matched_with_its_look_alike(c45py, write):
    outcome = c45py("tree", "-f", write(names="-l, 1.\nv: a, b.", data="a,-1\nb,1\n"))
    assert "`-1` is not a declared class; did you mean `-l`?" in outcome.err
