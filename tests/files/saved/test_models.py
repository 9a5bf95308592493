"""A saved model is never read with names that it was not learned with, and never costs the user a file."""

import shutil
from pathlib import Path

import pytest

import c45py as api

RELEASED = Path(__file__).with_name("0.1.0")
RECORDED = [line.split("\t") for line in (RELEASED / "classes.tsv").read_text().splitlines()]
BEFORE = "v,class\n" + "b,yes\nc,no\n" * 5
AFTER = "v,class\n" + "a,no\nb,yes\n" * 5
LEAKY = "a,x,leak,b\n" + "".join(
    f"{'yn'[i % 2]},{'pq'[i % 4 in (1, 3)]},{'YN'[i % 2]},{'uv'[i < 9]}\n" for i in range(20)
)


def classes(outcome):
    assert outcome.status == 0, outcome.err
    return [line.partition(",")[0] for line in outcome.out.splitlines()[1:]]


@pytest.fixture
def released(folder):
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)


@pytest.mark.parametrize(("command", "expected"), RECORDED, ids=[command for command, _ in RECORDED])
def test_the_models_of_version_0_1_0_give_their_recorded_classes(c45py, released, command, expected):
    assert classes(c45py(*command.split())) == expected.split()


def test_a_table_of_version_0_1_0_keeps_its_options_and_its_rules(c45py, released):
    assert "name the class with --target" in c45py("tree", "-f", "orders.csv").err
    assert c45py("rules", "-f", "orders.csv", "--method", "cn2").status == 0
    schema = api.load_model("orders.csv", rules=True).schema
    assert (schema.class_name, schema.attributes[-1].kind.value) == ("late", "ignore")

    shutil.copy(RELEASED / "orders.csv.rules", ".")
    assert c45py("tree", "-f", "orders.csv", "--target", "insured").status == 0
    assert classes(c45py(*RECORDED[1][0].split())) == RECORDED[1][1].split()


def test_a_model_that_version_0_1_0_marked_as_outdated_stays_so(c45py, released):
    import zlib

    with open("orders.csv.names", "a") as names:
        checksum = zlib.crc32(Path("orders.csv.rules").read_bytes())
        names.write(f"| saved for an earlier version of this file: {checksum:08x}\n")
    assert "stale" in c45py(*RECORDED[1][0].split()).err


def test_a_tables_model_keeps_its_own_names_when_the_table_changes(c45py, write):
    write("t", csv=BEFORE)
    write("new", csv="v\nb\nc\n")
    for command in ("tree", "rules"):
        c45py(command, "-f", "t.csv")
    write("t", csv=AFTER)
    c45py("tree", "-f", "t.csv")
    Path("t.csv.names").unlink()
    assert classes(c45py("predict", "-f", "t.csv", "new.csv", "--rules")) == ["yes", "no"]


@pytest.mark.parametrize("edited", ["y, n.\nv: b, a.", "n, y.\nv: a, b.", "y, n.\nw: a, b."])
@pytest.mark.parametrize("command", ["predict t.data", "predict t.data --rules", "export", "consult", "rules"])
def test_a_model_is_stale_once_the_names_it_relies_on_are_edited(c45py, write, edited, command):
    write(names="y, n.\nv: a, b.", data="a,y\nb,n\n" * 5)
    for learner in ("tree", "rules"):
        c45py(learner, "-f", "t")
    write(names=edited)
    refused = c45py(*command.split(), "-f", "t")
    assert (refused.status, refused.out) == (1, "")
    assert "stale" in refused.err


def test_edits_that_change_no_meaning_leave_a_model_usable(c45py, write):
    write(names="y, n.\nv: a, b.\nu: p, q.", data="a,p,y\nb,p,n\n" * 5)
    c45py("tree", "-f", "t")
    write(names="| a comment\ny,n.\nv: a, b.\nu: ignore.")
    assert classes(c45py("predict", "-f", "t", stdin="b,p\n")) == ["n"]


@pytest.mark.parametrize("recorded", [True, False])
def test_converting_again_retires_the_old_model_and_test_cases(c45py, write, folder, recorded):
    write(csv=BEFORE, tsv=BEFORE)
    c45py("convert", "t.csv", "--test", "t.tsv")
    c45py("tree", "-f", "t")
    if not recorded:  # as if release 8 had saved it
        (folder / ".t.c45py").unlink()
    write(csv=AFTER)
    assert "is now t.test.old" in c45py("convert", "t.csv", "--force").err
    assert "stale" in c45py("predict", "-f", "t", "t.data").err
    assert "Read 10 cases" in c45py("xval", "t", 2).out
    assert Path("t.test.old").read_text().startswith("b,yes")


def test_a_tables_names_file_is_rewritten_only_until_it_is_edited(c45py, write):
    names = Path("t.csv.names")
    for table in BEFORE, AFTER:
        write(csv=table)
        assert c45py("tree", "-f", "t.csv").err == ""
    assert "v: a, b." in names.read_text()
    names.write_text(edited := names.read_text().replace("a, b.", "ignore."))
    assert "left as it is" in c45py("tree", "-f", "t.csv").err
    assert names.read_text() == edited


def test_a_tables_saved_options_serve_the_other_learners(c45py, write):
    write(csv=LEAKY)
    c45py("tree", "-f", "t.csv", "--target", "a", "--ignore", "leak")
    tree = c45py("export", "-f", "t.csv").out
    assert "leak" not in c45py("rules", "-f", "t.csv", "--method", "cn2").out
    assert classes(c45py("predict", "-f", "t.csv", "--learner", "bayes", stdin="x,b\np,u\nq,u\n")) == ["y", "n"]
    assert c45py("export", "-f", "t.csv").out == tree


@pytest.mark.parametrize("command", ["tree", "learn"])
def test_a_new_last_column_does_not_silently_become_the_class(c45py, write, command):
    write(csv=BEFORE)
    c45py(command, "-f", "t.csv")
    write(csv="v,class,extra\n" + "b,yes,p\nc,no,q\n" * 5)
    refused = c45py(command, "-f", "t.csv")
    assert refused.status == 1 and "--target" in refused.err
    assert api.load_model("t.csv").schema.class_name == "class"
    assert c45py(command, "-f", "t.csv", "--target", "extra").status == 0
